#include "core/timeline/playback.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/charts/lag_chart.h"
#include "ui/session/scenario_file.h"
#include "ui/tables/event_list.h"
#include "ui/transport/scrubber.h"

#include <QToolButton>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// A crash at 10 s, a restart at 12 s, and on to 40 s.
void teach(Classroom& room)
{
    room.wait(10s);
    room.press("Crash", "billing-2");
    room.wait(2s);
    room.press("Restart", "billing-2");
    room.wait(28s);
}

/// All that the panels say, but for the banner, which is about how the moment was reached.
QStringList readOut(const Classroom& room)
{
    QStringList lines;
    for (const TextLine* line : room.window.centralWidget()->findChildren<TextLine*>()) {
        lines << line->text();
    }
    const QAbstractItemModel* events = room.window.findChild<EventList*>()->model();
    for (int row = 0; row < events->rowCount(); ++row) {
        lines << events->index(row, 0).data().toString();
    }
    for (const QAbstractSeries* series : room.window.findChild<LagChart*>()->chart()->series()) {
        for (const QPointF point : qobject_cast<const QLineSeries*>(series)->points()) {
            lines << QStringLiteral("%1 %2").arg(point.x()).arg(point.y());
        }
    }
    return lines;
}

void playUntilPaused(Classroom& room)
{
    room.session.player().setSpeed(60);
    room.press("Play");
    QTRY_VERIFY(!room.session.player().isPlaying());
}

} // namespace

class ScrubbingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void everyViewShowsTheMomentAsItWas()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.command("Details");
        room.wait(10s);
        room.press("Crash", "billing-2");
        room.wait(3s);
        const QStringList words = readOut(room);
        const QImage logs = room.log().grab().toImage();
        room.wait(1s);
        room.choose("itemMenu", "Add a consumer", "billing");
        room.wait(2s);

        room.scrubTo(13s);
        QCOMPARE(room.text("clock"), "00:13.0");
        QCOMPARE(readOut(room), words);
        QTRY_COMPARE(room.log().grab().toImage(), logs);
        QVERIFY_CONTAINS(room.banner(), "billing-2 crashed.");
        room.press("In the past: return");
        QCOMPARE(room.text("clock"), "00:16.0");
        QVERIFY(room.button("Crash", "billing-3")->isVisible());
    }

    void playingOnFromThePastRepeatsWhatWasDone()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(9s);
        room.press("Crash", "billing-2");
        room.wait(31s);
        const Playback present = room.session.timeline().playback();
        const QString duplicates = room.text("duplicates", "billing");
        room.scrubTo(5s);
        QCOMPARE(room.text("duplicates", "billing"), "0");
        room.wait(35s);
        QVERIFY(duplicates != "0");
        QCOMPARE(room.text("duplicates", "billing"), duplicates);
        QVERIFY(room.session.timeline().playback() == present);
    }

    void actingInThePastForksAndUndoBringsTheOldFutureBack()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        teach(room);
        const Playback present = room.session.timeline().playback();
        room.scrubTo(5s);
        room.press("Send one");
        QVERIFY_CONTAINS(room.banner(), "This starts a new future, without “crash billing-2” and 1 more");
        QVERIFY(!room.button("Now")->isEnabled());
        room.wait(35s);
        QCOMPARE(room.text("duplicates", "billing"), "0");
        const Playback fork = room.session.timeline().playback();

        room.type(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(room.text("clock"), "00:05.0");
        QVERIFY_CONTAINS(room.banner(), "Undone: send a record (shop).");
        room.type(Qt::Key_End, Qt::ControlModifier);
        QVERIFY(room.session.timeline().playback() == present);
        room.type(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(room.session.timeline().playback() == fork);
    }

    void aChangeOfRateIsOneUndo()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("rate", "10 records/s");
        QCOMPARE(room.session.world().producers().front().settings().rate, 10.0);
        room.type(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(room.session.world().producers().front().settings().rate, 1.5);
        QCOMPARE(room.session.timeline().nextUndo(), nullptr);
    }

    void aLongSeekShowsItsProgressAndCanBeGivenUp_data()
    {
        QTest::addColumn<QString>("button");
        for (const char* button : {"Stop here", "Play", "Step tick", "Next event"}) {
            QTest::newRow(button) << button;
        }
    }

    void aLongSeekShowsItsProgressAndCanBeGivenUp()
    {
        QFETCH(const QString, button);
        Classroom room(ScenarioFile::openingScene().scenario);
        const Timeline& timeline = room.session.timeline();
        const auto* scrubber = room.window.findChild<Scrubber*>();
        constexpr Millis farAhead = std::chrono::days{300};
        room.session.goTo(farAhead);
        QVERIFY(timeline.destination() == farAhead);
        QVERIFY(scrubber->xOf(farAhead) < scrubber->width());
        const double handle = scrubber->xOf(timeline.now());
        QTRY_VERIFY(scrubber->xOf(timeline.now()) > handle);

        button == "Stop here" || button == "Play" ? room.press(button) : room.choose("step", button);
        QVERIFY(!timeline.destination() && timeline.now() < farAhead);
        QTRY_VERIFY(room.window.findChild<QToolButton*>("past")->text() == "Now");
    }

    void stepsBackAndJumpsBetweenMarks()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        teach(room);
        room.choose("step", "Step back");
        QCOMPARE(room.text("clock"), "00:39.9");
        room.type(Qt::Key_Home, Qt::ControlModifier);
        QStringList stops;
        for (int jump = 0; jump < 3; ++jump) {
            room.type(Qt::Key_PageDown, Qt::ShiftModifier);
            stops << room.text("clock") + u' ' + room.banner().section(u'.', 0, 0);
        }
        QCOMPARE(stops, QStringList({"00:10.0 billing-2 crashed", "00:12.0 billing-2 started",
                                     "00:16.0 billing shared out its partitions"}));
        room.type(Qt::Key_PageUp, Qt::ShiftModifier);
        QCOMPARE(room.text("clock"), "00:12.0");

        const auto* scrubber = room.window.findChild<Scrubber*>();
        clickOn(scrubber, QPoint(qRound(scrubber->xOf(10s)) + 4, 7));
        QCOMPARE(room.text("clock"), "00:10.0");
    }

    void aClickInTheListOrOnTheChartGoesThere()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.command("Details");
        teach(room);
        const auto* list = room.window.findChild<EventList*>();
        const QModelIndex row = list->model()->index(2, 0);
        const QString time = row.data(EventListModel::TimeRole).toString();
        const QString sentence = row.data().toString().simplified();
        clickOn(list->viewport(), list->visualRect(row).center());
        QCOMPARE(room.text("clock"), time);
        QCOMPARE(room.banner(), sentence);

        const auto* chart = room.window.findChild<LagChart*>();
        for (const int second : {20, 39}) {
            clickOn(chart->viewport(), chart->chart()->mapToPosition(QPointF(second, 5)).toPoint());
            QVERIFY(std::chrono::abs(room.session.world().now() - 1s * second) <= 200ms);
        }
    }

    void theTimelineNeverSpeaksOfRewindingOrReplaying()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        teach(room);
        const auto* scrubber = room.window.findChild<Scrubber*>();
        QTest::mouseMove(room.window.windowHandle(),
                         scrubber->mapTo(&room.window, QPoint(qRound(scrubber->xOf(30s)), 20)));
        QCOMPARE(room.bubble().headline, "Go back in time to 00:30.0");
        QString words = room.bubble().whole();
        room.scrubTo(30s);
        for (const QAbstractButton* button : room.window.findChild<TimelineBar*>()->findChildren<QAbstractButton*>()) {
            words += button->text() + button->toolTip();
        }
        QVERIFY2(!words.contains("rewind", Qt::CaseInsensitive) && !words.contains("replay", Qt::CaseInsensitive),
                 qPrintable(words));
    }

    void pausesOnACue_data()
    {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("clock");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("commit") << "commit" << "00:03.0" << "billing commits" << "billing-1 committed P0 → 3";
        QTest::newRow("rebalance") << "rebalance" << "00:10.0" << "billing shares out" << "billing shared out";
        QTest::newRow("duplicate") << "duplicate" << "00:11.0" << "a record again" << "processed 3 on P0 again";
        QTest::newRow("expiry") << "expiry" << "00:21.0" << "retention deletes" << "Retention deleted 0–9";
        QTest::newRow("loss") << "loss" << "00:30.0" << "billing loses records" << "skip 2 records";
    }

    void pausesOnACue()
    {
        QFETCH(QString, cue);
        QFETCH(QString, clock);
        QFETCH(QString, before);
        QFETCH(QString, after);
        Scenario scenario = tenRecords("commit = 'after-batch'\nprocessing = '1s'\nmax.poll.records = 3");
        scenario.topics.front().settings.retentionTime = 20s;
        scenario.actions.insert(scenario.actions.end(),
                                {{4500ms, false, action::Crash{"billing-1"}},
                                 {5s, false, action::Start{"billing-1"}},
                                 {28s, false, action::Stop{"billing-1"}},
                                 {29s, false, action::Produce{.topic = "orders", .count = 2}},
                                 {30s, false, action::MoveBookmark{"billing", "orders", {}, Offset{12}}}});
        Classroom room(scenario);
        room.command(cue);
        playUntilPaused(room);
        QCOMPARE(room.text("clock"), clock);
        QVERIFY_CONTAINS(room.banner(), after);
        const Millis moment = room.session.world().now();

        room.choose("step", "Restart scene");
        room.command("one tick before");
        playUntilPaused(room);
        QCOMPARE(room.session.world().now(), moment - 100ms);
        QVERIFY_CONTAINS(room.banner(), before);
        // Playing on must not stop for the same cue again.
        room.session.player().setPlaying(true);
        QTRY_VERIFY(room.session.world().now() >= moment);
        room.session.goTo(0s);
        playUntilPaused(room);
        room.choose("step", "Step tick");
        QVERIFY_CONTAINS(room.banner(), after);
    }

    void aLongWayIsTravelledWithoutBlocking()
    {
        Scenario scenario = ScenarioFile::openingScene().scenario;
        scenario.clock = {8h, 8h};
        Classroom room(tenRecords());
        room.session.open(scenario, Session::Start::Playing);
        QVERIFY(room.session.world().now() < 8h);
        QVERIFY_CONTAINS(room.banner(), "On the way to 08:00:00.");
        QTRY_COMPARE_WITH_TIMEOUT(room.text("clock"), "08:00:00", 60'000);
        QVERIFY(!room.session.player().isPlaying());
    }

    void aLongSkipSaysHowFarItHasGot()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        std::vector<Millis> reported;
        session.player().skipTo(10min, [&reported](Millis now) { reported.push_back(now); });
        QVERIFY(std::ranges::is_sorted(reported));
        QVERIFY(std::ranges::any_of(reported, [](Millis now) { return now > 1min && now < 8min; }));
        QCOMPARE(reported.back(), 10min);
    }
};

OFFSETLAB_SUITE("scrubbing", ScrubbingTest)
#include "tst_scrubbing.moc"
