#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/settings/settings.h"

#include <cstdint>
#include <string>
#include <vector>

namespace offsetlab {

// What a group's coordinator does.

namespace event {

struct MemberExpired {
    static constexpr bool isAudited = false;

    GroupId group{};
    std::string clientId;
    Millis silentFor{};
    bool wasLast = false;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const MemberExpired&) const = default;
};

struct RebalanceStarted {
    static constexpr bool isAudited = false;

    enum class Cause : std::uint8_t { Joined, Rejoined, Left, Expired, PartitionsAdded, Resubscribed, TopicChanged };

    GroupId group{};
    Cause cause{};
    std::string clientId;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const RebalanceStarted&) const = default;
};

struct RebalanceFinished {
    static constexpr bool isAudited = false;

    struct Share {
        std::string clientId;
        std::vector<TopicPartition> partitions;
        bool operator==(const Share&) const = default;
    };

    GroupId group{};
    std::int32_t generation = 0;
    std::vector<Share> shares;
    RebalanceStyle style{};
    /// Those that have a new owner.
    std::vector<TopicPartition> moved;
    /// Those that nobody gets until their old owners have given them up.
    std::vector<TopicPartition> withheld;
    Assignor assignor{};

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const RebalanceFinished&) const = default;
};

struct StaticMemberReturned {
    static constexpr bool isAudited = false;

    GroupId group{};
    std::string clientId;
    std::vector<TopicPartition> partitions;
    std::int32_t generation = 0;
    /// The client id of the member whose place it has taken.
    std::string replaced;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const StaticMemberReturned&) const = default;
};

struct OffsetsExpired {
    static constexpr bool isAudited = false;

    GroupId group{};
    std::vector<PartitionOffset> offsets;
    Millis retention{};
    /// Of __consumer_offsets, where the tombstones went.
    PartitionId partition{};
    /// The time ran from when a classic group emptied, and not from each commit.
    bool sinceEmptied = false;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const OffsetsExpired&) const = default;
};

struct OffsetsDeleted {
    static constexpr bool isAudited = false;

    GroupId group{};
    std::vector<PartitionOffset> offsets;
    bool withTheGroup = false;

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const OffsetsDeleted&) const = default;
};

} // namespace event

using GroupEvents = Family<event::MemberExpired, event::RebalanceStarted, event::RebalanceFinished,
                           event::StaticMemberReturned, event::OffsetsExpired, event::OffsetsDeleted>;

} // namespace offsetlab
