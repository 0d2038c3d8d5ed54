#pragma once

#include "core/events/failure.h"

#include <vector>

namespace offsetlab {

/// What a rebalance next asks of a consumer, inside its poll and in this order.
struct RebalanceStep {
    bool autoCommit = false;
    /// What it owns from now on, sorted.
    std::optional<std::vector<TopicPartition>> owns;
    /// What it no longer owns has gone to others already, so it is too late to commit there.
    bool lost = false;
    /// `owns` is a new assignment.
    bool assigned = false;
    std::optional<ClientException> failure;
};

/// Kafka's GroupMembershipOperation. By default a static member closes without leaving, and keeps its place.
enum class MembershipOperation : std::uint8_t { Default, LeaveGroup };

} // namespace offsetlab
