#pragma once

#include "core/base/types.h"

#include <algorithm>
#include <cmath>

namespace offsetlab {

/// Maps one lane's offsets to pixels. An offset's x is the boundary before its cell, where a bookmark stands.
struct OffsetAxis {
    double left = 0;
    double right = 0;
    /// The offset at `left`; fractional while the log slides.
    double origin = 0;
    double pitch = 1;

    double x(double offset) const { return left + (offset - origin) * pitch; }
    double x(Offset offset) const { return x(static_cast<double>(offset)); }
    /// The same, held within the lane.
    double pinnedX(Offset offset) const { return std::clamp(x(offset), left, right); }

    Offset boundaryNear(double at) const { return Offset{std::llround(origin + (at - left) / pitch)}; }
    Offset cellAt(double at) const { return boundaryNear(at - pitch / 2); }
    OffsetRange visible() const { return {std::max(cellAt(left), Offset{0}), cellAt(right) + 1}; }
};

} // namespace offsetlab
