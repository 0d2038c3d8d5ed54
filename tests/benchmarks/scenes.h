#pragma once

#include "tests/core/support/scene.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

namespace offsetlab {

inline Scenario classScene()
{
    return test::scenarioFrom(test::projectFile("resources/scenarios/online-shop.toml"));
}

inline Scenario largeScene()
{
    return test::scenarioFrom(test::projectFile("resources/scenarios/large.toml"));
}

/// The library reports the mean, but it is the slow ones that a person notices.
inline void reportSpread(benchmark::State& state, std::vector<double> millis)
{
    std::ranges::sort(millis);
    state.counters["median_ms"] = millis.at(millis.size() / 2);
    state.counters["p99_ms"] = millis.at(millis.size() * 99 / 100);
    state.counters["worst_ms"] = millis.back();
}

} // namespace offsetlab
