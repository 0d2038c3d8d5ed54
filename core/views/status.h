#pragma once

#include "core/base/types.h"
#include "core/protocol/group_state.h"
#include "core/views/lag.h"

#include <optional>
#include <string>
#include <vector>

// Read-only summaries of a world, for the window and the report alike.

namespace offsetlab {

class World;

struct Outcome {
    std::int64_t processed = 0;
    /// Deliberate replays included.
    std::int64_t duplicates = 0;
    std::int64_t replays = 0;
    std::int64_t lost = 0;
    /// The runs that changed the world: not those that an idempotent handler passed over, or a transaction undid.
    std::int64_t effects = 0;
    /// Those beyond the first for a record.
    std::int64_t repeatedEffects = 0;
    /// The records whose latest effect came from a handler with a bug.
    std::int64_t wrong = 0;
    /// Processed, and no longer in Kafka since an election.
    std::int64_t orphaned = 0;

    Outcome& operator+=(const Outcome& other);
    bool operator==(const Outcome&) const = default;
};

struct Owner {
    MemberId memberId;
    std::string clientId;
};

struct PartitionStatus {
    TopicPartition partition;
    /// The coordinator's view: a crashed member owns its partitions until its session ends.
    std::optional<Owner> owner;
    std::optional<Offset> committed;
    std::optional<Offset> position;
    /// As Kafka's tools have it, which is the high watermark.
    Offset logEnd{};
    std::optional<std::int64_t> lag;
    Outcome outcome;
    /// A share group has this, and neither a commit nor a single owner.
    std::optional<Offset> startOffset;
};

struct GroupStatus {
    GroupState state = GroupState::Dead;
    std::int64_t members = 0;
    bool hasUnnoticedCrash = false;
    /// The sum of the known lags; none if nothing is committed.
    std::optional<std::int64_t> lag;
    Outcome outcome;
    std::vector<PartitionStatus> partitions;
    std::int32_t generation = 0;
    /// Every member without a running process is a static one.
    bool awaitsStaticMember = false;
    /// Every such member has closed without leaving.
    bool awaitsClosedMember = false;
};

struct ConsumerTimer {
    enum class Kind : std::uint8_t { AutoCommit, Session, PollInterval };

    Kind kind{};
    Millis remaining{};
    Millis period{};
};

struct ConsumerStatus {
    enum class Activity : std::uint8_t { Down, Joining, Evicted, Surplus, Waiting, Processing, Frozen };

    Activity activity = Activity::Down;
    /// What it takes itself to own, or what the coordinator still has down for its crashed self.
    std::vector<TopicPartition> partitions;
    std::optional<PartitionOffset> inHand;
    /// Polled and not yet processed.
    std::int64_t held = 0;
    /// Its nearest timer.
    std::optional<ConsumerTimer> timer;
    /// It reads on while it waits for a cooperative rebalance.
    bool isRejoining = false;
};

GroupStatus groupStatus(const World& world, GroupId group);
ConsumerStatus consumerStatus(const World& world, ConsumerId consumer);

/// How long until the sessions of a group's crashed members have all ended; none if it has no such member.
std::optional<Millis> timeUntilCrashesNoticed(const World& world, GroupId group);

/// Whether a crash, rebalance or dropped bookmark has yet to take its effect on a group.
bool isUnsettled(const World& world, GroupId group);

} // namespace offsetlab
