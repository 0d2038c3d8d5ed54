#include "core/views/move_plan.h"

#include "core/world/audit.h"

namespace offsetlab {

MovePlan previewMove(const World& world, GroupId group, TopicPartition partition, Offset target)
{
    return planMove(world, group, partition, target);
}

} // namespace offsetlab
