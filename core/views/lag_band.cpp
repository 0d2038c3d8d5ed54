#include "core/views/lag_band.h"

#include <algorithm>
#include <numeric>

namespace offsetlab {
namespace {

constexpr std::size_t mostNamed = 3;

/// Its highest since then, which a commit's dip does not disturb.
std::int64_t recentPeak(const std::vector<LagPoint>& line, Millis since)
{
    std::int64_t peak = line.empty() ? 0 : line.back().lag;
    for (const LagPoint& point : line) {
        peak = point.at >= since ? std::max(peak, point.lag) : peak;
    }
    return peak;
}

std::vector<LagBand::Point> outlineOf(const std::vector<std::vector<LagPoint>>& lines,
                                      const std::set<std::size_t>& members, Millis from, Millis to)
{
    constexpr std::int64_t columns = 120;
    std::vector<LagBand::Point> outline;
    for (std::int64_t column = 0; column <= columns; ++column) {
        const Millis at = from + (to - from) * column / columns;
        const Millis before = outline.empty() ? at : outline.back().at;
        std::vector<std::int64_t> lags;
        for (const std::size_t member : members) {
            const std::vector<LagPoint>& line = lines[member];
            const auto end = std::ranges::upper_bound(line, at, {}, &LagPoint::at);
            const auto first = std::ranges::upper_bound(line, before, {}, &LagPoint::at);
            std::transform(first == end && end != line.begin() ? std::prev(end) : first, end, std::back_inserter(lags),
                           std::mem_fn(&LagPoint::lag));
        }
        if (!lags.empty()) {
            outline.push_back({at, std::ranges::min(lags), std::ranges::max(lags)});
        }
    }
    return outline;
}

} // namespace

LagBand bandOf(const std::vector<std::vector<LagPoint>>& lines, const std::set<std::size_t>& chosen)
{
    if (lines.size() <= LagBand::mostUnfolded) {
        return {};
    }
    Millis from = never;
    Millis to{0};
    for (const std::vector<LagPoint>& line : lines) {
        from = line.empty() ? from : std::min(from, line.front().at);
        to = line.empty() ? to : std::max(to, line.back().at);
    }
    from = std::min(from, to);
    std::vector<std::int64_t> peaks;
    std::ranges::transform(lines, std::back_inserter(peaks),
                           [&](const auto& line) { return recentPeak(line, (from + to) / 2); });
    std::vector<std::int64_t> sorted = peaks;
    std::ranges::sort(sorted);
    const std::int64_t median = sorted[sorted.size() / 2];
    const auto distance = [&](std::size_t index) { return std::abs(peaks[index] - median); };

    std::vector<std::size_t> order(lines.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, distance);
    LagBand band;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const bool differs = rank < mostNamed && distance(order[rank]) > std::max<std::int64_t>(median / 4, 3);
        if (!differs && !chosen.contains(order[rank])) {
            band.members.insert(order[rank]);
        }
    }
    if (band.members.size() < 2) {
        return {};
    }
    band.outline = outlineOf(lines, band.members, from, to);
    return band;
}

} // namespace offsetlab
