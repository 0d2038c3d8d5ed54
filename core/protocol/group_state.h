#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace offsetlab {

/// The last two belong to the consumer protocol, and the two before Stable to the classic one.
enum class GroupState : std::uint8_t {
    Dead,
    Empty,
    PreparingRebalance,
    CompletingRebalance,
    Stable,
    Assigning,
    Reconciling
};

constexpr std::string_view nameOf(GroupState state)
{
    switch (state) {
    case GroupState::Dead: return "Dead";
    case GroupState::Empty: return "Empty";
    case GroupState::PreparingRebalance: return "PreparingRebalance";
    case GroupState::CompletingRebalance: return "CompletingRebalance";
    case GroupState::Stable: return "Stable";
    case GroupState::Assigning: return "Assigning";
    case GroupState::Reconciling: return "Reconciling";
    }
    return {};
}

/// Whether a group has no members, so that its offsets may be set from outside.
constexpr bool isInactive(GroupState state)
{
    return state == GroupState::Empty || state == GroupState::Dead;
}

/// The client id and a UUID: new for every process that joins.
using MemberId = std::string;

} // namespace offsetlab
