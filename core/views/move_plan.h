#pragma once

#include "core/events/offset_events.h"

namespace offsetlab {

class World;

/// What dropping a bookmark at `target` would do now.
MovePlan previewMove(const World& world, GroupId group, TopicPartition partition, Offset target);

} // namespace offsetlab
