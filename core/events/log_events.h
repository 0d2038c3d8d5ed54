#pragma once

#include "core/base/family.h"
#include "core/base/range_set.h"
#include "core/events/importance.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

// What the broker does to its logs.

namespace event {

struct Expired {
    static constexpr bool isAudited = true;

    enum class Limit : std::uint8_t { Time, Size, Request };
    struct Unread {
        GroupId group{};
        RangeSet offsets;
        bool operator==(const Unread&) const = default;
    };

    TopicPartition partition;
    OffsetRange offsets;
    Limit limit{};
    std::vector<Unread> unread; ///< Audited.
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Expired&) const = default;
};

struct TransactionEnded {
    static constexpr bool isAudited = true;

    enum class Cause : std::uint8_t { Committed, Aborted, TimedOut, Superseded };
    struct Part {
        TopicPartition partition;
        RangeSet records;
        Offset marker{};

        bool operator==(const Part&) const = default;
    };

    /// None for a transaction of produce actions.
    std::optional<ConsumerId> by;
    Cause cause{};
    std::vector<Part> parts;

    Importance importance() const { return notableIf(cause != Cause::Committed); }
    bool operator==(const TransactionEnded&) const = default;
};

struct Compacted {
    static constexpr bool isAudited = true;

    TopicPartition partition;
    RangeSet removed;
    /// Of those, the tombstones whose time was up.
    std::int64_t tombstones = 0;
    /// Where the cleaner had to stop.
    Offset cleanedUpTo{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Compacted&) const = default;
};

/// The cleaner has been through a partition of __consumer_offsets.
struct OffsetsCompacted {
    static constexpr bool isAudited = false;

    PartitionId partition{};
    std::int64_t removed = 0;
    std::int64_t left = 0;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const OffsetsCompacted&) const = default;
};

struct TopicDeleted {
    static constexpr bool isAudited = true;

    TopicId topic{};
    /// What each partition held.
    std::vector<OffsetRange> logs;
    /// Those that had a bookmark on it.
    std::vector<GroupId> groups;
    std::int64_t unread = 0; ///< Audited: the most records that one group had not processed.

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const TopicDeleted&) const = default;
};

struct TopicCreated {
    static constexpr bool isAudited = true;

    TopicId topic{};
    std::int64_t partitions = 0;
    std::int64_t partitionsBefore = 0;
    /// A client asked for it, and it has the broker's defaults.
    bool isAutomatic = false;

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const TopicCreated&) const = default;
};

} // namespace event

using LogEvents = Family<event::Expired, event::TransactionEnded, event::Compacted, event::OffsetsCompacted,
                         event::TopicDeleted, event::TopicCreated>;

} // namespace offsetlab
