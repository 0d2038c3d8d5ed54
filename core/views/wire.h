#pragma once

#include "core/base/types.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

class World;

/// What joins one of a group's partitions to a consumer.
struct Wire {
    enum class State : std::uint8_t {
        /// Nobody reads it, as in a rebalance.
        Loose,
        Live,
        /// Its owner's process has ended, and the coordinator still counts on it.
        Broken,
    };

    State state = State::Loose;
    /// None while it is loose.
    std::optional<ConsumerId> consumer;

    bool operator==(const Wire&) const = default;
};

Wire wireOf(const World& world, GroupId group, TopicPartition partition);

/// In a share group, those who read the partition besides.
std::vector<ConsumerId> fellowReadersOf(const World& world, GroupId group, TopicPartition partition);
/// What the coordinator has down under a consumer's name, whatever the consumer itself believes.
std::vector<TopicPartition> assignedTo(const World& world, ConsumerId consumer);

/// Whose memory matters to a partition: its owner, or else its last owner, or else the group's first consumer.
std::optional<ConsumerId> keeperOf(const World& world, GroupId group, TopicPartition partition);

} // namespace offsetlab
