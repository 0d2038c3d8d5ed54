#include "core/views/broker_load.h"
#include "core/views/outlook.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// A group that commits each record, behind a producer of `rate` records a second.
Scene chasing(const std::string& rate, const std::string& group, const std::string& topic = {})
{
    return Scene({.group = "commit = 'after-record'\nmax.poll.records = 1\nmax.partition.fetch.bytes = 0\n" + group,
                  .topic = topic,
                  .rest = "[[producer]]\nname = 'shop'\nrate = " + rate});
}

Outlook outlookOf(const Scene& scene)
{
    return outlooks(scene.world()).finish().at(billing);
}

action::Produce inTransaction(std::int64_t count, TransactionEnd end)
{
    return {.topic = "orders", .count = count, .transaction = end};
}

} // namespace

/// How far behind a group is, what of that is real, and where it is heading.
class LagTest : public QObject {
    Q_OBJECT

private slots:
    void eachMeasureCountsFromItsOwnPlace()
    {
        Scene scene({.group = "commit = 'by-hand'\nmax.poll.records = 3"});
        const auto behind = [&scene](LagMeasure measure) { return lag(scene.world(), billing, orders(), measure); };
        scene.produce(3).at(2s).produce(7).poll();
        QVERIFY(!behind(LagMeasure::Commit) && !behind(LagMeasure::Seconds));
        scene.commit().poll().at(7500ms);
        QCOMPARE(behind(LagMeasure::Commit), 7);
        QCOMPARE(behind(LagMeasure::Position), 4);
        QCOMPARE(behind(LagMeasure::Seconds), 5);
        scene.crash();
        QCOMPARE(behind(LagMeasure::Position), 7);
    }

    void aTrailingMarkerIsLagButNoTime()
    {
        Scene scene({.group = "commit = 'after-record'"});
        scene.perform(inTransaction(2, TransactionEnd::Commit)).at(9s);
        QCOMPARE(lag(scene.world(), billing, orders()), 1);
        QCOMPARE(lag(scene.world(), billing, orders(), LagMeasure::Position), 0);
        QCOMPARE(lag(scene.world(), billing, orders(), LagMeasure::Seconds), 0);
        QCOMPARE(scene.last<event::Committed>().stuck,
                 (StuckLag{orders(), StuckLag::Cause::Marker, Offset{2}, Offset{3}}));
        QCOMPARE(scene.fateMarks(), "pp-");
    }

    void hollowLagNamesWhatCannotBeRead()
    {
        Scene scene({.group = "running = false\nisolation.level = 'read_committed'"});
        scene.reset(Offset{0}).produce(5).perform(action::DeleteRecords{"orders", std::nullopt, Offset{4}});
        scene.perform(inTransaction(3, TransactionEnd::Abort))
            .perform(inTransaction(1, TransactionEnd::Open))
            .produce(1);
        QCOMPARE(scene.group().lag, 11);
        QCOMPARE(hollowLag(scene.world(), billing),
                 (HollowLag{.deleted = 4, .markers = 1, .aborted = 3, .behindOpenTransaction = 2}));
        scene.perform(action::Set{Scope::Group, "billing", {{"isolation.level", "read_uncommitted"}}});
        QCOMPARE(hollowLag(scene.world(), billing), (HollowLag{.deleted = 4, .markers = 1}));
    }

