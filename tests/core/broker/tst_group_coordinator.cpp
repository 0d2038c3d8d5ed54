#include "core/world/audit.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Activity = ConsumerStatus::Activity;
using Times = std::vector<Millis>;

Times rebalancesIn(const Scene& scene)
{
    return scene.timesOf<event::RebalanceFinished>();
}

Scene pairOnTwoPartitions()
{
    return Scene({.group = "consumers = 2", .topic = "partitions = 2"});
}

/// billing's partition of __consumer_offsets, as the offset, key and value of each record.
QString commitRecords(const Scene& scene)
{
    const OffsetsTopic& topic = scene.world().broker().offsetsTopic();
    const PartitionLog& log = topic.partition(topic.partitionOf(billing)).log;
    std::string text;
    for (const Record* each = log.findFrom(Offset{0}); each != nullptr; each = log.findFrom(each->offset + 1)) {
        text += std::to_string(number(each->offset)) + std::string(each->key.bytes())
                + std::string(each->isTombstone() ? "null" : each->value.bytes()) + " ";
    }
    return QString::fromStdString(text).trimmed();
}

} // namespace

class GroupCoordinatorTest : public QObject {
    Q_OBJECT

private slots:
    void oneStarterWaitsThreeSecondsAndTwoWaitSix()
    {
        QCOMPARE(rebalancesIn(Scene({.broker = ""}).at(20s)), Times{3s});
        QCOMPARE(rebalancesIn(Scene({.group = "consumers = 2", .broker = ""}).at(20s)), Times{6s});
    }

    void theInitialDelayEndsWithinThePollInterval()
    {
        Scene scene({.group = "consumers = 2\nmax.poll.interval.ms = 4000", .broker = ""});
        QCOMPARE(rebalancesIn(scene.at(20s)), Times{4s});
    }

    void leavingDoesNotCutTheInitialDelayShort()
    {
        Scene two({.group = "consumers = 2", .broker = ""});
        QCOMPARE(rebalancesIn(two.at(1s).stop(2).at(20s)), Times{6s});

        Scene one({.broker = ""});
        QCOMPARE(one.at(1s).stop().at(2999ms).group().state, GroupState::PreparingRebalance);
        QCOMPARE(one.at(3s).group().state, GroupState::Empty);
    }

    void aGroupIsDeadUntilItStartsAndEmptyOnceItStops()
    {
        Scene scene({.group = "running = false"});
        QCOMPARE(scene.at(1s).group().state, GroupState::Dead);
        QCOMPARE(scene.start().group().state, GroupState::Stable);
        QCOMPARE(scene.stop().group().state, GroupState::Empty);
    }

    void aCleanStopHandsOverAtTheNextHeartbeat()
    {
        Scene scene = pairOnTwoPartitions();
        QCOMPARE(scene.at(2500ms).owners(), "billing-1 billing-2");
        QCOMPARE(scene.stop(2).group().state, GroupState::PreparingRebalance);
        QCOMPARE(scene.at(3s).owners(), "billing-1 billing-1");
    }

    void aCrashIsNoticedASessionAfterTheLastHeartbeat()
    {
        Scene scene = pairOnTwoPartitions();
        scene.at(2500ms).crash(2);
        QCOMPARE(scene.last<event::Crashed>().noticedIn, 5500ms);
        QCOMPARE(scene.at(7999ms).owners(), "billing-1 billing-2");
        QCOMPARE(scene.group().state, GroupState::Stable);
        QVERIFY(scene.group().hasUnnoticedCrash && isUnsettled(scene.world(), billing));
        QCOMPARE(scene.at(8s).owners(), "billing-1 billing-1");
        QVERIFY(!isUnsettled(scene.world(), billing));
    }

