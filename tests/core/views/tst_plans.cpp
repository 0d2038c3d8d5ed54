#include "core/views/lane.h"
#include "core/views/scene_plan.h"
#include "core/views/tool_plans.h"
#include "core/views/track.h"
#include "core/world/world.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// Six records, of which the group has polled all, processed four and committed none.
Scene fourOfSixProcessed()
{
    Scene scene({.group = "commit = 'by-hand'"});
    scene.produce(6).at(1s).poll().process(4);
    return scene;
}

/// Six records, all processed and committed, and a group that has stopped.
Scene sixReadAndStopped()
{
    Scene scene({.group = "commit = 'after-record'"});
    scene.produce(6).at(10s).stop();
    return scene;
}

} // namespace

/// The views that the stage draws, and the plans behind the dialogs.
class PlansTest : public QObject {
    Q_OBJECT

private slots:
    void aLaneTellsWhatIsAtEachOffset()
    {
        Scene scene({.group = "running = false"});
        scene.produce(2);
        scene.perform(action::Produce{.topic = "orders", .transaction = TransactionEnd::Abort});
        scene.perform(action::Produce{.topic = "orders", .transaction = TransactionEnd::Open});
        scene.perform(action::DeleteRecords{"orders", PartitionId{0}, Offset{1}});
        const auto cell = [&](std::int64_t offset) { return logCellAt(scene.world(), orders(), Offset{offset}); };

        const Lane lane = laneOf(scene.world(), orders());
        QVERIFY(lane.offsets == range(1, 5));
        QCOMPARE(lane.lastStable, Offset{4});
        QVERIFY(!cell(0).record && !cell(0).isGap);
        QVERIFY(cell(1).record && !cell(1).isAborted && !cell(1).isInOpenTransaction);
        QVERIFY(cell(2).isAborted);
        QVERIFY(cell(3).record->isMarker());
        QVERIFY(cell(4).isInOpenTransaction);
        QVERIFY(!cell(5).record);

        const TopicLogs logs = logsOf(scene.world(), TopicId{0});
        QVERIFY(logs.offsets == std::vector{range(1, 5)});
        QCOMPARE(logs.records, 3);
        QVERIFY(logs.awaitsEndOfTransaction);
    }

    void aSegmentGoesWhenItSaysItWill()
    {
        Scene scene({.group = "running = false", .topic = "retention.ms = 10000\nsegment.ms = 2000"});
        scene.produce(2).at(5s).produce(1);
        const LogSegment oldest = logSegmentAt(scene.world(), orders(), Offset{1});
        QVERIFY(oldest.offsets == range(0, 2) && oldest.state == LogSegment::State::Dirty);
        QVERIFY(logSegmentAt(scene.world(), orders(), Offset{2}).state == LogSegment::State::Active);
        QCOMPARE(laneOf(scene.at(oldest.deletedAt - 1ms).world(), orders()).offsets.begin, Offset{0});
        QCOMPARE(laneOf(scene.at(oldest.deletedAt).world(), orders()).offsets.begin, Offset{2});
    }

    void aTracksMarksKeepToTheirWindow()
    {
        const Scene scene = fourOfSixProcessed();
        const TrackMarks marks = trackMarks(scene.world(), billing, orders(), range(3, 99));
        QVERIFY(!marks.committed && !marks.hasExpired && !marks.isStalled);
        QVERIFY(marks.position == Offset{6} && marks.owner == "billing-1");
        QVERIFY(marks.wouldRepeat == RangeSet(range(3, 4)));
        QCOMPARE(marks.fates.size(), 2U);
        QVERIFY(marks.fates[0].offsets == range(3, 4) && marks.fates[0].fate == Fate::Processed);
        QVERIFY(marks.fates[1].offsets == range(4, 6) && marks.fates[1].fate == Fate::Polled);
    }

    void aCommitAheadOfTheWorkPutsItAtRisk()
    {
        Scene scene = fourOfSixProcessed();
        const TrackMarks marks = trackMarks(scene.commit().world(), billing, orders(), range(0, 6));
        QVERIFY(marks.wouldRepeat.empty() && marks.wouldLose == RangeSet(range(4, 6)));
        const RecordFate held = fateOf(scene.world(), billing, orders(), Offset{5});
        QVERIFY(held.fate == Fate::Polled && held.isCommitted && held.isHeld);

        QVERIFY(fateOf(scene.crash().world(), billing, orders(), Offset{5}).fate == Fate::Lost);
        QVERIFY(trackOf(scene.drag(1).world(), billing, orders()).pendingMove == Offset{1});
    }

    void aWindowInsideARunOfRepeatsStillCountsThem()
    {
        Scene scene = sixReadAndStopped();
        QVERIFY(trackOf(scene.reset(Offset{1}).world(), billing, orders()).isReplaying);
        QVERIFY(!trackOf(scene.start().at(30s).world(), billing, orders()).isReplaying);
        const std::vector<FateRun> runs = fates(scene.world(), billing, orders(), range(2, 4));
        QCOMPARE(runs.size(), 1U);
        QVERIFY(runs[0].fate == Fate::Replayed && runs[0].timesProcessed == 2);
    }

    void aNewItemIsOfferedANameThatTheRunNeverUses()
    {
        Scene scene({});
        const auto offer = [&](Scope scope) { return offerToAdd(scene.timeline().scenario(), scene.world(), scope); };
        QStringList names;
        for (int round = 0; round < 4; ++round) {
            const NewItem item = offer(Scope::Topic).suggested;
            names << QString::fromStdString(item.subject.name);
            scene.perform(*additionOf(scene.world(), item));
            QVERIFY(scene.world().has(item.subject));
            scene.perform(*removalOf(item.subject));
            QVERIFY(!scene.world().has(item.subject));
        }
        QCOMPARE(names.join(u' '), "payments shipments orders2 payments2");
        QVERIFY(offer(Scope::Group).suggested.topics == std::vector<std::string>{"orders"});

        scene.perform(*removalOf({Scope::Topic, "orders"}));
        QVERIFY(offer(Scope::Producer).suggested.subject.scope == Scope::Topic);
    }

