#pragma once

#include "core/views/lag_points.h"

#include <optional>

namespace offsetlab {

/// One lag over time. Every point is a value that the lag really had; old ones are thinned to stay within a cap.
class LagSeries {
public:
    static constexpr std::size_t fullCapacity = 4000;

    /// `previousTick` is the last moment at which the old value is known to have held.
    void record(Millis now, Millis previousTick, std::int64_t lag, std::size_t capacity = fullCapacity);
    /// There is no lag from now until the next record(), as after the bookmarks have expired.
    void suspend(Millis now);

    /// At most `limit` points from `from` to `now`, with every peak and trough that the limit allows.
    std::vector<LagPoint> view(Millis from, Millis now, std::size_t limit) const;
    std::optional<std::int64_t> at(Millis time) const;
    std::int64_t peak() const { return m_peak; }
    std::size_t size() const { return m_points.size(); }
    std::size_t bytes() const { return sizeof(LagSeries) + m_points.bytes(); }

    bool operator==(const LagSeries&) const = default;

private:
    LagPoints m_points;
    std::int64_t m_peak = 0;
    Millis m_suspendedAt = never;
};

} // namespace offsetlab
