#include "core/protocol/key_hash.h"
#include "core/world/audit.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Reason = Refusal::Reason;
using Reset = action::ResetOffsets;

/// Six records, processed and committed, at 1 s.
Scene caughtUp()
{
    Scene scene({.group = "commit = 'after-batch'"});
    return scene.produce(6).at(1s);
}

/// Records 0 and 1 are processed, and 2 is in hand.
Scene midBatch(const std::string& mode = "after-batch")
{
    Scene scene({.group = "commit = '" + mode + "'"});
    return scene.produce(6).at(250ms);
}

std::optional<Reason> refusalOf(Scene scene, const Action& action)
{
    const std::vector<Event>& refusals = scene.perform(action).timeline().refusals();
    return refusals.empty() ? std::nullopt
                            : std::optional(std::get<event::Refused>(refusals.back().body).refusal.reason);
}

} // namespace

class ActionsTest : public QObject {
    Q_OBJECT

private slots:
    void aShareGroupThatWasDeletedReadsAgain()
    {
        Timeline timeline(scenarioFrom("[[topic]]\nname = 't'\n[[producer]]\nname = 'p'\nrate = 1\n"
                                       "[[group]]\nname = 's'\ntype = 'share'"));
        timeline.advanceTo(20s);
        timeline.perform(action::Stop{"s-1"});
        timeline.advanceTo(25s);
        timeline.perform(action::DeleteGroup{"s"});
        QVERIFY(timeline.refusals().empty());
        const std::int64_t before = groupStatus(timeline.world(), billing).outcome.processed;
        timeline.perform(action::Start{"s-1"});
        timeline.advanceTo(60s);
        QCOMPARE_GT(groupStatus(timeline.world(), billing).outcome.processed, before + 20);
    }

    void anActionRunsBeforeWhatIsDueUnlessMarkedAfter()
    {
        const auto crashing = [](const std::string& after) {
            Scene scene({.rest = "[[action]]\nat = 100\ndo = 'crash'\nconsumer = 'billing-1'\nafter = " + after});
            return scene.produce(1).at(1s).outcome().processed;
        };
        QCOMPARE(crashing("false"), 0);
        QCOMPARE(crashing("true"), 1);
    }

    void produceSaysWhichKeyChoseThePartition()
    {
        Scene scene({.topic = "partitions = 3"});
        scene.perform(action::Produce{.topic = "orders", .count = 2, .key = "c-101"});
        const auto& produced = scene.last<event::Produced>();
        QCOMPARE(produced.partition.partition, partitionForKey("c-101", 3));
        QCOMPARE(produced.offsets, range(0, 2));
        QCOMPARE(produced.hashedKey.bytes(), "c-101");
    }

