#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

using Times = std::vector<Millis>;

Scene committing(const std::string& mode, const std::string& more = {})
{
    return Scene({.group = "commit = '" + mode + "'\n" + more});
}

/// The commit is 2, the log holds 6 to 9, and the consumer has just started again.
Scene overtaken(const std::string& policy)
{
    Scene scene({.group = "running = false\ncommit = 'after-batch'",
                 .topic = "retention.bytes = 300\nsegment.bytes = 300",
                 .reset = policy});
    scene.reset(Offset{0}).start().produce(2).at(500ms).stop().produce(7).at(2s).start();
    return scene;
}

/// A rebalance gives up on billing-1 at 600 ms, before a heartbeat can tell it. The group is then empty.
Scene droppedUnawares(const std::string& settings)
{
    Scene scene({.group = "max.poll.interval.ms = 500\n" + settings});
    return scene.at(100ms).perform(action::AddConsumer{"billing"}).stop(2).at(600ms);
}

} // namespace

class PollLoopTest : public QObject {
    Q_OBJECT

private slots:
    void aCrashMidBatchCostsWhatTheCommitModeRisks_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<int>("committedAtCrash");
        QTest::addColumn<int>("committedAtEnd");
        QTest::addColumn<QString>("marks");
        QTest::newRow("auto") << "auto" << -1 << 6 << "DDDppp";
        QTest::newRow("before") << "before-processing" << 6 << 6 << "pppLLL";
        QTest::newRow("after batch") << "after-batch" << -1 << 6 << "DDDppp";
        QTest::newRow("after record") << "after-record" << 3 << 6 << "pppppp";
        QTest::newRow("never") << "never" << -1 << -1 << "DDDppp";
    }

    void aCrashMidBatchCostsWhatTheCommitModeRisks()
    {
        QFETCH(QString, mode);
        QFETCH(int, committedAtCrash);
        QFETCH(int, committedAtEnd);
        QFETCH(QString, marks);
        Scene scene = committing(mode.toStdString());
        QCOMPARE(scene.produce(6).at(350ms).position(), 6);
        QCOMPARE(scene.fateMarks(), "ppphhh");
        QCOMPARE(scene.crash().position(), -1);
        QCOMPARE(scene.committed(), committedAtCrash);
        QCOMPARE(scene.start().at(20s).committed(), committedAtEnd);
        QCOMPARE(scene.fateMarks(), marks);
    }

    void aRecordCountsOnlyWhenItsTimeIsUp()
    {
        Scene scene = committing("after-record");
        QCOMPARE(scene.produce(1).at(99ms).outcome().processed, 0);
        QCOMPARE(scene.at(100ms).outcome().processed, 1);
    }

    void autoCommitNeedsAPoll()
    {
        Scene idle = committing("auto");
        QCOMPARE(idle.produce(2).at(4999ms).committed(), -1);
        QCOMPARE(idle.at(5s).committed(), 2);

        Scene busy = committing("auto", "processing = '4s'\nmax.poll.records = 2");
        QCOMPARE(busy.produce(5).at(7999ms).committed(), -1);
        QCOMPARE(busy.at(8s).committed(), 2);
        QCOMPARE(busy.position(), 4);
    }

    void autoCommitComesBeforeARebalance()
    {
        Scene scene = committing("auto");
        scene.produce(3).at(500ms).perform(action::AddConsumer{"billing"}).at(1s);
        QCOMPARE(scene.last<event::Committed>().trigger, event::Committed::Trigger::Rebalance);
        QCOMPARE(scene.committed(), 3);
        QCOMPARE(scene.at(10s).outcome(), (Outcome{.processed = 3, .effects = 3}));
    }

    void closingCommitsPositionsOnlyUnderAutoCommit()
    {
        QCOMPARE(committing("auto").produce(4).at(250ms).stop().fateMarks(), "ppLL");
        QCOMPARE(committing("after-batch").produce(4).at(250ms).stop().committed(), -1);
    }

    void aSlowHandlerLeavesTheGroupAndItsCommitIsRefused()
    {
        Scene scene = committing("after-batch", "processing = '2s'\nmax.poll.interval.ms = 3000");
        QCOMPARE(scene.produce(2).at(3s).consumer().activity, ConsumerStatus::Activity::Evicted);
        QCOMPARE(scene.group().state, GroupState::Empty);
        QCOMPARE(scene.at(4s).timesOf<event::CommitRefused>(), Times{4s});
        QCOMPARE(scene.at(6s).fateMarks(), "Dp");
    }

    void aRefusedAutoCommitMakesAWaitingPollRejoin()
    {
        Scene scene = droppedUnawares("auto.commit.interval.ms = 700");
        QCOMPARE(scene.group().state, GroupState::Empty);
        QCOMPARE(scene.at(700ms).owners(), "billing-1");
    }

    void aMoveWhoseCommitIsRefusedIsMadeAfterTheRejoin()
    {
        Scene scene({.group = "max.poll.interval.ms = 500\ncommit = 'by-hand'"});
        scene.produce(3).at(100ms).perform(action::AddConsumer{"billing"}).at(600ms).crash(2).drag(2).at(3s);
        QCOMPARE(scene.timesOf<event::CommitRefused>(), Times{600ms});
        QCOMPARE(scene.timesOf<event::BookmarkMoved>(), Times{1100ms});
        QCOMPARE(scene.committed(), 2);
    }

    void onePartitionIsDrainedBeforeTheNext()
    {
        Scene scene({.group = "commit = 'by-hand'\nmax.poll.records = 2", .topic = "partitions = 2"});
        scene.produce(3, 0).produce(3, 1).poll();
        QCOMPARE(std::pair(scene.position(0), scene.position(1)), (std::pair<std::int64_t, std::int64_t>(2, 0)));
        scene.poll();
        QCOMPARE(std::pair(scene.position(0), scene.position(1)), (std::pair<std::int64_t, std::int64_t>(3, 1)));
    }

    void byHandEachStepMovesOneThing()
    {
        Scene scene = committing("by-hand", "max.poll.records = 2");
        QCOMPARE(scene.produce(5).at(10min).position(), 0);
        QCOMPARE(scene.poll().fateMarks(), "hh...");
        QCOMPARE(scene.poll().process(1).fateMarks(), "phhh.");
        QCOMPARE(scene.at(20min).committed(), -1);
        QCOMPARE(scene.commit().committed(), 4);
        QCOMPARE(scene.process(9).fateMarks(), "pppp.");
        QCOMPARE(scene.timesOf<event::RebalanceFinished>(), Times{0s});
    }

    void byHandARebalanceTakesBackWhatIsHeld()
    {
        Scene scene = committing("by-hand");
        scene.produce(3).poll().process(1).perform(action::AddConsumer{"billing"}).at(2s);
        QCOMPARE(scene.consumer().held, 0);
        QCOMPARE(scene.poll().process(3).fateMarks(), "Dpp");
    }

    void withNoCommitThePolicyDecides()
    {
        const auto started = [](const std::string& policy) {
            Scene scene({.group = "running = false", .reset = policy});
            return scene.produce(3).start().produce(1).at(1s);
        };
        QCOMPARE(started("earliest").fateMarks(), "pppp");
        QCOMPARE(started("latest").fateMarks(), "bbbp");
        QCOMPARE(started("latest").outcome(), (Outcome{.processed = 1, .effects = 1}));

        const Scene none = started("none");
        QCOMPARE(none.last<event::Failed>().failure.exception, ClientException::NoOffsetForPartition);
        QCOMPARE(none.world().consumer(ConsumerId{0}).exit, Consumer::Exit::Failed);
        QCOMPARE(none.group().state, GroupState::Empty);
    }

    void aResetCommitsNothingSoACrashResetsAgain()
    {
        Scene scene({.reset = "latest"});
        QCOMPARE(scene.at(1s).crash().produce(2).start().at(10s).fateMarks(), "LL");
        QCOMPARE(scene.last<event::PositionReset>().passedOver, 2);
    }

    void whenOvertakenThePolicyDecides()
    {
        QCOMPARE(overtaken("earliest").at(5s).fateMarks(), "ppXXXXppp");
        QCOMPARE(overtaken("earliest").last<event::Expired>().unread.at(0).offsets, RangeSet(range(2, 6)));
        QCOMPARE(overtaken("latest").at(5s).fateMarks(), "ppXXXXLLL");
        QCOMPARE(overtaken("latest").outcome(), (Outcome{.processed = 2, .lost = 7, .effects = 2}));

        const Scene none = overtaken("none");
        QCOMPARE(none.last<event::Failed>().failure.exception, ClientException::OffsetOutOfRange);
        QCOMPARE(none.committed(), 2);
        QCOMPARE(none.group().lag, 7);
    }

    void retentionCannotTakeWhatIsAlreadyFetched()
    {
        Scene scene({.group = "processing = '1s'\nmax.poll.records = 1", .topic = "retention.ms = 0"});
        QCOMPARE(scene.produce(200).at(2s).world().broker().log(orders()).offsets(), range(200, 200));
        QCOMPARE(scene.outcome().lost, 0);
        QCOMPARE(scene.at(300s).outcome(), (Outcome{.processed = 200, .effects = 200}));
    }
};

OFFSETLAB_SUITE("poll_loop", PollLoopTest)
#include "tst_poll_loop.moc"
