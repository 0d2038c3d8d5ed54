#pragma once

#include "core/base/types.h"

#include <array>
#include <optional>
#include <vector>

namespace offsetlab {

class World;

/// What "behind" is measured from.
enum class LagMeasure : std::uint8_t {
    /// Offsets past the commit, as kafka-consumer-groups has it.
    Commit,
    /// Offsets past the position, as a consumer's records-lag has it; past the commit while nobody has a position.
    Position,
    /// The age in seconds of the oldest record past the commit.
    Seconds,
};
inline constexpr std::array lagMeasures{LagMeasure::Commit, LagMeasure::Position, LagMeasure::Seconds};

/// Unclamped, as in Kafka. None where there is nothing to measure from.
std::optional<std::int64_t> lag(const World& world, GroupId group, TopicPartition partition,
                                LagMeasure measure = LagMeasure::Commit);

struct PartitionLag {
    using Measures = std::array<std::optional<std::int64_t>, lagMeasures.size()>;

    TopicPartition partition;
    Measures measures;
    bool isStalled = false;
};

/// Every measure on each of a group's partitions, for less than it costs to ask for them one by one.
std::vector<PartitionLag> lagsOf(const World& world, GroupId group);

/// Whether a group that has members, and has read this partition before, has left it without a reader.
bool isStalled(const World& world, GroupId group, TopicPartition partition);

/// How much of the lag behind the commits is no record that the group could read.
struct HollowLag {
    std::int64_t deleted = 0;
    std::int64_t gaps = 0;
    std::int64_t markers = 0;
    /// These two only under read_committed.
    std::int64_t aborted = 0;
    std::int64_t behindOpenTransaction = 0;

    std::int64_t total() const { return deleted + gaps + markers + aborted + behindOpenTransaction; }
    HollowLag& operator+=(const HollowLag& other);
    bool operator==(const HollowLag&) const = default;
};
/// Behind any offset, for this group.
HollowLag hollowLag(const World& world, GroupId group, PartitionOffset place);
HollowLag hollowLag(const World& world, GroupId group, TopicPartition partition);
HollowLag hollowLag(const World& world, GroupId group);

/// How much of the lag is on topics that none of the group subscribes to.
std::int64_t phantomLag(const World& world, GroupId group);

/// How much of the lag is records that the group has dealt with, and not yet committed.
std::int64_t uncommittedLag(const World& world, GroupId group);

} // namespace offsetlab
