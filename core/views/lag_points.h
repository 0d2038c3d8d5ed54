#pragma once

#include "core/base/types.h"

#include <vector>

namespace offsetlab {

struct LagPoint {
    Millis at{};
    std::int64_t lag = 0;

    bool operator==(const LagPoint&) const = default;
};

/// Points held as the steps between them, in three to five bytes each. Every checkpoint has its own copy of every lag,
/// so their size decides how many checkpoints a large run can afford.
class LagPoints {
public:
    void append(LagPoint point);
    void clear();
    /// This and back() need one point at least.
    void replaceBack(LagPoint point) { m_back = point; }

    LagPoint back() const { return m_back; }
    bool empty() const { return m_size == 0; }
    std::size_t size() const { return m_size; }
    std::size_t bytes() const { return m_steps.size(); }
    std::vector<LagPoint> unpacked() const;

    bool operator==(const LagPoints&) const = default;

private:
    /// They lead from zero to `m_beforeBack`.
    std::vector<std::uint8_t> m_steps;
    LagPoint m_beforeBack;
    LagPoint m_back;
    std::size_t m_size = 0;
};

} // namespace offsetlab
