#pragma once

#include <cstdint>

namespace offsetlab {

enum class Importance : std::uint8_t {
    /// A commit that changed nothing.
    Silent,
    /// The steady beat of polling, processing and committing.
    Routine,
    Notable,
    /// A crash, a finished rebalance or a moved bookmark.
    Milestone,
};

constexpr Importance notableIf(bool condition)
{
    return condition ? Importance::Notable : Importance::Routine;
}

} // namespace offsetlab
