#pragma once

#include "core/sim/world.h"

// Read-only summaries of a world, for the window and the report alike.

namespace offsetlab {

struct Outcome {
    std::int64_t processed = 0;
    /// Deliberate replays included.
    std::int64_t duplicates = 0;
    std::int64_t replays = 0;
    std::int64_t lost = 0;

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
    Offset logEnd{};
    std::optional<std::int64_t> lag;
    Outcome outcome;
};

struct GroupStatus {
    GroupState state = GroupState::Dead;
    std::int64_t members = 0;
    bool hasUnnoticedCrash = false;
    /// The sum of the known lags; none if nothing is committed.
    std::optional<std::int64_t> lag;
    Outcome outcome;
    std::vector<PartitionStatus> partitions;
};

struct ConsumerTimer {
    enum class Kind : std::uint8_t { AutoCommit, Session, PollInterval };

    Kind kind{};
    Millis remaining{};
    Millis period{};
};

struct ConsumerStatus {
    enum class Activity : std::uint8_t { Down, Joining, Evicted, Surplus, Waiting, Processing };

    Activity activity = Activity::Down;
    /// What the coordinator has assigned to it, or to its crashed self.
    std::vector<TopicPartition> partitions;
    std::optional<PartitionOffset> inHand;
    /// Polled and not yet processed.
    std::int64_t held = 0;
    /// Its nearest timer.
    std::optional<ConsumerTimer> timer;
};

/// The log end minus the commit, unclamped as in Kafka; none without a commit.
std::optional<std::int64_t> lag(const World& world, GroupId group, TopicPartition partition);

GroupStatus groupStatus(const World& world, GroupId group);
ConsumerStatus consumerStatus(const World& world, ConsumerId consumer);

/// How long until the sessions of a group's crashed members have all ended; none if it has no such member.
std::optional<Millis> timeUntilCrashesNoticed(const World& world, GroupId group);

/// Whether a crash, rebalance or dropped bookmark has yet to take its effect on a group.
bool isInUpheaval(const World& world, GroupId group);

} // namespace offsetlab
