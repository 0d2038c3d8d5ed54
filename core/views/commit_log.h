#pragma once

#include "core/protocol/record.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace offsetlab {

class World;

/// The partition of __consumer_offsets that holds a group's commits.
struct CommitLog {
    static const std::string_view topic;
    static const std::int32_t partitionCount;

    /// Java's hashCode of the group's name, which decides the partition.
    std::int32_t hash = 0;
    PartitionId partition{};
    /// The partition's leader.
    std::optional<BrokerId> coordinator;
    Offset end{};
    std::int64_t records = 0;

    bool operator==(const CommitLog&) const = default;
};
CommitLog commitLogOf(const World& world, GroupId group);

/// One record of that log, or a run of offsets that compaction has emptied.
struct CommitRow {
    enum class Role : std::uint8_t { Current, Tombstone, Superseded, CompactedAway };

    Role role{};
    OffsetRange offsets;
    std::optional<Record> record;
};
/// The latest ones, oldest first. They include the commits of any group that shares the partition.
std::vector<CommitRow> commitRows(const World& world, GroupId group, std::size_t most);

} // namespace offsetlab
