#include "tests/core/support/random_scenario.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

void requireTrueView(const LagSeries& series, const std::vector<std::int64_t>& truth, Millis from, Millis to,
                     std::size_t limit)
{
    const std::vector<LagPoint> points = series.view(from, to, limit);
    require(points.size() <= limit, "the view has too many points");
    require(std::ranges::adjacent_find(points, std::greater_equal{}, &LagPoint::at) == points.end(),
            "the points are out of order");
    for (const LagPoint point : points) {
        require(point.at <= to && truth.at(static_cast<std::size_t>(point.at.count())) == point.lag,
                "a point is not a value that the lag had");
    }
}

/// Returns how many points it compared.
std::int64_t requireTrueLag(const Scenario& scenario)
{
    Timeline timeline(scenario);
    timeline.advanceTo(scenario.run.duration);
    const History& history = timeline.history();
    Timeline witness(scenario, Timeline::Keep::Nothing);
    std::map<Millis, GroupStatus> truth;
    for (Millis time = 0s; time <= scenario.run.duration; time += scenario.run.tick) {
        witness.advanceTo(time);
        const GroupStatus& status = truth[time] = groupStatus(witness.world(), GroupId{0});
        require(history.lag(GroupId{0}).at(time) == status.lag, "the group's lag differs");
        for (const PartitionStatus& row : status.partitions) {
            require(history.lag(GroupId{0}, row.partition).at(time) == row.lag, "a partition's lag differs");
        }
    }
    const std::vector<LagPoint> points = history.lag(GroupId{0}).view(0s, timeline.now(), 100);
    for (const LagPoint point : points) {
        require(truth.at(point.at).lag == point.lag, "a point is not a value that the lag had");
    }
    return std::ssize(points);
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void theRecordedLagIsTheWorldsLagAtEveryTick()
    {
        std::int64_t points = 0;
        QCOMPARE(firstFailure(40, [&](std::int64_t seed) { points += requireTrueLag(randomScenario(seed)); }), "");
        QVERIFY(points > 1000);
    }

    void aLongSeriesStaysTrueAndBoundedAndKeepsItsPeak()
    {
        const auto property = [](std::int64_t seed) {
            Random dice(seed, "lag");
            LagSeries series;
            std::vector<std::int64_t> truth;
            std::int64_t lag = 0;
            for (Millis now = 0ms; now < 30s; ++now) {
                lag += dice.below(3) == 0 ? dice.below(11) - 5 : 0;
                truth.push_back(lag);
                series.record(now, now - 1ms, lag);
                require(series.size() <= 4000, "the series outgrew its cap");
            }
            for (std::size_t limit = 0; limit < 320; limit += 1 + limit / 10) {
                requireTrueView(series, truth, Millis{dice.below(29'000)}, 29'999ms, limit);
                requireTrueView(series, truth, 29s, 29'500ms, limit);
            }
            const std::vector<LagPoint> all = series.view(0s, 29'999ms, 300);
            require(std::ranges::max(all, {}, &LagPoint::lag).lag == std::ranges::max(truth), "the peak is gone");
            require(all.back() == LagPoint{29'999ms, lag}, "the view does not end at the present");
        };
        QCOMPARE(firstFailure(15, property), "");
    }

    void packedPointsComeBackAsTheyWere()
    {
        using Limits = std::numeric_limits<std::int64_t>;
        LagPoints points;
        std::vector<LagPoint> plain;
        for (const std::int64_t lag : std::initializer_list<std::int64_t>{0, 63, 127, 63, -2, 8190, Limits::max(),
                                                                          Limits::min(), Limits::max(), 1, 0}) {
            points.append({never, 5});
            points.replaceBack(plain.emplace_back(LagPoint{Millis{std::ssize(plain) << 4 * plain.size()}, lag}));
            QCOMPARE(points.unpacked(), plain);
            QCOMPARE(points.size(), plain.size());
        }
        points.clear();
        QVERIFY(points.empty());
        points.append({1s, 2});
        points.append({2s, 3});
        QCOMPARE(points.unpacked(), (std::vector<LagPoint>{{1s, 2}, {2s, 3}}));
    }

    void aLagThatHeldIsDrawnFlatUntilItChanges()
    {
        LagSeries series;
        series.record(1s, 900ms, 3);
        series.record(5s, 4900ms, 8);
        QCOMPARE(series.view(0s, 6s, 300), (std::vector<LagPoint>{{1s, 3}, {4900ms, 3}, {5s, 8}, {6s, 8}}));
        QVERIFY(series.view(0s, 999ms, 300).empty());
        QVERIFY(!series.at(999ms));
    }

    void aTimelineThatKeepsNothingHasEmptySeries()
    {
        const Timeline timeline(scenarioFrom(SceneText{}.toml()), Timeline::Keep::Nothing);
        QCOMPARE(timeline.history().lag(billing).size(), 0U);
        QCOMPARE(timeline.history().lag(billing, orders()).size(), 0U);
    }

    void routineEventsCannotPushOutACrash()
    {
        Scene scene({.group = "processing = 0"});
        const History& history = scene.crash().start().at(10s).produce(5000).timeline().history();
        const EventLog& routine = history.events(Importance::Routine);
        QCOMPARE(routine.nextNumber() - routine.firstNumber(), 1000);
        QCOMPARE(std::get<event::Processed>(routine.at(routine.nextNumber() - 1).body).offset, Offset{4999});
        QVERIFY(std::holds_alternative<event::Crashed>(history.events(Importance::Milestone).at(1).body));
    }

    void theNextEventIsFoundWithoutMovingTheClock()
    {
        Scene scene(
            {.group = "processing = 250", .rest = "[[action]]\nat = '9s'\ndo = 'crash'\nconsumer = 'billing-1'"});
        const Timeline& timeline = scene.produce(1).timeline();
        QCOMPARE(timeline.nextEventTime(Importance::Routine).finish(), 300ms);
        QCOMPARE(timeline.nextEventTime(Importance::Notable).finish(), 5s);
        QCOMPARE(timeline.nextEventTime(Importance::Milestone).finish(), 9s);
        QCOMPARE(timeline.now(), 0s);
        QCOMPARE(scene.outcome().processed, 0);
    }

    void aQuietSceneHasNoNextEvent()
    {
        QVERIFY(!Scene({}).at(6s).timeline().nextEventTime(Importance::Routine).finish());
    }
};

OFFSETLAB_SUITE("history", HistoryTest)
#include "tst_history.moc"
