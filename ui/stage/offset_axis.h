#pragma once

#include "core/base/range_set.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace offsetlab {

constexpr double real(Offset offset)
{
    return static_cast<double>(offset);
}

/// Maps one lane's offsets to pixels. An offset's x is the boundary before its cell, where a bookmark stands.
/// A fold is a run of offsets that share the width of one cell.
class OffsetAxis {
public:
    /// Without folds, and with the offset `origin` at the left.
    static OffsetAxis even(double left, double right, double pitch, double origin);
    /// Gives each of `shown` a cell, and folds the rest of the log.
    static OffsetAxis folded(double left, double right, double pitch, const RangeSet& shown, OffsetRange log);
    /// As many of `musts` and then of `wishes` as leave room for the folds between them; and then the newest offsets.
    static RangeSet choose(const std::vector<Offset>& musts, const std::vector<Offset>& wishes, OffsetRange log,
                           std::int64_t cells);

    double x(double offset) const;
    double x(Offset offset) const { return x(real(offset)); }
    /// The same, held within the lane.
    double pinnedX(Offset offset) const { return std::clamp(x(offset), left, right); }
    double offsetAt(double at) const;
    Offset boundaryNear(double at) const { return Offset{std::llround(offsetAt(at))}; }
    Offset cellAt(double at) const { return Offset{std::llround(std::floor(offsetAt(at) + 1e-6))}; }

    /// From one end of the lane to the other.
    OffsetRange visible() const { return {std::max(cellAt(left), Offset{0}), cellAt(right - 1) + 1}; }
    std::vector<OffsetRange> folds() const;
    /// What is visible and not folded.
    RangeSet cells() const;

    /// Goes that share of the way, and returns whether there is further to go.
    bool approach(const OffsetAxis& target, double share);
    /// The furthest that one of the target's cells would have to slide.
    double distanceTo(const OffsetAxis& target) const;

    double left = 0;
    double right = 0;
    double pitch = 1;

private:
    struct Knot {
        double offset = 0;
        double x = 0;
    };

    double interpolate(double value, double Knot::* from, double Knot::* to, double slopeBeyond) const;

    /// In order. Before the first and after the last, each offset has the pitch.
    std::vector<Knot> m_knots{Knot{}};
};

} // namespace offsetlab
