#pragma once

#include "core/views/wire.h"

#include <vector>

namespace offsetlab {

/// One group on one partition, from far away.
struct MapCell {
    TopicPartition partition;
    /// None without a bookmark.
    std::optional<std::int64_t> lag;
    /// The age of the oldest record past the bookmark.
    std::int64_t secondsBehind = 0;
    Wire wire;
    bool isStalled = false;
    /// Retention has passed its bookmark, or will next delete the segment that holds it, and soon.
    bool isInDanger = false;

    bool operator==(const MapCell&) const = default;
};

struct MapRow {
    GroupId group{};
    std::optional<std::int64_t> lag;
    /// By partition.
    std::vector<MapCell> cells;

    bool operator==(const MapRow&) const = default;
};

struct TopicMap {
    std::vector<MapRow> rows;
    /// By partition: it holds at least twice as many offsets as the topic's others do on average.
    std::vector<bool> isHot;

    bool operator==(const TopicMap&) const = default;
};

TopicMap mapOf(const World& world, TopicId topic, const std::vector<GroupId>& groups);

} // namespace offsetlab
