#include "ui/kit/chart_scale.h"

#include "ui/kit/round_step.h"

#include <algorithm>
#include <array>

namespace offsetlab {

TimeScale TimeScale::endingNear(Millis now, Millis span)
{
    using namespace std::chrono_literals;
    constexpr int mostSteps = 6;
    constexpr std::array<Millis, 12> clockSteps{10s, 20s, 30s, 1min, 2min, 5min, 10min, 30min, 1h, 2h, 6h, 12h};
    const auto* found = std::ranges::lower_bound(clockSteps, roundUp(span, Millis{mostSteps}) / mostSteps);
    const Millis step =
        found != clockSteps.end() ? *found : 24h * roundStep(std::chrono::duration<double>(span) / 24h / mostSteps);

    const Millis length = roundUp(span, step);
    const Millis to = std::max(roundUp(now, step), length);
    return {to - length, to, step};
}

LagScale LagScale::covering(std::int64_t lowest, std::int64_t highest)
{
    lowest = std::min<std::int64_t>(lowest, 0);
    highest = std::max<std::int64_t>(highest, 10);
    const std::int64_t step = roundStep(static_cast<double>(highest - lowest) / 3);
    return {(lowest - step + 1) / step * step, (highest + step - 1) / step * step, step};
}

} // namespace offsetlab
