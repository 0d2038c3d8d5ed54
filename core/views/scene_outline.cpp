#include "core/views/scene_outline.h"

#include "core/world/world.h"

namespace offsetlab {

SceneOutline outlineOf(const World& world)
{
    SceneOutline outline;
    const auto add = [&outline](Subject subject, std::size_t count, std::vector<TopicId> topics) {
        outline.entries.push_back({std::move(subject), count, std::move(topics)});
    };
    for (const Topic& topic : world.broker().topics()) {
        add({Scope::Topic, topic.name}, topic.partitions.size(), {});
    }
    for (const Producer& producer : world.producers()) {
        add({Scope::Producer, producer.name()}, producer.isRemoved() ? 0U : 1U, {producer.topic()});
    }
    for (const Group& group : world.groups()) {
        add({Scope::Group, group.name}, group.removed ? 0U : 1U, group.topics);
    }
    return outline;
}

} // namespace offsetlab