    void whatAwaitsAReplayIsNotDone()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        QCOMPARE(uncommittedLag(scene.produce(6).poll().process(6).drag(1).world(), billing), 0);
        QCOMPARE(uncommittedLag(scene.poll().process(2).world(), billing), 2);
    }

    void gapsAreHollowToo()
    {
        Scene scene({.group = "running = false", .topic = "cleanup.policy = 'compact'\nsegment.bytes = 300"});
        scene.reset(Offset{0}).perform(action::Produce{.topic = "orders", .count = 4, .key = "a"}).at(15s);
        QCOMPARE(hollowLag(scene.world(), billing), HollowLag{.gaps = 2});
    }

    void aGroupCatchesUpWhenForetold()
    {
        Scene scene = chasing("1", "processing = '500ms'");
        QCOMPARE(outlookOf(scene.at(5s)).kind, Outlook::Kind::KeepingUp);
        const Outlook outlook = outlookOf(scene.produce(30));
        QCOMPARE(outlook.kind, Outlook::Kind::CatchingUp);
        QVERIFY(!outlook.isEstimate);
        QCOMPARE_GT(scene.at(*outlook.at - 1s).group().lag, 2);
        QCOMPARE_LE(scene.at(*outlook.at).group().lag, 2);
    }

    void aGroupIsNotLevelWhileRecordsWaitForACrashedConsumer()
    {
        Scene scene({.group = "consumers = 2", .topic = "partitions = 2"});
        const Outlook outlook = outlookOf(scene.at(5s).crash(2).produce(1, 1));
        QCOMPARE(outlook.kind, Outlook::Kind::CatchingUp);
        QCOMPARE(scene.at(*outlook.at - 1s).outcome().processed, 0);
        QCOMPARE(scene.at(*outlook.at + 1s).outcome().processed, 1);
    }

    void aDistantCatchUpFollowsFromTheTrend()
    {
        Scene scene = chasing("1", "processing = '500ms'");
        const Outlook outlook = outlookOf(scene.produce(1000));
        QVERIFY(outlook.kind == Outlook::Kind::CatchingUp && outlook.isEstimate);
        QCOMPARE_LE(abs(*outlook.at - 1000s), 10s);
    }

    void retentionOvertakesWhenForetold()
    {
        Scene scene = chasing("2", "processing = '1s'", "retention.ms = '20s'\nsegment.ms = '5s'");
        const Outlook outlook = outlookOf(scene.at(5s));
        QVERIFY(outlook.kind == Outlook::Kind::FallingBehind && !outlook.isEstimate);
        QCOMPARE(scene.at(*outlook.at - 1ms).outcome().lost, 0);
        QCOMPARE_GT(scene.at(*outlook.at).outcome().lost, 0);
    }

    // At half the producer's pace, what it reads is half as old as the run.
    void aDistantOvertakingFollowsFromTheTrend()
    {
        const Outlook outlook = outlookOf(chasing("2", "processing = '1s'", "retention.ms = '1h'"));
        QVERIFY(outlook.kind == Outlook::Kind::FallingBehind && outlook.isEstimate);
        QCOMPARE_LE(std::abs(outlook.perSecond - 1), 0.02);
        QCOMPARE_LE(abs(*outlook.at - 2h), 2min);
    }

    void aGroupMayAlsoBeLevelStuckOrUnattended()
    {
        QCOMPARE(outlookOf(chasing("1", "processing = '1s'").produce(20)).kind, Outlook::Kind::Level);
        QCOMPARE(outlookOf(chasing("1", "running = false")).kind, Outlook::Kind::Unattended);
        Scene poisoned = chasing("1", "on_error = 'retry'");
        QCOMPARE(outlookOf(poisoned.perform(action::Produce{.topic = "orders", .poison = true})).kind,
                 Outlook::Kind::Stuck);
    }

    void eachBrokerCarriesItsOwnPartitions()
    {
        Scene scene({.topic = "partitions = 3", .broker = "count = 2\ngroup.initial.rebalance.delay.ms = 0"});
        scene.produce(1, 0).produce(2, 1).produce(4, 2).at(1s).drag(0).at(2s);
        const std::vector<BrokerLoad> loads = brokerLoads(scene.world());
        QCOMPARE(loads.size(), 2U);
        QCOMPARE(loads[0].partitions, (std::vector{orders(0), orders(2)}));
        QCOMPARE((std::array{loads[0].bytesStored, loads[0].bytesIn, loads[0].bytesOut}),
                 (std::array<std::int64_t, 3>{500, 500, 600}));
        QCOMPARE(loads[1].bytesOut, 200);
        // billing maps to partition 9 of __consumer_offsets.
        QCOMPARE(scene.world().broker().coordinatorOf(billing), BrokerId{2});
    }
};

OFFSETLAB_SUITE("lag", LagTest)
#include "tst_lag.moc"
