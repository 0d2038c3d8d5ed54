#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/challenge_player.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

void awaitVerdict(const Student& student)
{
    do {
        settleEvents();
    } while (student.player<ChallengePlayer>().judging().isRunning());
}

void runToTheEnd(Student& student)
{
    student.type(Qt::Key_PageDown);
    student.type(Qt::Key_PageDown);
    awaitVerdict(student);
}

void chooseSetting(Student& student, std::size_t setting, const SettingValue& value)
{
    const std::vector<SettingValue>& choices =
        student.player<ChallengePlayer>().challenge().offered.at(setting).choices;
    auto* box = student.window.findChild<QComboBox*>(QString("setting %1").arg(setting));
    box->showPopup();
    box->view()->setCurrentIndex(
        box->model()->index(static_cast<int>(std::ranges::find(choices, value) - choices.begin()), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    settleEvents();
}

void applySolution(Student& student)
{
    const Challenge& challenge = student.player<ChallengePlayer>().challenge();
    for (const Tweak& tweak : challenge.solution.tweaks) {
        const auto setting = std::ranges::find(
            challenge.offered, tweak, [&tweak](const OfferedSetting& each) { return each.tweak(tweak.change.value); });
        chooseSetting(student, indexOf(setting - challenge.offered.begin()), tweak.change.value);
    }
    for (const TimedAction& move : challenge.solution.moves) {
        student.wait(move.at - student.session.timeline().now());
        student.perform(move.action);
    }
}

} // namespace

class ChallengesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void thereAreEnoughAndEachHasHelp()
    {
        QCOMPARE(Course::inFolder(":/challenges").finish().faults, QStringList());
        QVERIFY(Course::challenges().size() >= 8);
        for (const ScenarioFile& file : Course::challenges()) {
            QVERIFY(file.challenge->hints.size() >= 2 && !file.challenge->debrief.empty());
            QVERIFY(file.challenge->offered.empty() || file.challenge->seeds >= 5);
        }
    }

    void everyNumberIsCheckedAgainstTheRun()
    {
        for (const ScenarioFile& file : Course::challenges()) {
            QVERIFY2(file.challenge->isChecked, qPrintable(file.name));
            QVERIFY2(std::ranges::none_of(file.challenge->claims, &Claim::isGeneral), qPrintable(file.name));
            for (const Diagnostic& fault : Judge(file.scenario, *file.challenge).faults()) {
                QFAIL(qPrintable(ScenarioFile::locate(file.name, fault)));
            }
        }
    }

    void otherSettingsGetADebriefOfTheirOwn()
    {
        Student student("08-long-holiday");
        chooseSetting(student, 1, std::string("earliest"));
        chooseSetting(student, 2, true);
        runToTheEnd(student);
        const Verdict& verdict = student.player<ChallengePlayer>().verdict().value();
        QVERIFY_CONTAINS(student.said("verdict"),
                         QString("Your way: Set auto.offset.reset to earliest. Set idempotent to true. Worst of 5 runs "
                                 "— nothing lost; no effect repeated; no lag at the end; duplicates: %1.")
                             .arg(verdict.par.worst()));
        QVERIFY(!student.said("verdict").contains("outlasts"));
        QVERIFY(student.pageFits());
    }

    void otherMovesGetADebriefOfTheirOwn()
    {
        Student student("03-wrong-labels");
        const std::vector<TimedAction> moves = student.player<ChallengePlayer>().challenge().solution.moves;
        student.perform(moves[0].action);
        student.perform(moves[1].action);
        student.wait(2s);
        student.perform(action::MoveBookmark{"shipping", "orders", PartitionId{1}, Offset{2}});
        runToTheEnd(student);
        QVERIFY_CONTAINS(student.said("verdict"),
                         "to 6. At 00:24.0: Drag the flag of shipping on P1 to 2. Result — no wrong result left "
                         "(shipping); duplicates: 9 (shipping); no duplicates (billing).");
        QVERIFY(!student.said("verdict").contains("first spoiled offset"));
    }

    void aDebriefWithoutAMoralIsNamedAsAnotherWay()
    {
        Student student(
            ScenarioFile::load(test::projectPath("tests/fixtures/course-1/challenge-with-settings.toml")).value());
        chooseSetting(student, 0, std::string("after-record"));
        runToTheEnd(student);
        QVERIFY_CONTAINS(student.said("verdict"), "Your way: Set commit to after-record. Worst of 5 runs");
        QVERIFY_CONTAINS(student.said("verdict"),
                         "Another way: Set commit to after-batch. Set max.poll.records to 2. Committing after");
    }

    void itFailsUntouchedAndPassesWithItsSolution_data()
    {
        QTest::addColumn<QString>("name");
        for (const ScenarioFile& file : Course::challenges()) {
            QTest::newRow(qPrintable(file.name)) << file.name;
        }
    }

    void itFailsUntouchedAndPassesWithItsSolution()
    {
        QFETCH(const QString, name);
        Student student(name);
        const auto& player = student.player<ChallengePlayer>();
        QVERIFY(student.pageFits());
        runToTheEnd(student);
        QVERIFY(!player.verdict().value().isSolved());
        QVERIFY_CONTAINS(student.said("verdict"), "Your way: Change nothing.");
        QCOMPARE(student.session.timeline().now(),
                 player.setback().value().at.value_or(student.session.player().stop()));
        QVERIFY(student.pageFits());
        student.press("Try again");
        QVERIFY(!player.verdict());

        applySolution(student);
        runToTheEnd(student);
        QVERIFY2(player.verdict().value().isAtPar(), qPrintable(student.said("verdict") + student.said("breach")));
        QVERIFY_CONTAINS(student.said("verdict"), asText(player.challenge().debrief).remove('`'));
        QVERIFY(!student.said("verdict").contains("Another way"));
        QVERIFY(student.pageFits());
        student.press("Free play");
        settleEvents();
        QCOMPARE(student.window.course().guide(), nullptr);
    }

    void judgingCanBeCancelledAndTakenUpAgain()
    {
        const QTemporaryDir folder;
        Student student("08-long-holiday");
        CourseProgress& progress = student.window.course().progress();
        progress.keepIn(folder.filePath("progress.ini"));
        auto& player = student.player<ChallengePlayer>();
        player.next();
        player.next();
        QVERIFY(player.judging().isRunning() && !player.verdict());
        QCOMPARE(student.said("judging"), "Your attempt is being judged.");
        student.window.findChild<QAbstractButton*>("cancel")->click();
        awaitVerdict(student);
        QVERIFY(!player.verdict());
        QCOMPARE(student.said("judging"), "");
        QCOMPARE(progress.of(player.file()).attempts, 0);

        student.press("Judge it");
        awaitVerdict(student);
        QVERIFY(!player.verdict().value().isSolved());
        QCOMPARE(progress.of(player.file()).attempts, 1);
    }

    void anAttemptThatChangesWhileItIsJudgedGetsNoVerdict()
    {
        const QTemporaryDir folder;
        Student student("08-long-holiday");
        CourseProgress& progress = student.window.course().progress();
        progress.keepIn(folder.filePath("progress.ini"));
        auto& player = student.player<ChallengePlayer>();
        for (const bool goesBack : {false, true}) {
            player.next();
            player.next();
            QVERIFY(player.judging().isRunning());
            goesBack ? student.session.goTo(0ms) : player.choose(2, true);
            awaitVerdict(student);
            QVERIFY(!player.verdict() && !player.hasEnded());
            QCOMPARE(progress.of(player.file()).attempts, 0);
        }
    }

    void aFailureShowsItsRunAndTheEventThatCostTheGoal()
    {
        Student student("02-three-crashes");
        const auto& player = student.player<ChallengePlayer>();
        chooseSetting(student, 0, std::string("after-batch"));
        chooseSetting(student, 1, std::int64_t{4});
        runToTheEnd(student);
        const Setback setback = player.setback().value();
        QVERIFY(setback.run > 0);
        QVERIFY_CONTAINS(student.said("verdict"), "Your way: Set commit to after-batch. Set max.poll.records to 4.");
        QVERIFY_CONTAINS(student.said("verdict"),
                         "The cause, at " + Words::clock(setback.cause.value().at) + ": email-1 crashed");
        QCOMPARE(player.figure(setback.goal), 6);
        student.press("Watch it go wrong");
        settleEvents();
        QVERIFY(student.session.player().isPlaying() && student.session.timeline().now() < setback.cause->at);
        student.wait(1h);
        awaitVerdict(student);
        QVERIFY(player.setback()
                && player.figure(setback.goal) == player.verdict()->goals.at(1).values.at(setback.run));
    }

    void hintsComeOneAtATime()
    {
        Student student("02-three-crashes");
        QCOMPARE(student.said("advice"), "");
        student.press("Hint");
        QVERIFY(student.said("advice").startsWith("Hint 1."));
        student.press("Hint");
        QVERIFY(student.said("advice").startsWith("Hint 2."));
        const QRect place = student.window.findChild<QWidget*>("advice")->geometry();
        const QImage ground = student.window.findChild<QWidget*>("advice")->parentWidget()->grab(place).toImage();
        QCOMPARE(ground.pixelColor(ground.rect().bottomRight()), Colours().calmFill);
    }

    void theClockStopsAtTheEnd()
    {
        Student student("02-three-crashes");
        const Millis end = student.session.timeline().scenario().run.duration;
        student.wait(end + 1min);
        // Having failed, it goes back to the moment that cost the goal.
        QTRY_VERIFY(student.session.timeline().now() < end);
        student.wait(end + 1min);
        student.type(Qt::Key_Space);
        student.type(Qt::Key_Period);
        QCOMPARE(student.session.timeline().now(), end);
    }

    void aMoveThatIsNotOfferedDoesNotCount()
    {
        Student student("02-three-crashes");
        applySolution(student);
        student.session.perform(action::AddConsumer{"billing"});
        settleEvents();
        QVERIFY(!student.said("breach").isEmpty());
        student.wait(1h);
        awaitVerdict(student);
        QVERIFY(!student.player<ChallengePlayer>().verdict().value().isSolved());
    }
};

OFFSETLAB_SUITE("challenges", ChallengesTest)
#include "tst_challenges.moc"
