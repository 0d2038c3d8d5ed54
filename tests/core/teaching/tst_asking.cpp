#include "core/course/course_file.h"
#include "core/teaching/setback.h"
#include "core/timeline/timeline.h"
#include "core/views/history.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// Eight records at a second each, in batches of four. At 6.5 s, 4 and 5 are done and not committed.
constexpr std::string_view midBatch = R"(time = "6500ms"
broker.group.initial.rebalance.delay.ms = 0
topic = [{ name = "orders" }]
action = [{ at = 0, do = "produce", count = 8 }]
[[group]]
name = "billing"
commit = "after-batch"
processing = "1s"
max.poll.records = 4
auto.offset.reset = "earliest"
session.timeout.ms = "6s"
[[step]]
text = "a"
)";

constexpr std::string_view crashes = R"(play = "15s"
action = [{ do = "crash", consumer = "billing-1" }, { delay = "1s", do = "start", consumer = "billing-1" }]
)";

Script lessonInMidBatch(const std::string& rest)
{
    return readCourseFile(std::string(midBatch) + rest).value().script.value();
}

Script replayGoal()
{
    return lessonInMidBatch(R"(play = "2s"
        [[step]]
        text = "b"
        aim = "Replay three"
        goal = [{ group = "billing", field = "duplicates", change = true, exactly = 3 }]
        show = ["stop", "reset"]
        task = [{ do = "move-bookmark", group = "billing", partition = 0, offset = 5 }]
        play = "4s")");
}

TimedAction dragTo(std::int64_t offset)
{
    return {8500ms, true, action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{offset}}};
}

} // namespace

class AskingTest : public QObject {
    Q_OBJECT

private slots:
    void theSimulationAnswersEachWayOfAsking_data()
    {
        QTest::addColumn<QString>("ask");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("resumes") << "pin" << "resumed_at" << "4";
        QTest::newRow("bookmark") << "pin" << "committed" << "8";
        QTest::newRow("repeats") << "pick" << "duplicates" << "[4, 5]";
        QTest::newRow("processes") << "pick" << "processed" << "[4, 5, 6, 7]";
        QTest::newRow("loses") << "pick" << "lost" << "[]";
        QTest::newRow("counts") << "number" << "duplicates" << "2";
    }

    void theSimulationAnswersEachWayOfAsking()
    {
        QFETCH(const QString, ask);
        QFETCH(const QString, field);
        QFETCH(const QString, outcome);
        const Script script = lessonInMidBatch(
            std::string(crashes)
            + QString("question = 'q'\nask = '%1'\nsettle = { group = 'billing', partition = 0, field = '%2' }")
                  .arg(ask, field)
                  .toStdString());
        QCOMPARE(asInFile(script.result(0).outcome), outcome.toStdString());
        QVERIFY(script.result(0).failures.empty());
    }

    void aConceptNeedsNoSettling()
    {
        const Script script =
            lessonInMidBatch("question = 'q'\nanswer = [{ text = 'x' }, { text = 'y', right = true }]");
        QCOMPARE(script.step(0).question->answerWith(script.result(0).outcome)->text, "y");
    }

    void whatCouldAnswerAQuestionIsWithheldUnasked()
    {
        const std::string asks = "question = 'q'\nask = 'number'\nsettle = { group = 'billing', field = 'lag' }\n";
        QCOMPARE(lessonInMidBatch(asks).withheld(0, false), Spoilers{Spoiler::Lag});
        QVERIFY(lessonInMidBatch(asks).withheld(0, true).empty());
        QVERIFY(lessonInMidBatch(asks + "spotlight = { on = 'lag', group = 'billing' }").withheld(0, false).empty());
    }

    void anyWayToAGoalCounts()
    {
        const Script script = replayGoal();
        QVERIFY(script.result(1).failures.empty());
        QVERIFY(script.accepts(1, {{dragTo(5)}, 12s}));
        QVERIFY(script.accepts(
            1, {{{9s, true, action::Stop{"billing-1"}},
                 {9s, true, action::ResetOffsets{"billing", "orders", {}, action::ResetOffsets::ShiftBy{-3}}},
                 {10s, true, action::Start{"billing-1"}}},
                14s}));
    }

