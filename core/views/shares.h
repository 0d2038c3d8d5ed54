#pragma once

#include "core/protocol/shares.h"
#include "core/settings/settings.h"

#include <vector>

namespace offsetlab {

class World;

// What the broker knows of a share group.

/// Null for a consumer group.
const GroupSettings* shareSettingsOf(const World& world, GroupId group);

struct ShareMark {
    Offset offset{};
    ShareState state{};
    std::int64_t deliveries = 0;
    /// While it is acquired: by whom, and how much of the lock is left, from 1 to 0.
    ConsumerId holder{};
    double lockLeft = 0;

    bool operator==(const ShareMark&) const = default;
};
/// From the start offset to the last record handed out, as far as `window` has them.
std::vector<ShareMark> shareMarks(const World& world, GroupId group, TopicPartition partition, OffsetRange window);

} // namespace offsetlab
