#include "core/views/scene_outline.h"

#include "core/world/world.h"

namespace offsetlab {

SceneOutline outlineOf(const World& world)
{
    SceneOutline outline;
    for (const Topic& topic : world.broker().topics()) {
        outline.entries.push_back({{Scope::Topic, topic.name}, topic.partitions.size()});
    }
    for (const Producer& producer : world.producers()) {
        outline.entries.push_back(
            {{Scope::Producer, producer.name()}, producer.isRemoved() ? 0U : 1U, {producer.topic()}});
    }
    for (const Group& group : world.groups()) {
        outline.entries.push_back({{Scope::Group, group.name}, group.removed ? 0U : 1U, group.topics});
    }
    return outline;
}

} // namespace offsetlab