    void seekMovesThePositionAndCommitsNothing()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(6).poll().process(3).commit().seek(1);
        QCOMPARE(scene.position(), 1);
        QCOMPARE(scene.committed(), 6);
        QCOMPARE(scene.consumer().held, 0);
        QCOMPARE(scene.poll().process(5).fateMarks(), "pRRppp");
    }

    void seekingBackReplaysTheRecordInHandToo()
    {
        QCOMPARE(midBatch().seek(1).at(2s).fateMarks(), "pRRppp");
        QCOMPARE(midBatch().seek(2).at(2s).fateMarks(), "ppRppp");
        QCOMPARE(midBatch().seek(1).seek(4).at(2s).fateMarks(), "pppSpp");
    }

    void aRecordInHandThatNeverFinishedIsNotReplayed()
    {
        Scene scene = midBatch();
        scene.seek(2).crash().start().at(6350ms);
        QCOMPARE(scene.crash().start().at(20s).fateMarks(), "DDDppp");
    }

    void anUncommittedSeekDiesWithItsProcess()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(4).commit().seek(3).crash().at(10s).start();
        QCOMPARE(scene.poll().commit().crash().fateMarks(), "LLLL");
    }

    void aRestartWaitsNoLongerThanTheRebalanceTimeout()
    {
        Scene scene({.group = "max.poll.interval.ms = 2000"});
        QCOMPARE(scene.at(1s).crash().start().at(1500ms).consumer().timer->remaining, 1500ms);
        QCOMPARE(scene.at(3s).group().state, GroupState::Stable);
    }

    void seekingPastTheEndResets()
    {
        Scene scene = caughtUp();
        QCOMPARE(scene.seek(99).last<event::PositionReset>().from, Offset{99});
        QCOMPARE(scene.at(3s).fateMarks(), "DDDDDD");
    }

    void resetOffsetsKnowsEachMode()
    {
        Scene scene({.group = "running = false", .topic = "retention.bytes = 600\nsegment.bytes = 200"});
        scene.produce(4).at(2s).produce(4).at(5s);
        QCOMPARE(refusalOf(scene, Reset{"billing", "orders", {}, Reset::ShiftBy{1}}), Reason::NoCommitToShift);
        QCOMPARE(scene.reset(Reset::ToEarliest{}).committed(), 2);
        QCOMPARE(scene.group().state, GroupState::Empty);
        QCOMPARE(scene.reset(Reset::ToLatest{}).committed(), 8);
        QCOMPARE(scene.reset(Reset::ShiftBy{-3}).committed(), 5);
        QCOMPARE(scene.reset(Reset::ShiftBy{-30}).committed(), 2);
        QCOMPARE(scene.reset(Offset{6}).committed(), 6);
        QCOMPARE(scene.reset(Offset{60}).committed(), 8);
        QCOMPARE(scene.reset(Millis{1s}).committed(), 4);
        QCOMPARE(scene.reset(Millis{3s}).committed(), 8);
    }

    void aShiftMovesEveryPartitionOrNone()
    {
        Scene scene({.group = "running = false", .topic = "partitions = 2"});
        scene.produce(5).perform(Reset{"billing", "orders", PartitionId{0}, Offset{1}});
        QCOMPARE(scene.reset(Reset::ShiftBy{2}).committed(0), 1);
        QCOMPARE(scene.committed(1), -1);
    }

    void aDragOnAnEmptyGroupResetsItsOffset()
    {
        Scene scene = caughtUp();
        QCOMPARE(scene.stop().drag(2).committed(), 2);
        QVERIFY(!scene.last<event::BookmarkMoved>().by);
        QCOMPARE(scene.start().at(3s).fateMarks(), "ppRRRR");
        QCOMPARE(scene.outcome(),
                 (Outcome{.processed = 10, .duplicates = 4, .replays = 4, .effects = 10, .repeatedEffects = 4}));
    }

    void anIdleOwnerAppliesADragAtOnce()
    {
        Scene scene = caughtUp();
        QCOMPARE(scene.drag(4).committed(), 4);
        QCOMPARE(scene.last<event::BookmarkMoved>().by, ConsumerId{0});
        QCOMPARE(scene.at(3s).fateMarks(), "ppppRR");
    }

    void aBusyOwnerFinishesTheRecordInHandFirst()
    {
        Scene scene = midBatch();
        QCOMPARE(planMove(scene.world(), billing, orders(), Offset{0}).cost, MoveCost{.replayed = 3});
        QCOMPARE(planMove(scene.world(), billing, orders(), Offset{5}).cost, MoveCost{.skipped = 2});
        QCOMPARE(scene.drag(5).last<event::MoveWaiting>().reason, MoveWait::RecordInHand);
        QCOMPARE(scene.at(299ms).committed(), -1);
        QCOMPARE(scene.at(300ms).committed(), 5);
        QCOMPARE(scene.at(2s).fateMarks(), "pppSSp");
        QCOMPARE(scene.outcome().lost, 2);
        QCOMPARE(scene.drag(3).last<event::BookmarkMoved>().cost(), (MoveCost{.replayed = 1, .recovered = 2}));
        QCOMPARE(scene.at(4s).outcome().lost, 0);
    }

    void aDragLeavesOtherPartitionsUncommitted()
    {
        Scene scene({.group = "commit = 'by-hand'", .topic = "partitions = 2"});
        scene.produce(3, 0).produce(3, 1).poll().drag(1);
        QCOMPARE(scene.committed(1), -1);
        QCOMPARE(scene.consumer().held, 3);
    }

    void aDragAfterACrashWaitsForTheGroupToEmpty()
    {
        Scene scene = caughtUp();
        QCOMPARE(scene.crash().drag(1).last<event::MoveWaiting>().reason, MoveWait::OwnerCrashed);
        QCOMPARE(scene.at(6999ms).committed(), 6);
        QCOMPARE(scene.at(7s).committed(), 1);
    }

    void aDragInARebalanceIsAppliedByTheNextOwnerBeforeItReads()
    {
        Scene scene({.broker = "", .reset = "none"});
        QCOMPARE(scene.produce(4).drag(2).last<event::MoveWaiting>().reason, MoveWait::Rebalance);
        QCOMPARE(scene.at(5s).fateMarks(), "bbpp");
    }

    void aLaterDropReplacesAnEarlier()
    {
        Scene scene = caughtUp();
        scene.crash().drag(1).drag(4).start().at(20s);
        QCOMPARE(scene.timesOf<event::BookmarkMoved>().size(), 1U);
        QCOMPARE(scene.fateMarks(), "ppppRR");
    }

    void aWaitingDropStaysWithinTheLog()
    {
        Scene scene({.topic = "retention.ms = 2000"});
        QCOMPARE(scene.produce(3).at(1s).crash().drag(0).at(10s).committed(), 3);
    }

    void aCrashDuringAReplayMakesDuplicates()
    {
        Scene scene = caughtUp();
        QCOMPARE(scene.drag(2).at(1250ms).crash().start().at(20s).fateMarks(), "ppDDRR");
    }

    void aSkippedRecordStaysSkippedWhenItExpires()
    {
        Scene scene({.group = "commit = 'by-hand'", .topic = "retention.ms = 2000"});
        QCOMPARE(scene.produce(5).drag(2).at(5s).fateMarks(), "SSXXX");
        QCOMPARE(scene.produce(66).at(10s).fateMarks(), QString(7, 'f') + QString(64, 'X'));
        QCOMPARE(scene.outcome().lost, 71);
    }

    void hatchingShowsWhatACrashWouldCost()
    {
        QCOMPARE(PartitionAudit(midBatch().world(), billing, orders()).wouldRepeat(), RangeSet(range(0, 2)));
        QCOMPARE(PartitionAudit(midBatch("before-processing").world(), billing, orders()).wouldLose(),
                 RangeSet(range(2, 6)));
    }

    void aCrashIsCostedByThatConsumersOwnPolicy()
    {
        Scene scene({.group = "commit = 'never'", .reset = "latest"});
        scene.perform(action::Set{Scope::Consumer, "billing-1", {{"auto.offset.reset", "earliest"}}});
        scene.produce(3).at(1s).crash();
        QCOMPARE(scene.last<event::Crashed>().costs.at(0).repeats, RangeSet(range(0, 3)));
        QCOMPARE(PartitionAudit(scene.world(), billing, orders()).wouldRepeat(), RangeSet(range(0, 3)));
    }

    void aNewProcessingTimeAppliesFromTheNextRecord()
    {
        Scene scene = midBatch();
        scene.perform(action::Set{Scope::Group, "billing", {{"processing", 1000}}});
        QVERIFY(!scene.last<event::SettingsChanged>().restarted);
        QCOMPARE(scene.at(1299ms).outcome().processed, 3);
        QCOMPARE(scene.at(1300ms).outcome().processed, 4);
    }

    void aNewCommitModeTakesACleanRestart()
    {
        Scene scene = midBatch();
        const action::Set set{Scope::Group, "billing", {{"commit", "after-record"}}};
        QVERIFY(scene.perform(set).last<event::SettingsChanged>().restarted);
        QVERIFY(scene.last<event::Stopped>().forNewSettings);
        QCOMPARE(scene.last<event::Stopped>().mode, CommitMode::AfterBatch);
        QCOMPARE(scene.at(350ms).committed(), 1);
        QVERIFY(!scene.perform(set).last<event::SettingsChanged>().restarted);
        scene.perform(action::AddConsumer{"billing"});
        QCOMPARE(scene.world().consumer(ConsumerId{1}).settings.commit, CommitMode::AfterRecord);
    }

    void newRetentionAppliesAtTheNextCheck()
    {
        Scene scene = caughtUp();
        scene.perform(action::Set{Scope::Topic, "orders", {{"retention.ms", 500}}}).at(5s);
        QCOMPARE(scene.timesOf<event::Expired>(), std::vector<Millis>{2s});
    }

    void eachRefusalGivesItsReason()
    {
        const Scene running = caughtUp();
        QCOMPARE(refusalOf(running, action::Crash{"nobody"}), Reason::UnknownName);
        QCOMPARE(refusalOf(running, action::Start{"billing-1"}), Reason::AlreadyRunning);
        QCOMPARE(refusalOf(caughtUp().stop(), action::Crash{"billing-1"}), Reason::NotRunning);
        QCOMPARE(refusalOf(running, action::Poll{"billing-1"}), Reason::NotByHand);
        QCOMPARE(refusalOf(Scene({.group = "commit = 'by-hand'"}), action::Process{"billing-1"}), Reason::NothingHeld);
        QCOMPARE(refusalOf(running, action::Seek{"billing-1", "orders", PartitionId{-1}}), Reason::NoSuchPartition);
        QCOMPARE(refusalOf(Scene({.group = "consumers = 2"}), action::Seek{"billing-2", "orders"}),
                 Reason::NotAssigned);
        QCOMPARE(refusalOf(caughtUp().crash(), Reset{"billing", "orders"}), Reason::GroupNotEmpty);
        QCOMPARE(refusalOf(Scene({.group = "consumers = 64"}), action::AddConsumer{"billing"}), Reason::GroupFull);
        QCOMPARE(refusalOf(running, action::Set{Scope::Topic, "orders", {{"partitions", 2}}}), Reason::BadSetting);
        QCOMPARE(refusalOf(running, action::Set{Scope::Group, "billing", {{"processing", -1}}}), Reason::BadSetting);
        QCOMPARE(refusalOf(running, action::Set{Scope::Group, "billing", {{"heartbeat.interval.ms", 6000}}}),
                 Reason::HeartbeatTooSlow);
        const Scene twoTopics({.group = "topics = ['orders']", .rest = "[[topic]]\nname = 'mail'"});
        QCOMPARE(refusalOf(twoTopics, action::MoveBookmark{"billing", "mail"}), Reason::NotSubscribed);
    }

    void aNewCommitModeCanWaitForTheBatch()
    {
        for (const std::string from : {"auto", "before-processing", "after-batch", "auto-timer", "transactional"}) {
            Scene scene(
                {.group = "consumers = 2\nprocessing = '1s'\ncommit = '" + from + "'", .topic = "partitions = 2"});
            scene.at(3s).produce(3).produce(4, 1).at(4500ms);
            scene.perform(action::Set{Scope::Group, "billing", {{"commit", "after-record"}}, true}).at(20s);
            QCOMPARE(scene.outcome(), (Outcome{.processed = 7, .effects = 7}));
            QVERIFY(std::ranges::all_of(scene.world().consumers(), [](const Consumer& each) {
                return each.process && each.settings.commit == CommitMode::AfterRecord;
            }));
        }

        Scene workers(
            {.group = "workers = 2\nprocessing = '1s'\ncommit = 'after-batch'\nmax.poll.interval.ms = 10000"});
        workers.produce(60)
            .at(2500ms)
            .perform(action::Set{Scope::Group, "billing", {{"commit", "after-record"}}, true})
            .at(60s);
        QCOMPARE(workers.outcome(), (Outcome{.processed = 60, .effects = 60}));

        Scene crashed({.group = "processing = '1s'"});
        crashed.produce(3).at(500ms).perform(action::Set{Scope::Group, "billing", {{"commit", "never"}}, true}).crash();
        QCOMPARE(crashed.world().consumer({}).settings.commit, CommitMode::Never);
    }

    void whatKafkasClientRejectsIsRefused()
    {
        Scene scene({.group = "consumers = 2"});
        const auto reason = [&scene] { return scene.last<event::Refused>().refusal.reason; };
        scene.perform(action::Set{Scope::Consumer, "billing-1", {{"group.instance.id", "one"}}});
        scene.perform(action::Set{Scope::Group, "billing", {{"group.protocol", "consumer"}}}).at(10s);
        QVERIFY(scene.timeline().refusals().empty());
        QVERIFY(scene.world().broker().coordinator(test::billing).instance("one") != nullptr);
        scene.perform(action::Set{Scope::Group, "billing", {{"session.timeout.ms", 7000}}});
        QCOMPARE(reason(), Refusal::Reason::RejectedByClient);
    }
};

OFFSETLAB_SUITE("actions", ActionsTest)
#include "tst_actions.moc"
