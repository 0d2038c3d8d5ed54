#include "tests/benchmarks/scenes.h"

#include <deque>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

std::int64_t deliveriesIn(const World& world)
{
    std::int64_t deliveries = 0;
    for (const GroupId group : world.groupIds()) {
        deliveries += groupStatus(world, group).outcome.processed;
    }
    return deliveries;
}

void playHeadless(benchmark::State& state, const Scenario& scenario, Millis duration)
{
    std::int64_t deliveries = 0;
    while (state.KeepRunning()) {
        Timeline timeline(scenario, Timeline::Keep::Nothing);
        timeline.advanceTo(duration);
        deliveries += deliveriesIn(timeline.world());
    }
    state.counters["deliveries"] = {static_cast<double>(deliveries), benchmark::Counter::kIsRate};
}

void headlessLarge(benchmark::State& state)
{
    playHeadless(state, largeScene(), 15min);
}

/// The same records through 64 queues to 8 readers, with no Kafka in between.
void bareLoop(benchmark::State& state)
{
    constexpr std::int64_t records = std::int64_t{2000} * 15 * 60;
    constexpr std::size_t retained = std::size_t{2000} * 10 * 60 / 64;
    const Payload key("c-1");
    while (state.KeepRunning()) {
        std::vector<std::deque<Record>> logs(64);
        for (std::int64_t index = 0; index < records; ++index) {
            std::deque<Record>& log = logs[indexOf(index % 64)];
            log.push_back({.offset = Offset{index / 64}, .key = key, .value = key, .size = 100});
            for (int group = 0; group < 8; ++group) {
                Record delivered = log.back();
                benchmark::DoNotOptimize(delivered);
            }
            if (log.size() > retained) {
                log.pop_front();
            }
        }
    }
    state.counters["deliveries"] = {8 * records, benchmark::Counter::kIsIterationInvariantRate};
}

void aWeekOfClass(benchmark::State& state)
{
    playHeadless(state, classScene(), std::chrono::weeks{1});
}

/// The large scene's groups, on other amounts of work.
void scaling(benchmark::State& state, Millis duration, double rate, std::int64_t partitions)
{
    Scenario scenario = largeScene();
    scenario.producers.front().settings.rate = rate;
    scenario.topics.front().settings.partitions = partitions;
    playHeadless(state, scenario, duration);
}

void seekInAnHour(benchmark::State& state, Scenario (*scene)())
{
    Timeline timeline(scene());
    timeline.advanceTo(1h);
    Random dice(1, "seeks");
    std::vector<double> millis;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        timeline.seek(Millis{dice.below(Millis(1h).count() + 1)});
        millis.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    reportSpread(state, millis);
}

/// For figures that come from one long run, which a busy neighbour can spoil.
void repeated(benchmark::internal::Benchmark* measurement)
{
    measurement->Repetitions(5)->DisplayAggregatesOnly()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK(headlessLarge)->Apply(repeated);
BENCHMARK(bareLoop)->Apply(repeated);
BENCHMARK(aWeekOfClass)->Apply(repeated);
BENCHMARK_CAPTURE(scaling, base, 2min, 200, 8)->Apply(repeated);
BENCHMARK_CAPTURE(scaling, tenTimesTheDuration, 20min, 200, 8)->Apply(repeated);
BENCHMARK_CAPTURE(scaling, tenTimesTheRate, 2min, 2000, 8)->Apply(repeated);
BENCHMARK_CAPTURE(scaling, tenTimesThePartitions, 2min, 200, 80)->Apply(repeated);
BENCHMARK_CAPTURE(seekInAnHour, class, classScene)->Iterations(2000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(seekInAnHour, large, largeScene)->Iterations(30)->Unit(benchmark::kMillisecond);

BENCHMARK_MAIN();