    void passingThroughAGoalDoesNotCount()
    {
        const Script script = replayGoal();
        QVERIFY(!script.accepts(1, {{dragTo(3)}, 11'600ms}));
        QVERIFY(!script.accepts(1, {{dragTo(5)}, 9s}));
        QVERIFY(!script.accepts(1, {{}, 12s}));
    }

    void aMoveThatTheStepDoesNotOfferDoesNotCount()
    {
        QVERIFY(!replayGoal().accepts(
            1, {{{8500ms, true, action::Seek{"billing-1", "orders", PartitionId{0}, Offset{5}}}}, 12s}));
    }

    void aGoalMustBeMissedAtFirstAndReachedByItsStep()
    {
        const auto failure = [](const std::string& bound) {
            return lessonInMidBatch(std::string(crashes)
                                    + "aim = 'x'\ngoal = [{ group = 'billing', field = 'duplicates', " + bound + " }]")
                .result(0)
                .failures.at(0)
                .message;
        };
        QCOMPARE(failure("at_most = 5"), "the goal is met before anything is done");
        QVERIFY(failure("exactly = 1").starts_with("the step's own tasks and actions do not reach its goal"));
    }

    void aSceneOfItsOwnLeavesTheLessonsWaiting()
    {
        const Script script = lessonInMidBatch(R"(
            [[step]]
            text = "b"
            play = "3s"
            expect = [{ partition = 0, records = 2 }]
            scene = { topic = [{ name = "other" }], action = [{ at = "1s", do = "produce", count = 2 }] }
            [[step]]
            text = "c"
            [[step]]
            practice = "lag")");
        QVERIFY(script.result(1).failures.empty());
        QCOMPARE(script.after(1).topics.at(0).name, "other");
        QVERIFY(script.before(2) == script.after(0));
        QCOMPARE(script.lastOfItsOwn(), 2U);
        QCOMPARE(script.step(3).skill, Skill::Lag);
    }

    void seenAnsweredAndRightAreToldApart()
    {
        const Lesson lesson =
            lessonInMidBatch("question = 'q'\nanswer = [{ text = 'x' }, { text = 'y', right = true }]\n"
                             "[[step]]\npractice = 'lag'")
                .lesson();
        QCOMPARE(standingIn(lesson, false, false, {}), Standing::NotStarted);
        QCOMPARE(standingIn(lesson, true, false, {{1, true}}), Standing::Started);
        QCOMPARE(standingIn(lesson, true, true, {}), Standing::Seen);
        QCOMPARE(standingIn(lesson, true, true, {{1, true}}), Standing::Seen);
        QCOMPARE(standingIn(lesson, true, true, {{1, true}, {2, false}}), Standing::Answered);
        QCOMPARE(standingIn(lesson, true, true, {{1, false}, {2, true}}), Standing::Right);
    }

    void aSetbackNamesTheCrashThatCostTheGoal()
    {
        const CourseFile file = readCourseFile(std::string(midBatch.substr(0, midBatch.find("[[step]]"))) + R"(
            [challenge]
            text = "x"
            moves = ["crash"]
            goal = [{ measure = "lost", at_most = 0 }, { measure = "duplicates", at_most = 1 }]
            par = { measure = "moves", at_most = 0 })")
                                    .value();
        const Judge judge(file.scenario, *file.challenge);
        const Attempt attempt{.moves = {{6500ms, true, action::Crash{"billing-1"}},
                                        {7s, true, action::Start{"billing-1"}},
                                        {40s, true, action::Crash{"billing-1"}}}};
        const Setback setback = setbackOf(judge, attempt, judge.judge(attempt).finish()).finish();
        QCOMPARE(setback.goal.measure, Measure::Duplicates);
        QCOMPARE(setback.value, 2);
        QVERIFY(setback.isCauseCertain && std::holds_alternative<event::Crashed>(setback.cause->body));
        QCOMPARE(setback.cause->at, 6500ms);
    }

    void restagingKeepsWhatItCanAndGivesTheSameWorld()
    {
        const Script script = replayGoal();
        Timeline reused({});
        for (const Scenario& scene :
             {script.after(1), script.before(0), script.underWay(1), script.after(0), script.after(1)}) {
            Timeline fresh(scene);
            fresh.advanceTo(scene.clock->now);
            reused.restage(scene);
            QVERIFY(reused.world() == fresh.world() && reused.history() == fresh.history());
            QVERIFY(reused.snapshot() == scene);
        }
    }

    void aFaultInAskingHasItsCause_data()
    {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("cause");
        const QString lost = "question = 'q'\nsettle = { group = 'billing', field = 'lost' }\n";
        const QString aim = "aim = 'x'\ngoal = [{ group = 'billing', field = 'lost'";
        QTest::newRow("pin on a count") << lost + "ask = 'pin'" << "a pin needs";
        QTest::newRow("pick on a group") << lost + "ask = 'pick'" << "a pick needs";
        QTest::newRow("number unsettled") << "question = 'q'\nask = 'number'" << "the field that settles it";
        QTest::newRow("value of a concept") << "question = 'q'\nanswer = [{ value = 1 }]" << "has neither";
        QTest::newRow("no bound") << aim + " }]" << "needs exactly";
        QTest::newRow("two bounds") << aim + ", exactly = 1, at_least = 1 }]" << "needs exactly";
        QTest::newRow("no goal") << "aim = 'x'" << "needs a goal";
        QTest::newRow("both") << lost + "ask = 'number'\n" + aim + ", exactly = 1 }]" << "and not both";
        QTest::newRow("goal on the map") << "view = 'map'\n" + aim + ", exactly = 1 }]" << "on the map";
        QTest::newRow("too late") << "action = [{ delay = '2s', do = 'produce' }]" << "after the step has ended";
        QTest::newRow("skill of nothing") << "skill = 'lag'" << "the step has none";
        QTest::newRow("no such practice") << "[[step]]\npractice = 'lagg'" << R"(did you mean "lag")";
    }

    void aFaultInAskingHasItsCause()
    {
        QFETCH(const QString, rest);
        QFETCH(const QString, cause);
        const auto file = readCourseFile(std::string(midBatch) + rest.toStdString());
        QVERIFY(!file);
        QVERIFY2(QString::fromStdString(file.error().message).contains(cause), file.error().message.c_str());
        QVERIFY(file.error().line > std::ranges::count(midBatch, '\n'));
    }
};

OFFSETLAB_SUITE("asking", AskingTest)
#include "tst_asking.moc"
