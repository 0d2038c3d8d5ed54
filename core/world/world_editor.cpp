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

TopicId WorldEditor::topicNamed(const std::string& name) const
{
    return known(m_world.findTopic(name), name);
}

TopicPartition WorldEditor::partitionNamed(const std::string& topic, PartitionId partition) const
{
    const TopicId id = topicNamed(topic);
    require(indexOf(partition) < m_world.broker().topic(id).partitions.size(), Refusal::Reason::NoSuchPartition, topic,
            std::to_string(number(partition)));
    return {id, partition};
}

std::vector<TopicPartition> WorldEditor::partitionsNamed(const std::string& topic,
                                                         std::optional<PartitionId> partition) const
{
    return partition ? std::vector{partitionNamed(topic, *partition)} : m_world.partitionsOf(topicNamed(topic));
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
    return m_world.m_consumers[indexOf(known(m_world.findConsumer(name), name))];
}

Consumer& WorldEditor::running(const std::string& name)
{
    Consumer& consumer = consumerNamed(name);
    require(consumer.process.has_value(), Refusal::Reason::NotRunning, name);
    return consumer;
}

} // namespace offsetlab