    void aCommitCountsAsASignOfLife()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        scene.at(2500ms).commit().crash().at(20s);
        QCOMPARE(scene.timesOf<event::MemberExpired>(), Times{8500ms});
    }

    void aQuickRestartStallsEveryoneUntilTheOldSessionEnds()
    {
        Scene scene = pairOnTwoPartitions();
        scene.at(2500ms).crash(2).at(3s).start(2);
        QCOMPARE(scene.last<event::Started>().blockedFor, 5s);
        QCOMPARE(scene.at(7999ms).group().members, 3);
        QCOMPARE(scene.consumer(1).activity, Activity::Joining);
        QCOMPARE(rebalancesIn(scene.at(20s)), (Times{0s, 8s}));
    }

    void surplusConsumersIdleUntilTheyAreNeeded()
    {
        Scene scene({.group = "consumers = 2"});
        QCOMPARE(scene.produce(3).consumer(1).activity, Activity::Processing);
        QCOMPARE(scene.consumer(2).activity, Activity::Surplus);
        QCOMPARE(scene.at(1500ms).stop(1).at(2s).owners(), "billing-2");
        QCOMPARE(scene.consumer(2).activity, Activity::Waiting);
    }

    void aLeaderThatCrashesInAJoinHoldsUpTheGroupForASession()
    {
        Scene scene({.group = "consumers = 2", .broker = ""});
        scene.at(1s).crash(1);
        QCOMPARE(scene.at(5999ms).group().members, 2);
        QCOMPARE(scene.at(11999ms).group().state, GroupState::CompletingRebalance);
        QCOMPARE(scene.at(12s).owners(), "billing-2");
        QCOMPARE(rebalancesIn(scene), Times{12s});
    }

    void aRebalanceWaitsForABusyMemberToPoll()
    {
        Scene scene({.group = "processing = '10s'", .topic = "partitions = 2"});
        scene.produce(2).perform(action::AddConsumer{"billing"}).at(30s);
        QCOMPARE(rebalancesIn(scene), (Times{0s, 20s}));
        QCOMPARE(scene.owners(), "billing-1 billing-2");
        QCOMPARE(scene.outcome(), (Outcome{.processed = 2, .effects = 2}));
    }

    void eachCommitIsARecordForEachPartitionChangedOrNot()
    {
        Scene scene({.topic = "partitions = 2"});
        QCOMPARE(commitRecords(scene.produce(3).at(10s)),
                 "0[billing,orders,0]3 1[billing,orders,1]0 2[billing,orders,0]3 3[billing,orders,1]0");
    }

    // A record takes 112 bytes, so a segment holds three.
    void oldCommitsAreCompactedAwayAndExpiryWritesATombstone()
    {
        Scene scene({.group = "commit = 'after-record'",
                     .broker = "group.initial.rebalance.delay.ms = 0\noffsets.topic.segment.bytes = 350\n"
                               "offsets.retention.minutes = 1\noffsets.retention.check.interval.ms = 1000"});
        QCOMPARE(commitRecords(scene.produce(4).at(15s)), "2[billing,orders,0]3 3[billing,orders,0]4");
        QCOMPARE(scene.last<event::OffsetsCompacted>(), (event::OffsetsCompacted{PartitionId{9}, 2, 2}));
        QCOMPARE(commitRecords(scene.stop().at(80s)),
                 "2[billing,orders,0]3 3[billing,orders,0]4 4[billing,orders,0]null");
        QCOMPARE(scene.timesOf<event::OffsetsExpired>(), Times{75s});
    }

    void aRefusedCommitNamesItsExceptionAndWritesNothing()
    {
        Scene evicted({.group = "commit = 'after-batch'\nprocessing = '2s'\nmax.poll.interval.ms = 1000"});
        QCOMPARE(evicted.produce(1).at(2s).last<event::CommitRefused>().exception, ClientException::CommitFailed);
        QCOMPARE(commitRecords(evicted), "");

        Scene rejoining({.group = "consumers = 2\ncommit = 'after-batch'\n"
                                  "partition.assignment.strategy = 'cooperative-sticky'"});
        rejoining.at(500ms).crash(2).start(2).at(2s).produce(1).at(3s);
        QCOMPARE(rejoining.last<event::CommitRefused>().exception, ClientException::RebalanceInProgress);
        QCOMPARE(commitRecords(rejoining), "");
    }

    void aRunningGroupChangesItsProtocolAndBack()
    {
        Scene scene = pairOnTwoPartitions();
        const auto protocolAfter = [&scene](const char* second, Millis time) {
            scene.perform(action::Set{Scope::Consumer, "billing-2", {{"group.protocol", second}}}).at(time);
            return scene.world().broker().coordinator(billing).protocol();
        };
        scene.at(1s);
        QCOMPARE(protocolAfter("consumer", 10s), GroupProtocol::Consumer);
        QCOMPARE(scene.group().state, GroupState::Stable);
        QCOMPARE(scene.owners(), "billing-1 billing-2");
        QCOMPARE(protocolAfter("classic", 20s), GroupProtocol::Classic);
        QCOMPARE(scene.group().state, GroupState::Stable);
        QCOMPARE(scene.owners(), "billing-1 billing-2");
    }

    void aGroupThatMixesProtocolsAlwaysSettles()
    {
        const auto property = [](std::int64_t seed) {
            Random dice(seed, "mixed");
            const std::array assignors{"range", "sticky", "cooperative-sticky"};
            Scene scene({.group = std::string("consumers = 3\nstatic = ") + (dice.below(2) == 0 ? "true" : "false")
                                  + "\npartition.assignment.strategy = '" + assignors.at(dice.below(assignors.size()))
                                  + "'",
                         .topic = "partitions = 4",
                         .broker = "group.consumer.session.timeout.ms = 6000\ngroup.initial.rebalance.delay.ms = "
                                   + std::to_string(dice.below(2) * 3000)});
            Millis now{0};
            for (int step = 0; step < 12; ++step) {
                const int ordinal = 1 + dice.below(3);
                const std::string name = consumerName("billing", ordinal);
                const std::array<Action, 3> before{action::Crash{name}, action::Stop{name}, action::Freeze{name, 3s}};
                scene.perform(before.at(dice.below(before.size()))).at(now += 100ms * dice.below(20));
                scene.perform(action::Set{
                    Scope::Consumer, name, {{"group.protocol", dice.below(2) == 0 ? "classic" : "consumer"}}});
                scene.start(ordinal).at(now += 100ms * dice.below(40));
                std::set<TopicPartition> read;
                for (const auto& member : scene.world().broker().coordinator(billing).members()) {
                    const Consumer* reader = runningAs(scene.world(), billing, member);
                    for (const TopicPartition each : reader != nullptr
                                                         ? reader->process->client().fetcher().assignment()
                                                         : std::vector<TopicPartition>()) {
                        require(read.insert(each).second, "two members read one partition");
                    }
                }
            }
            scene.at(now + 30s).start(1).start(2).start(3).at(now + 60s);
            require(scene.group().state == GroupState::Stable && scene.group().members == 3, "it did not settle");
            for (std::int32_t partition = 0; partition < 4; ++partition) {
                require(scene.position(partition) == 0, "a partition has no reader");
            }
        };
        QCOMPARE(firstFailure(200, property), "");
    }

    void aStaticMemberConvertsAStableGroupWithoutARebalance()
    {
        Scene scene({.group = "static = true"});
        scene.at(1s)
            .crash()
            .perform(action::Set{Scope::Group, "billing", {{"group.protocol", "consumer"}}})
            .start()
            .at(20s);
        QCOMPARE(scene.world().broker().coordinator(billing).protocol(), GroupProtocol::Consumer);
        QCOMPARE(scene.group().generation, 1);
        QCOMPARE(scene.position(), 0);
    }

    void commitsAreFencedByMemberAndGenerationButNotByRange()
    {
        GroupCoordinator coordinator(billing, {.initialRebalanceDelay = 0ms}, Random(1, "members"));
        const BrokerContext atStart{0s, [](BrokerEvent&&) { }};
        const MemberId id =
            coordinator.join({.clientId = "a", .sessionTimeout = 6s, .rebalanceTimeout = 9s}, atStart).value();
        coordinator.runTimers(atStart);
        const std::vector<PartitionOffset> offsets{{orders(), Offset{999}}};
        QCOMPARE(coordinator.admit({{billing, id, 1}, offsets}, 0s, false).error, ErrorCode::RebalanceInProgress);
        coordinator.sync({{billing, id, 1}}, atStart);
        QCOMPARE(coordinator.admit({{billing, id, 0}, offsets}, 0s, false).error, ErrorCode::IllegalGeneration);
        QCOMPARE(coordinator.admit({{billing, "stranger", 1}, offsets}, 0s, false).error, ErrorCode::UnknownMemberId);
        QCOMPARE(coordinator.admit({{billing}, offsets}, 0s, false).error, ErrorCode::UnknownMemberId);
        QCOMPARE(coordinator.admit({{billing, id, 1}, offsets}, 0s, false).error, ErrorCode::None);
        QVERIFY(!coordinator.committed(orders()));
        coordinator.store({{billing, id, 1}, offsets}, 0s);
        QCOMPARE(coordinator.committed(orders()), Offset{999});
    }

    void membersVoteOnTheAssignor()
    {
        const auto chosen = [](const std::string& first, const std::string& others, int consumers) {
            Scene scene({.group = "running = false\nconsumers = " + std::to_string(consumers)
                                  + "\npartition.assignment.strategy = '" + others + "'",
                         .topic = "partitions = 4"});
            scene.perform(action::Set{Scope::Consumer, "billing-1", {{"partition.assignment.strategy", first}}});
            for (int ordinal = 1; ordinal <= consumers; ++ordinal) {
                scene.start(ordinal).at(ordinal * 3s);
            }
            const auto& finished = scene.last<event::RebalanceFinished>();
            return std::tuple(finished.assignor, finished.style, scene.group().members);
        };
        using enum Assignor;
        using enum RebalanceStyle;
        QVERIFY(chosen("cooperative-sticky,range", "cooperative-sticky,range", 2)
                == std::tuple(CooperativeSticky, Eager, 2));
        QVERIFY(chosen("range", "cooperative-sticky", 2) == std::tuple(CooperativeSticky, Cooperative, 2));
        QVERIFY(chosen("range,round-robin", "round-robin,range", 3) == std::tuple(RoundRobin, Eager, 3));
        QVERIFY(chosen("round-robin,range", "range,round-robin", 2) == std::tuple(Range, Eager, 2));
        QVERIFY(chosen("range,sticky", "sticky,range", 2) == std::tuple(Sticky, Eager, 2));
        QVERIFY(chosen("range-only", "cooperative-sticky", 2) == std::tuple(Range, Eager, 1));
    }
};

OFFSETLAB_SUITE("group_coordinator", GroupCoordinatorTest)
#include "tst_group_coordinator.moc"
