#pragma once

#include "core/base/family.h"
#include "core/base/range_set.h"
#include "core/events/importance.h"
#include "core/protocol/leader_epochs.h"
#include "core/protocol/record.h"

#include <vector>

namespace offsetlab {

// What becomes of brokers, and of the copies that they keep.

/// Records that one producer wrote under one leader.
struct WrittenRun {
    std::optional<ProducerId> producer;
    LeaderEpoch epoch{};
    RangeSet offsets;

    bool operator==(const WrittenRun&) const = default;
};

namespace event {

struct BrokerChanged {
    static constexpr bool isAudited = true;

    enum class Change : std::uint8_t { Crashed, Stopped, Fenced, AwaitsItsSession, Started, Frozen, Thawed };

    BrokerId broker{};
    Change change{};
    /// Until it is fenced, or thaws.
    Millis wait{};
    /// How many partitions it led.
    std::int64_t led = 0;
    /// After a crash: of the first of those where it has records that its successor has not.
    TopicPartition partition;
    std::vector<WrittenRun> unreplicated;
    std::optional<ProducerId> toldSafe; ///< Audited: a producer that has had some of them acknowledged.

    Importance importance() const
    {
        return change == Change::Crashed || change == Change::Stopped ? Importance::Milestone : Importance::Notable;
    }
    bool operator==(const BrokerChanged&) const = default;
};

struct LeaderChanged {
    static constexpr bool isAudited = true;

    enum class Election : std::uint8_t { None, Clean, Eligible, LastLeader, Unclean, Preferred };
    struct Harm {
        GroupId group{};
        /// Processed, and no longer in Kafka.
        std::int64_t orphans = 0;
        std::optional<Offset> bookmarkPastTheEnd;
        bool operator==(const Harm&) const = default;
    };

    TopicPartition partition;
    Election election{};
    /// The last one, where there is none now.
    BrokerId leader{};
    LeaderEpoch epoch{};
    std::int64_t replicas = 1;
    /// What the old leader's log had and the new one's has not. It begins where the two part, even if it is empty.
    OffsetRange cut{farEnd, farEnd};
    std::vector<WrittenRun> runs;
    /// The first few of those records.
    std::vector<Record> sample;
    std::int64_t acknowledgedLost = 0; ///< Audited.
    std::vector<Harm> harms; ///< Audited.

    Importance importance() const { return cut.empty() ? Importance::Notable : Importance::Milestone; }
    bool operator==(const LeaderChanged&) const = default;
};

struct InSyncChanged {
    static constexpr bool isAudited = false;

    enum class Cause : std::uint8_t { CaughtUp, Lagged, Fenced };

    TopicPartition partition;
    BrokerId broker{};
    Cause cause{};
    std::int64_t inSync = 0;
    std::int64_t minimum = 1;
    /// What it dropped before it caught up, since the leader has other records there.
    OffsetRange truncated;

    Importance importance() const { return notableIf(cause != Cause::Fenced || (inSync > 0 && inSync < minimum)); }
    bool operator==(const InSyncChanged&) const = default;
};

struct CoordinatorChanged {
    static constexpr bool isAudited = false;

    GroupId group{};
    /// None while the group has none.
    std::optional<BrokerId> broker;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const CoordinatorChanged&) const = default;
};

} // namespace event

using ClusterEvents =
    Family<event::BrokerChanged, event::LeaderChanged, event::InSyncChanged, event::CoordinatorChanged>;

} // namespace offsetlab
