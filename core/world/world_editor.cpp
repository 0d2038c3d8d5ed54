#include "core/world/world_editor.h"

namespace offsetlab {

namespace {

template <typename Id>
Id known(std::optional<Id> id, const std::string& name)
{
    require(id.has_value(), Refusal::Reason::UnknownName, name);
    return *id;
}

} // namespace

WorldEditor::WorldEditor(World& world)
    : m_world(world)
    , m_brokerContext{world.m_now, [&world](BrokerEvent&& body) { world.m_events.raiseForBroker(std::move(body)); }}
    , m_connection(world.m_network, world.m_broker, m_brokerContext)
{
}

void WorldEditor::requireRoom(const SceneSize& more) const
{
    SceneSize size = m_world.sceneSize();
    for (const auto count : {&SceneSize::topics, &SceneSize::producers, &SceneSize::groups, &SceneSize::partitions,
                             &SceneSize::consumers, &SceneSize::bookmarks}) {
        size.*count += more.*count;
    }
    if (const std::optional<SceneSize::Excess> excess = size.excess()) {
        throw RefusedAction({Refusal::Reason::SceneFull, std::string(excess->what), std::to_string(excess->most)});
    }
}

void WorldEditor::requireRoomToGrow(TopicId topic, std::int64_t partitions) const
{
    const std::int64_t more = partitions - m_world.broker().topic(topic).settings.partitions;
    const std::int64_t readers =
        std::ranges::count_if(m_world.groups(), [topic](const Group& each) { return each.follows(topic); });
    requireRoom({.partitions = more, .bookmarks = more * readers});
}

void WorldEditor::requireRoomToFollow(GroupId group, const std::vector<TopicId>& topics) const
{
    SceneSize more;
    for (const TopicId topic : topics) {
        more.bookmarks += m_world.group(group).follows(topic) ? 0 : m_world.broker().topic(topic).settings.partitions;
    }
    if (more.bookmarks > 0) {
        requireRoom(more);
    }
}

TopicId WorldEditor::topicNamed(const std::string& name) const
{
    return known(m_world.findTopic(name), name);
}

TopicId WorldEditor::liveTopicNamed(const std::string& name) const
{
    const TopicId id = topicNamed(name);
    require(!m_world.broker().topic(id).isDeleted, Refusal::Reason::TopicDeleted, name);
    return id;
}

TopicPartition WorldEditor::partitionNamed(const std::string& topic, PartitionId partition) const
{
    const TopicId id = liveTopicNamed(topic);
    require(indexOf(partition) < m_world.broker().topic(id).partitions.size(), Refusal::Reason::NoSuchPartition, topic,
            std::to_string(number(partition)));
    return {id, partition};
}

std::vector<TopicPartition> WorldEditor::partitionsNamed(const std::string& topic,
                                                         std::optional<PartitionId> partition) const
{
    return partition ? std::vector{partitionNamed(topic, *partition)} : m_world.partitionsOf(liveTopicNamed(topic));
}

Producer& WorldEditor::producerNamed(const std::string& name)
{
    return m_world.m_producers[indexOf(known(m_world.findProducer(name), name))];
}

Group& WorldEditor::groupNamed(const std::string& name)
{
    return m_world.m_groups[indexOf(known(m_world.findGroup(name), name))];
}

Consumer& WorldEditor::consumerNamed(const std::string& name)
{
    Consumer& consumer = m_world.m_consumers[indexOf(known(m_world.findConsumer(name), name))];
    require(!consumer.real, Refusal::Reason::RealConsumer, name);
    return consumer;
}

Consumer& WorldEditor::running(const std::string& name)
{
    Consumer& consumer = consumerNamed(name);
    require(consumer.process.has_value(), Refusal::Reason::NotRunning, name);
    return consumer;
}

Consumer& WorldEditor::runningWithPositions(const std::string& name, std::string_view verb)
{
    Consumer& consumer = running(name);
    require(!consumer.settings.isShare, Refusal::Reason::NotForShareGroups, std::string(verb));
    return consumer;
}

void WorldEditor::requireLeaders(const std::vector<TopicPartition>& partitions, bool writing) const
{
    for (const TopicPartition partition : partitions) {
        const ReplicaSet& replicas = m_world.broker().replicas(partition);
        // A transaction's records are written in one step, so they cannot wait for a stalled follower.
        require(writing ? replicas.readiness() == Readiness::Steady : replicas.isLed(),
                Refusal::Reason::PartitionUnavailable, m_world.broker().topic(partition.topic).name);
    }
}

} // namespace offsetlab
