#include "core/views/status.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/charts/sweep_chart.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/session/job_dialog.h"
#include "ui/session/scenario_file.h"
#include "ui/text/sweep_text.h"
#include "ui/what_if/sweep_window.h"
#include "ui/what_if/what_if_window.h"

#include <QProgressBar>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

WhatIfWindow& ask(Classroom& room, const QString& entry)
{
    room.choose("whatIf", entry);
    while (showing<JobDialog>(room.window) != nullptr) { }
    WhatIfWindow& window = *showing<WhatIfWindow>(room.window);
    window.session().player().setPlaying(false);
    return window;
}

QString cell(const QWidget& window, const char* name)
{
    return window.findChild<TextLine*>(name)->text().simplified();
}

SweepWindow& sweep(Classroom& room)
{
    room.choose("whatIf", "Crash at every moment");
    return *showing<SweepWindow>(room.window);
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void committingFirstLosesWhereCommittingAfterRepeats()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& window = ask(room, "Commit before or after");
        window.session().player().skipTo(20s);
        QCOMPARE(window.session(1).world().now(), 20s);
        QCOMPARE(cell(window, "runA"), "A: analytics commit = before-processing");
        QCOMPARE(cell(window, "duplicatesA") + cell(window, "lostA"), "01");
        QCOMPARE(cell(window, "duplicatesB") + cell(window, "lostB"), "10");
        QVERIFY_CONTAINS(cell(window, "note"), "analytics-1 crashes at");
        QCOMPARE(cell(window, "common"), "Set in both: orders retention.ms = no limit");
        QVERIFY(std::ranges::equal(window.session(0).world().broker().topics(),
                                   window.session(1).world().broker().topics(), {}, &Topic::partitions,
                                   &Topic::partitions));
        QCOMPARE(window.findChildren<LogView*>().size(), 2);

        const QList<QAbstractSeries*> lines = window.findChild<LagChart*>()->chart()->series();
        QCOMPARE(lines.size(), 2);
        for (const std::size_t side : {0U, 1U}) {
            const auto* line = qobject_cast<const QLineSeries*>(lines[static_cast<qsizetype>(side)]);
            QCOMPARE(line->points().last().y(),
                     static_cast<double>(*groupStatus(window.session(side).world(), analytics).lag));
        }
        QVERIFY(!room.window.isWindowModified());
    }

    void thePeakLagIsTheHighestPointOfItsLine()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& window = ask(room, "One consumer or three");
        window.session().player().skipTo(50s);
        for (const char* measure : {"past the position", "past the bookmark"}) {
            chooseFrom(window.findChild<QAbstractButton*>("chartMeasure"), measure);
            const QList<QAbstractSeries*> lines = window.findChild<LagChart*>()->chart()->series();
            for (const auto& [side, name] : {std::pair(0, "peakLagA"), std::pair(1, "peakLagB")}) {
                const QList<QPointF> points = qobject_cast<const QLineSeries*>(lines.at(side))->points();
                QCOMPARE(cell(window, name).toDouble(), std::ranges::max(points, {}, &QPointF::y).y());
            }
        }
    }

    void theOtherClassicPairsDiffer()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& retention = ask(room, "Short or long retention");
        retention.session().player().skipTo(1min);
        QVERIFY(cell(retention, "lostA").toInt() > 0);
        QCOMPARE(cell(retention, "lostB"), "0");
        QCOMPARE(cell(retention, "bytesB"), "9.3 kB");

        WhatIfWindow& consumers = ask(room, "One consumer or three");
        consumers.session().player().skipTo(1min);
        QVERIFY(cell(consumers, "peakLagA").toInt() > 3 * cell(consumers, "peakLagB").toInt());
    }

    void aChangedSettingMeetsTheSameCrash()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(9s);
        room.press("Crash", "billing-2");
        room.wait(11s);
        WhatIfWindow& window = ask(room, "Change any settings");
        QCOMPARE(cell(window, "duplicatesA"), room.text("duplicates", "billing"));
        QCOMPARE(cell(window, "duplicatesB"), cell(window, "duplicatesA"));

        auto* field = showing<SettingsDialog>(window)
                          ->findChild<SettingEditor*>("auto.commit.interval.ms")
                          ->findChild<QLineEdit*>();
        fillIn(field, "1s");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(cell(window, "runB"), "B: billing auto.commit.interval.ms = 1s");
        QCOMPARE(cell(window, "clock"), "00:20.0");
        QVERIFY(cell(window, "duplicatesB").toInt() < cell(window, "duplicatesA").toInt());
        QVERIFY(cell(window, "commitsB").toInt() > 5 * cell(window, "commitsA").toInt());
    }

    void aGestureAndItsUndoAreMadeInBothRuns()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& window = ask(room, "Short or long retention");
        window.session().player().skipTo(5s);
        const auto running = [&window] {
            return std::ranges::count_if(std::array{0U, 1U}, [&window](std::size_t side) {
                return window.session(side).world().consumers().back().process.has_value();
            });
        };
        const QList<QFrame*> frames = window.findChildren<QFrame*>();
        clickOn(buttonIn(**std::ranges::find(frames, "Run B", &QWidget::accessibleName), "Crash"));
        QCOMPARE(running(), 0);
        window.session().undo();
        QCOMPARE(running(), 2);
        window.session().redo();
        QCOMPARE(window.tweak(0, {{Scope::Group, "analytics"}, {"processing", 300}}), "");
        QCOMPARE(running(), 0);
        runCommand(window, "Step back");
        QCOMPARE(running(), 2);
    }

    void pausesOnACueOfEitherRun()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& window = ask(room, "Commit before or after");
        runCommand(window, "duplicate");
        window.session().player().setSpeed(60);
        window.session().player().setPlaying(true);
        QTRY_VERIFY(!window.session().player().isPlaying());
        QCOMPARE(cell(window, "duplicatesB"), "1");
        QVERIFY_CONTAINS(window.session(1).banner().headline, "again");
    }

    void aRunCanBeKept()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        WhatIfWindow& window = ask(room, "Commit before or after");
        window.session().player().skipTo(15s);
        const World run = window.session().world();
        clickOn(buttonIn(window, "Keep"));
        QVERIFY(room.session.world() == run);
        QVERIFY(room.window.isWindowModified());
    }

    void aKeptRunCanBeSavedWhateverWasDoneInTheOther()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.press("Send one");
        WhatIfWindow& window = ask(room, "One consumer or three");
        window.session(1).perform(action::Crash{"analytics-3"});
        clickOn(buttonIn(window, "Keep"));
        room.answer("Cancel");
        QVERIFY(window.isVisible());
        clickOn(buttonIn(window, "Keep"));
        room.answer("Don't save");
        QCOMPARE(showing<WhatIfWindow>(room.window), nullptr);
        QVERIFY(ScenarioFile::parse(room.window.files().document().text(), {}));
    }

    void aNewTweakBringsBackNothingThatWasDropped()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(20s);
        WhatIfWindow& window = ask(room, "Commit before or after");
        window.session().forgetFuture();
        QCOMPARE(window.tweak(1, {{Scope::Group, "analytics"}, {"processing", 900}}), "");
        window.session().player().skipTo(20s);
        QCOMPARE(cell(window, "lostA") + cell(window, "duplicatesB"), "00");
        QCOMPARE(cell(window, "note"), "What you do in either run is done in both.");
    }

    void aSettingChosenInTheWindowCanBeComparedWithTheDeclaredOne()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("processing", "2 s", "billing");
        WhatIfWindow& window = ask(room, "Change any settings");
        auto* field = showing<SettingsDialog>(window)->findChild<SettingEditor*>("processing")->findChild<QLineEdit*>();
        QCOMPARE(field->text(), "2s");
        fillIn(field, "100ms");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(window.session(0).world().group(billing).settings.processing, 2s);
        QCOMPARE(window.session(1).world().group(billing).settings.processing, 100ms);
    }

    void theSettingsLetGoOfWhatIsCutFromTheFuture()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(10s);
        room.session.perform(action::AddTopic{{.name = "later"}});
        WhatIfWindow& window = ask(room, "Change any settings");
        auto* subjects = showing<SettingsDialog>(window)->findChild<QListWidget*>("subjects");
        subjects->setCurrentItem(subjects->findItems("topic later", Qt::MatchExactly).value(0));
        QCOMPARE(subjects->currentItem()->text(), "topic later");

        window.session().goTo(5s);
        window.session().forgetFuture();
        QVERIFY(subjects->findItems("topic later", Qt::MatchExactly).isEmpty());
        QCOMPARE(subjects->currentItem()->text(), "broker");
    }

    void aSceneWithoutAConsumerSaysSo()
    {
        Classroom room(ScenarioFile::blank().scenario);
        room.choose("whatIf", "One consumer or three");
        QVERIFY_CONTAINS(room.answer("OK"), "Add a group with a consumer first.");
    }

    void theSweepIsChartedAndAPointOpensItsRun()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const SweepWindow& window = sweep(room);
        QTRY_COMPARE_WITH_TIMEOUT(window.trials().size(), 804U, 60'000);
        QStringList verdicts;
        for (const TextLine* line : window.findChildren<TextLine*>("verdict")) {
            verdicts << line->text();
        }
        QCOMPARE(verdicts,
                 QStringList({"at least once", "at most once", "at least once", "at least once, with a tiny gap"}));

        const auto* chart = showing<SweepChart>(window);
        QTRY_VERIFY(chart->xOf(14500ms) > 300);
        clickOn(chart->viewport(), QPoint(qRound(chart->xOf(14500ms)), chart->height() / 2));
        auto* run = showing<WhatIfWindow>(room.window);
        QCOMPARE(cell(*run, "clock"), "00:14.5");
        QVERIFY_CONTAINS(run->session().banner().whole(), "analytics-1 crashed.");
        clickOn(buttonIn(*run, "In the past: return"));
        QCOMPARE(window.trials().at(145).duplicates, 4);
        QCOMPARE(cell(*run, "duplicatesA"), "4");
    }

    void theSweepShowsItsBaseline()
    {
        Classroom room(ScenarioFile::load(test::projectPath("tests/fixtures/sweep-baseline.toml")).value().scenario);
        const SweepWindow& window = sweep(room);
        QTRY_VERIFY_WITH_TIMEOUT(!window.trials().empty(), 60'000);
        QCOMPARE(window.findChildren<TextLine*>("baseline").at(2)->text().simplified(),
                 "Baseline, 30 s without a crash: duplicates 14, lost 0");
        QCOMPARE(window.findChildren<TextLine*>("verdict").at(2)->text(), "repeats even without a crash");
    }

    void noVerdictIgnoresTheBaselineOrBlamesTheCrashForIt()
    {
        const auto verdict = [](const Sweep::Trial& trial) {
            return SweepText::verdict(CommitMode::AfterBatch, {trial}).whole();
        };
        const QString own = "repeats even without a crash The group repeats records by itself.";
        QCOMPARE(verdict({.baseline = {.duplicates = 14}}), own + " None of these crashes adds to that.");
        QCOMPARE(verdict({.duplicates = 7}), own + " None of these crashes adds to that.");
        QCOMPARE(verdict({.duplicates = 9, .addedDuplicates = 2}),
                 own + " 1 of 1 crashes add duplicates (amber), up to 2 records.");
        QCOMPARE(verdict({.duplicates = 2, .addedDuplicates = 2, .baseline = {.lost = 3}}),
                 "duplicates and losses The group loses records by itself. 1 of 1 crashes add duplicates (amber), up "
                 "to 2 records.");
        QVERIFY(verdict({.baseline = {.lost = 3}}).startsWith("loses even without a crash"));
    }

    void noVerdictPromisesMoreThanLatestGives()
    {
        const Scenario scenario = scenarioFrom("broker = {group.initial.rebalance.delay.ms = 0}\n"
                                               "topic = [{name = 't'}]\nproducer = [{name = 'p', rate = 2}]\n"
                                               "group = [{name = 'g', processing = '400ms'}]");
        const auto verdict = [&scenario](CommitMode mode, Millis from, Millis to) {
            std::vector<Sweep::Trial> trials = Sweep(scenario, "g-1", from, to).run().finish();
            std::erase_if(trials, [mode](const Sweep::Trial& trial) { return trial.mode != Sweep::Mode(mode); });
            return SweepText::verdict(mode, trials);
        };
        for (const CommitMode mode : {CommitMode::AfterBatch, CommitMode::AfterRecord}) {
            QCOMPARE(verdict(mode, 700ms, 700ms).headline, "loses records");
            const Sentence later = verdict(mode, 5s, 6s);
            QVERIFY(later.headline != "at least once" && later.headline != "at least once, with a tiny gap");
            QVERIFY_CONTAINS(later.detail, "latest, a crash before a partition's first commit can lose records.");
        }
    }

    void aSweepLeavesTheWindowFreeAndCanBeCancelled()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const SweepWindow& window = sweep(room);
        const auto status = [&window] { return window.findChild<QLabel*>("status")->text(); };
        fillIn(window.findChild<QLineEdit*>("to"), "soon");
        clickOn(buttonIn(window, "Run"));
        QVERIFY_CONTAINS(status(), "Give two times");

        // The longest sweep there can be, which takes far longer than a click.
        fillIn(window.findChild<QLineEdit*>("from"), "50m");
        fillIn(window.findChild<QLineEdit*>("to"), "1h");
        clickOn(buttonIn(window, "Run"));
        QVERIFY(window.findChild<QProgressBar*>()->isVisible());
        clickOn(buttonIn(window, "Cancel"));
        QTRY_COMPARE(status(), "Cancelled. Run starts it again.");
        QVERIFY(!window.findChild<QProgressBar*>()->isVisible());
        QVERIFY(window.trials().empty());
    }

    void aLongSweepSaysSoAndOffersACoarserStep()
    {
        Classroom room(ScenarioFile::load(test::projectPath("resources/scenarios/large.toml")).value().scenario);
        const SweepWindow& window = sweep(room);
        const auto* coarser = window.findChild<QAbstractButton*>("coarser");
        QTRY_VERIFY_WITH_TIMEOUT(coarser->isVisible(), 300'000);
        QVERIFY_CONTAINS(window.findChild<QLabel*>("status")->text().simplified(),
                         "A crash every 100 ms would take about");
        QVERIFY(!window.findChild<QProgressBar*>()->isVisible());
        clickOn(coarser);
        QCOMPARE(window.findChild<QLineEdit*>("step")->text(), "5s");
        QCOMPARE(window.findChild<QLabel*>("status")->text(), "Trying 5 moments in each mode…");
    }

    void aWhatIfThatTakesLongShowsProgressAndCanBeCancelled()
    {
        Classroom room(ScenarioFile::load(test::projectPath("resources/scenarios/large.toml")).value().scenario);
        room.choose("whatIf", "Commit before");
        const QPointer<JobDialog> dialog = showing<JobDialog>(room.window);
        QVERIFY(dialog);
        QTRY_VERIFY(dialog->findChild<QProgressBar*>()->value() > 0);
        clickOn(buttonIn(*dialog, "Cancel"));
        QTRY_VERIFY(!dialog);
        QVERIFY(!room.window.findChild<WhatIfWindow*>());
    }
};

OFFSETLAB_SUITE("what_if", WhatIfTest)
#include "tst_what_if.moc"
