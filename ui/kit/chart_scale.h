#pragma once

#include "core/base/types.h"

// Axes move in steps: a range that changed every frame would be slow to draw and impossible to read.

namespace offsetlab {

inline double seconds(Millis time)
{
    return std::chrono::duration<double>(time).count();
}

struct TimeScale {
    /// About `span` long, with `now` in its last step.
    static TimeScale endingNear(Millis now, Millis span);

    Millis from{};
    Millis to{};
    Millis step{};
};

struct LagScale {
    static LagScale covering(std::int64_t lowest, std::int64_t highest);

    std::int64_t from = 0;
    std::int64_t to = 0;
    std::int64_t step = 1;
};

} // namespace offsetlab
