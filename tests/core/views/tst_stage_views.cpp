#include "core/views/lag_band.h"
#include "core/views/receipts.h"
#include "core/views/topic_map.h"
#include "core/views/trips.h"
#include "core/views/view_choice.h"
#include "tests/core/support/printing.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

/// What the three views of the stage are told.
class StageViewsTest : public QObject {
    Q_OBJECT

    static std::vector<Receipt::Kind> receiptsOf(const Scene& scene, std::int64_t offset)
    {
        const std::vector<ReceiptSlot> all = receiptSlots(scene.world(), scene.timeline().history(), billing, orders(),
                                                          RangeSet(range(offset, offset + 1)));
        std::vector<Receipt::Kind> kinds;
        std::ranges::transform(all.at(0).receipts, std::back_inserter(kinds), &Receipt::kind);
        return kinds;
    }

private slots:
    void theSizeOfASceneChoosesItsView()
    {
        const auto viewOf = [](const SceneText& text) { return viewFor(Scene(text).world(), StageView::BySize); };
        QCOMPARE(viewOf({}), StageView::CloseUp);
        QCOMPARE(viewOf({.group = "consumers = 2"}), StageView::Logs);
        QCOMPARE(viewOf({.topic = "partitions = 13"}), StageView::Logs);
        QCOMPARE(viewOf({.topic = "partitions = 14"}), StageView::Map);
        QCOMPARE(viewFor(Scene({}).world(), StageView::Map), StageView::Map);
    }

    void aWireBreaksAtTheCrashAndComesLooseWhenTheBrokerNotices()
    {
        Scene scene({});
        const auto wire = [&scene] { return wireOf(scene.world(), billing, orders()); };
        scene.at(1s);
        QVERIFY((wire() == Wire{Wire::State::Live, ConsumerId{0}}));
        scene.crash().at(6s);
        QVERIFY((wire() == Wire{Wire::State::Broken, ConsumerId{0}}));
        scene.at(8s);
        QVERIFY(wire() == Wire{});
    }

    void aDuplicateIsASecondReceiptAndALossIsNone()
    {
        using enum Receipt::Kind;
        Scene scene({.group = "commit = 'by-hand'"});
        scene.produce(3).at(1s).poll().process(1).crash().at(9s).start().at(10s);
        scene.poll().process(2).commit().crash();
        QVERIFY((receiptsOf(scene, 0) == std::vector{Done, Again}));
        QVERIFY(receiptsOf(scene, 1) == std::vector{Done});
        QVERIFY(receiptsOf(scene, 2).empty());
        QCOMPARE(latestMishap(scene.world(), billing, Mishap::Repeat).value().offset, Offset{0});
        QCOMPARE(latestMishap(scene.world(), billing, Mishap::Loss).value().offset, Offset{2});
    }

    void anIdempotentHandlerLeavesNoSecondEffect()
    {
        Scene scene({.group = "commit = 'by-hand'\nidempotent = true"});
        scene.produce(1).at(1s).poll().process(1).crash().at(9s).start().at(10s).poll().process(1);
        QVERIFY((receiptsOf(scene, 0) == std::vector{Receipt::Kind::Done, Receipt::Kind::Ignored}));
    }

    void eachStepOfTheLoopIsATrip()
    {
        Scene scene({.group = "commit = 'by-hand'"});
        TripWatcher watcher;
        const auto onlyTrip = [&watcher](const Scene& now) {
            const std::vector<Trip> trips = watcher.look(now.world(), now.timeline().history());
            return trips.size() == 1 ? std::optional(std::pair(trips[0].kind, trips[0].offsets.begin)) : std::nullopt;
        };
        QVERIFY(!onlyTrip(scene.produce(3).at(1s)));
        QVERIFY(onlyTrip(scene.poll()) == std::pair(Trip::Kind::Poll, Offset{0}));
        QVERIFY(onlyTrip(scene.process(1)) == std::pair(Trip::Kind::Process, Offset{0}));
        QVERIFY(onlyTrip(scene.commit()) == std::pair(Trip::Kind::Commit, Offset{3}));
    }

    void theMapMarksHotPartitionsStallsAndDanger()
    {
        Scene scene({.group = "commit = 'after-batch'\nconsumers = 2", .topic = "partitions = 4\nretention.ms = '8s'"});
        const auto cell = [&scene](std::size_t partition) {
            return mapOf(scene.world(), TopicId{0}, {billing}).rows.at(0).cells.at(partition);
        };
        scene.produce(2, 0).produce(2, 1).produce(2, 2).produce(2, 3).at(2s).crash(2).produce(40, 3).at(3s);
        QVERIFY((mapOf(scene.world(), TopicId{0}, {billing}).isHot == std::vector{false, false, false, true}));
        QVERIFY(!cell(0).isStalled && cell(3).isStalled);
        QCOMPARE(cell(3).lag, 40);
        scene.stop(1).at(9s);
        QVERIFY(!cell(0).isInDanger && cell(3).isInDanger);
    }

    void theBandHoldsTheLinesThatAreAlike()
    {
        std::vector<std::vector<LagPoint>> lines;
        for (const std::int64_t lag : {100, 104, 900, 98, 101, 103}) {
            lines.push_back({{0s, lag}, {60s, lag}});
        }
        const LagBand band = bandOf(lines, {5});
        QVERIFY((band.members == std::set<std::size_t>{0, 1, 3, 4}));
        QCOMPARE(band.outline.back().least, 98);
        QCOMPARE(band.outline.back().most, 104);
        lines.resize(LagBand::mostUnfolded);
        QVERIFY(bandOf(lines, {}).members.empty());
    }
};

OFFSETLAB_SUITE("stage_views", StageViewsTest)
#include "tst_stage_views.moc"
