#include "ui/stage/offset_axis.h"

#include <array>
#include <ranges>
#include <set>

namespace offsetlab {
namespace {

/// With whatever single offsets would be left between, since a fold of one would save nothing.
RangeSet withOffset(RangeSet shown, Offset offset, OffsetRange log)
{
    shown.add(offset);
    if (shown.contains(offset - 2) || offset - 1 == log.begin) {
        shown.add(offset - 1);
    }
    if (shown.contains(offset + 2) || offset + 2 == log.end) {
        shown.add(offset + 1);
    }
    return shown;
}

std::int64_t cellsNeeded(const RangeSet& shown, OffsetRange log)
{
    return shown.count() + std::ssize(shown.ranges()) - 1 + (shown.ranges().front().begin > log.begin ? 1 : 0)
           + (shown.ranges().back().end < log.end ? 1 : 0);
}

} // namespace

OffsetAxis OffsetAxis::even(double left, double right, double pitch, double origin)
{
    OffsetAxis axis;
    axis.left = left;
    axis.right = right;
    axis.pitch = pitch;
    axis.m_knots = {{origin, left}};
    return axis;
}

OffsetAxis OffsetAxis::folded(double left, double right, double pitch, const RangeSet& shown, OffsetRange log)
{
    OffsetAxis axis =
        even(left, right, pitch, real(shown.empty() ? log.begin : std::min(log.begin, shown.ranges().front().begin)));
    const auto reach = [&axis](Offset offset, double width) {
        if (const Knot last = axis.m_knots.back(); real(offset) > last.offset) {
            axis.m_knots.push_back({real(offset), last.x + width});
        }
    };
    for (const OffsetRange range : shown.ranges()) {
        reach(range.begin, pitch);
        reach(range.end, pitch * static_cast<double>(range.size()));
    }
    reach(log.end, pitch);
    return axis;
}

RangeSet OffsetAxis::choose(const std::vector<Offset>& musts, const std::vector<Offset>& wishes, OffsetRange log,
                            std::int64_t cells)
{
    // A log that fits is never folded, unless to show a deleted record that must be seen.
    RangeSet shown(log);
    for (const Offset must : musts) {
        shown = must >= Offset{0} && must < log.begin ? withOffset(shown, must, log) : shown;
    }
    if (!shown.empty() && cellsNeeded(shown, log) > cells) {
        shown = {};
    }
    const auto grant = [&](Offset offset) {
        const RangeSet more = withOffset(shown, offset, log);
        const bool fits = cellsNeeded(more, log) <= cells;
        shown = fits ? more : shown;
        return fits;
    };
    for (const Offset wish : std::array{musts, wishes} | std::views::join) {
        if (wish >= Offset{0} && wish < log.end) {
            grant(wish);
        }
    }
    for (Offset next = log.end - 1; next >= log.begin && grant(next);) {
        next = shown.ranges().back().begin - 1;
    }
    if (log.begin >= Offset{2} && shown.contains(log.begin - 1)) {
        grant(log.begin - 2);
    }
    return shown;
}

double OffsetAxis::x(double offset) const
{
    return interpolate(offset, &Knot::offset, &Knot::x, pitch);
}

double OffsetAxis::offsetAt(double at) const
{
    return interpolate(at, &Knot::x, &Knot::offset, 1 / pitch);
}

double OffsetAxis::interpolate(double value, double Knot::* from, double Knot::* to, double slopeBeyond) const
{
    const auto next = std::ranges::upper_bound(m_knots, value, {}, from);
    const Knot& base = next == m_knots.begin() ? *next : *std::prev(next);
    const bool isBeyond = next == m_knots.begin() || next == m_knots.end();
    const double slope = isBeyond ? slopeBeyond : ((*next).*to - base.*to) / ((*next).*from - base.*from);
    return base.*to + (value - base.*from) * slope;
}

std::vector<OffsetRange> OffsetAxis::folds() const
{
    RangeSet folded;
    for (std::size_t index = 1; index < m_knots.size(); ++index) {
        const Knot& from = m_knots[index - 1];
        const Knot& to = m_knots[index];
        // The loosest fold has two offsets in one cell.
        if (to.x - from.x < 0.55 * pitch * (to.offset - from.offset)) {
            folded.add({Offset{std::llround(from.offset)}, Offset{std::llround(to.offset)}});
        }
    }
    return {folded.ranges().begin(), folded.ranges().end()};
}

RangeSet OffsetAxis::cells() const
{
    RangeSet cells(visible());
    for (const OffsetRange fold : folds()) {
        cells.remove(fold);
    }
    return cells;
}

bool OffsetAxis::approach(const OffsetAxis& target, double share)
{
    std::set<double> offsets;
    for (const OffsetAxis* each : {static_cast<const OffsetAxis*>(this), &target}) {
        std::ranges::transform(each->m_knots, std::inserter(offsets, offsets.end()), &Knot::offset);
    }
    std::vector<Knot> knots;
    double furthest = std::abs(target.pitch - pitch);
    for (const double offset : offsets) {
        const Knot knot{offset, std::lerp(x(offset), target.x(offset), share)};
        // Bends that have slid out of view would otherwise pile up for as long as the log keeps moving.
        if (knots.size() > 1 && knot.x < left - pitch) {
            knots.erase(knots.begin());
        }
        knots.push_back(knot);
        furthest = std::max(furthest, std::abs(target.x(offset) - knot.x));
    }
    constexpr std::size_t mostKnots = 60;
    if (furthest < 0.5 || knots.size() > mostKnots) {
        *this = target;
        return false;
    }
    m_knots = std::move(knots);
    pitch = std::lerp(pitch, target.pitch, share);
    right = target.right;
    return true;
}

double OffsetAxis::distanceTo(const OffsetAxis& target) const
{
    double furthest = std::abs(target.left - left) > 0 ? right - left : 0;
    for (const Knot& knot : target.m_knots) {
        furthest = std::max(furthest, std::abs(x(knot.offset) - knot.x));
    }
    return furthest;
}

} // namespace offsetlab
