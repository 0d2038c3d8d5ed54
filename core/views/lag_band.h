#pragma once

#include "core/views/lag_points.h"

#include <set>
#include <vector>

namespace offsetlab {

/// Of a chart's many lines, those that are so alike that one band can stand for them.
struct LagBand {
    /// So few lines can each be told apart.
    static constexpr std::size_t mostUnfolded = 4;

    struct Point {
        Millis at{};
        std::int64_t least = 0;
        std::int64_t most = 0;
    };

    /// By their places among the lines.
    std::set<std::size_t> members;
    std::vector<Point> outline;
};

/// Leaves out the `chosen` lines, and the few that differ most from the median.
LagBand bandOf(const std::vector<std::vector<LagPoint>>& lines, const std::set<std::size_t>& chosen);

} // namespace offsetlab
