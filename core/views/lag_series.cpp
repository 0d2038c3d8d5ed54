#include "core/views/lag_series.h"

#include <algorithm>
#include <bit>
#include <span>

namespace offsetlab {
namespace {

/// Keeps the lowest and highest point of each bucket of time.
std::vector<LagPoint> thin(std::span<const LagPoint> points, std::size_t limit)
{
    if (points.size() <= limit) {
        return {points.begin(), points.end()};
    }
    // Aligning the buckets can cost two more of them, which a smaller limit has no room for.
    if (limit < 6) {
        return {};
    }
    // Widths that are powers of two keep the buckets still as the span grows, so the line does not shimmer.
    const auto span = static_cast<std::uint64_t>((points.back().at - points.front().at).count());
    const Millis width{static_cast<std::int64_t>(std::bit_ceil(span / (limit / 2 - 2) + 1))};

    std::vector<LagPoint> kept;
    kept.reserve(limit);
    for (auto first = points.begin(); first != points.end();) {
        const auto last =
            std::ranges::lower_bound(first, points.end(), roundUp(first->at + Millis{1}, width), {}, &LagPoint::at);
        const auto [low, high] = std::ranges::minmax_element(first, last, {}, &LagPoint::lag);
        kept.push_back(*std::min(low, high));
        if (low != high) {
            kept.push_back(*std::max(low, high));
        }
        first = last;
    }
    return kept;
}

} // namespace

void LagSeries::record(Millis now, Millis previousTick, std::int64_t lag, std::size_t capacity)
{
    m_suspendedAt = never;
    if (!m_points.empty() && m_points.back().lag == lag) {
        return;
    }
    if (!m_points.empty() && m_points.back().at == now) {
        m_points.replaceBack({now, lag});
    } else {
        if (!m_points.empty() && m_points.back().at < previousTick) {
            m_points.append({previousTick, m_points.back().lag});
        }
        m_points.append({now, lag});
    }
    m_peak = std::max(m_peak, lag);

    if (m_points.size() > capacity) {
        const std::size_t recentPointsKept = capacity * 3 / 8;
        const std::vector<LagPoint> all = m_points.unpacked();
        const auto keep = [this](LagPoint point) { m_points.append(point); };
        m_points.clear();
        std::ranges::for_each(thin(std::span(all).first(all.size() - recentPointsKept), capacity / 4), keep);
        std::ranges::for_each(std::span(all).last(recentPointsKept), keep);
    }
}

void LagSeries::suspend(Millis now)
{
    if (!m_points.empty()) {
        m_suspendedAt = std::min(m_suspendedAt, now);
    }
}

std::vector<LagPoint> LagSeries::view(Millis from, Millis now, std::size_t limit) const
{
    now = std::min(now, m_suspendedAt);
    const std::vector<LagPoint> all = m_points.unpacked();
    const auto end = std::ranges::upper_bound(all, now, {}, &LagPoint::at);
    if (end == all.begin() || limit < 2 || now < from) {
        return {};
    }
    // The last point before the window carries the line in from its left edge.
    auto first = std::ranges::upper_bound(all.begin(), end, from, {}, &LagPoint::at);
    if (first != all.begin()) {
        --first;
    }
    std::vector<LagPoint> points{*first};
    std::ranges::copy(thin({std::next(first), end}, limit - 2), std::back_inserter(points));
    if (points.back().at < now) {
        points.push_back({now, std::prev(end)->lag});
    }
    return points;
}

std::optional<std::int64_t> LagSeries::at(Millis time) const
{
    if (m_points.empty() || time >= m_suspendedAt) {
        return std::nullopt;
    }
    // Nearly always the present, which needs no unpacking.
    if (time >= m_points.back().at) {
        return m_points.back().lag;
    }
    const std::vector<LagPoint> all = m_points.unpacked();
    const auto next = std::ranges::upper_bound(all, time, {}, &LagPoint::at);
    return next == all.begin() ? std::nullopt : std::optional(std::prev(next)->lag);
}

} // namespace offsetlab
