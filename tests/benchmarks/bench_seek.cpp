#include "core/scenario/scenario_writer.h"
#include "tests/core/support/scene.h"

#include <benchmark/benchmark.h>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

constexpr Millis hour = 1h;

Timeline anHourOfTheOpeningScene()
{
    Timeline timeline(scenarioFrom(projectFile("resources/scenarios/online-shop.toml")));
    timeline.advanceTo(hour);
    return timeline;
}

/// The library reports the mean, but it is the worst case that a person notices.
void measure(benchmark::State& state, const std::function<void()>& work)
{
    std::chrono::duration<double, std::milli> worst{};
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        work();
        worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - start);
    }
    state.counters["worst_ms"] = worst.count();
}

void seekAnywhereInAnHour(benchmark::State& state)
{
    Timeline timeline = anHourOfTheOpeningScene();
    Random dice(1, "seeks");
    measure(state, [&] { timeline.seek(Millis{dice.below(hour.count() + 1)}); });
    state.counters["checkpoint_MB"] = static_cast<double>(timeline.checkpoints().bytes()) / 1e6;
}

/// There are no checkpoints yet, so this plays the whole hour.
void openAFileSavedAtAnHour(benchmark::State& state)
{
    const std::string text = writeScenario(anHourOfTheOpeningScene().snapshot());
    measure(state, [&text] {
        Timeline timeline(scenarioFrom(text));
        timeline.seek(hour);
        benchmark::DoNotOptimize(timeline);
    });
}

} // namespace

BENCHMARK(seekAnywhereInAnHour)->Iterations(2000)->Unit(benchmark::kMillisecond);
BENCHMARK(openAFileSavedAtAnHour)->Iterations(20)->Unit(benchmark::kMillisecond);

BENCHMARK_MAIN();