    void someThingsCannotBeAddedOrRemoved()
    {
        QVERIFY(!additionOf(Scene({}).world(), {{Scope::Group, "reads-nothing"}}));
        QVERIFY(!removalOf({Scope::Broker}));
        Scene scene({.topic = "partitions = 255"});
        scene.perform(*onePartitionMore(scene.world(), TopicId{0}));
        QCOMPARE(scene.world().partitionsOf(TopicId{0}).size(), 256U);
        QVERIFY(!onePartitionMore(scene.world(), TopicId{0}));
    }

    void anOutputTopicGetsAFreeAndLegalName()
    {
        Scene scene({});
        const auto nameFor = [&](const std::string& group) {
            return subjectOf(outputTopicFor(scene.timeline().scenario(), group).front()).name;
        };
        QVERIFY(nameFor("R&D") == "output");
        for (const Action& action : outputTopicFor(scene.timeline().scenario(), "billing")) {
            scene.perform(action);
        }
        QVERIFY(scene.timeline().refusals().empty() && scene.world().findTopic("billing-out"));
        QVERIFY(nameFor("billing") == "billing-out-2");
    }

    void morePartitionsAreAnActionOfTheirOwn()
    {
        QVERIFY(actionFor({{Scope::Topic, "orders"}, {"partitions", std::int64_t{4}}})
                == Action(action::AddPartitions{"orders", 4}));
        QVERIFY(std::holds_alternative<action::Set>(
            actionFor({{Scope::Topic, "orders"}, {"retention.ms", std::int64_t{4}}})));
    }

    void aResetIsPlannedAsItIsCarriedOut()
    {
        using Reset = action::ResetOffsets;
        using enum PlannedReset::Caveat;
        for (const auto& [target, to, caveat] :
             std::initializer_list<std::tuple<Reset::Target, int, PlannedReset::Caveat>>{
                 {Reset::ToEarliest{}, 0, None},
                 {Reset::ToLatest{}, 6, None},
                 {Offset{2}, 2, None},
                 {Offset{99}, 6, KeptWithinLog},
                 {Reset::ShiftBy{-9}, 0, KeptWithinLog},
                 {Millis{0}, 0, None},
                 {Reset::ByDuration{1s}, 6, NothingThatRecent}}) {
            Scene scene = sixReadAndStopped();
            const PlannedReset planned = planReset(scene.world(), {"billing", "orders", {}, target}).value().at(0);
            QCOMPARE(planned.move.to, Offset{to});
            QVERIFY(planned.caveat == caveat);
            QCOMPARE(scene.committed(), 6);
            QVERIFY(scene.reset(target).last<event::BookmarkMoved>().moves.at(0) == planned.move);
        }
    }

    void aGroupIsStoppedBeforeAResetAndStartedAfter()
    {
        Scene scene({.group = "consumers = 2"});
        const action::ResetOffsets reset{"billing", "orders"};
        QVERIFY(planReset(scene.at(5s).stop(1).world(), reset).error().reason == Refusal::Reason::GroupNotEmpty);
        const GroupSwitch running = switchOf(scene.world(), billing);
        QVERIFY(running.start.empty() && running.stop == std::vector<Action>{action::Stop{"billing-2"}});

        QVERIFY(planReset(scene.stop(2).world(), reset).has_value());
        QCOMPARE(switchOf(scene.world(), billing).start.size(), 2U);
    }

    void aDeletionIsPlannedOrRefused()
    {
        const Scene scene = sixReadAndStopped();
        const auto plan = [&](std::int64_t before) {
            return planDeletion(scene.world(), {"orders", PartitionId{0}, Offset{before}});
        };
        QVERIFY(plan(4).deleted == range(0, 4));
        QVERIFY(plan(0).deleted.empty() && std::holds_alternative<event::Expired>(plan(0).event.body));
        QVERIFY(plan(7).deleted.empty() && std::holds_alternative<event::Refused>(plan(7).event.body));
    }

    void aRecordLandsWhereItsPlanSays()
    {
        Scene scene({.topic = "partitions = 4"});
        // Kafka's own test gives -790332482 for this key.
        const KeySum sum = sumFor(scene.world(), TopicId{0}, "foobar", KeyHash::Murmur2);
        QVERIFY(sum.hash == 1357151166 && sum.partitions == 4 && sum.partition == PartitionId{2});
        for (const action::Produce& produce :
             {action::Produce{.topic = "orders", .key = "foobar"}, action::Produce{.topic = "orders"}}) {
            const PartitionOffset place = planSend(scene.world(), produce).value().value();
            const auto& produced = scene.perform(produce).last<event::Produced>();
            QVERIFY(place == (PartitionOffset{produced.partition, produced.offsets.begin}));
        }
        scene.perform(action::CrashBroker{BrokerId{1}});
        QVERIFY(!planSend(scene.world(), {.topic = "orders"}).value());
        const Scene compacted({.topic = "cleanup.policy = 'compact'"});
        QVERIFY(planSend(compacted.world(), {.topic = "orders"}).error().reason == Refusal::Reason::NeedsKey);
    }
};

OFFSETLAB_SUITE("plans", PlansTest)
#include "tst_plans.moc"
