#pragma once

#include "core/world/world.h"

#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

/// Never leaves perform().
struct RefusedAction : std::exception {
    explicit RefusedAction(Refusal why)
        : refusal(std::move(why))
    {
    }

    Refusal refusal;
};

inline void require(bool condition, Refusal::Reason reason, const std::string& subject, const std::string& detail = {})
{
    if (!condition) {
        throw RefusedAction({reason, subject, detail});
    }
}

/// The right to change a world at its present moment, which actions and the ends of processes need.
class WorldEditor {
public:
    explicit WorldEditor(World& world);
    WorldEditor(const WorldEditor&) = delete;
    WorldEditor& operator=(const WorldEditor&) = delete;

    // What each kind of actor acts with. A client's is for use at once, since they share the connection.
    const BrokerContext& asBroker() const { return m_brokerContext; }

    ClientContext asClient(std::optional<ConsumerId> sender = {})
    {
        m_connection.setSender(sender);
        return {m_world.m_now, m_connection, m_world.m_events.clientOutbox()};
    }

    ConsumerContext as(const Consumer& consumer)
    {
        return {asClient(consumer.identity.id), consumer.identity, consumer.settings, m_world.m_database};
    }

    void raise(EventBody&& body) { m_world.m_events.raise(std::move(body)); }

    const World& world() const { return m_world; }
    Broker& broker() { return m_world.m_broker; }
    Network& network() { return m_world.m_network; }
    Ledger& ledger() { return m_world.m_ledger; }
    std::vector<Producer>& producers() { return m_world.m_producers; }
    std::vector<Group>& groups() { return m_world.m_groups; }
    std::vector<Consumer>& consumers() { return m_world.m_consumers; }
    Producer& console(TopicId topic) { return m_world.m_consoles.at(indexOf(topic)); }
    Consumer& consumer(ConsumerId id) { return m_world.m_consumers.at(indexOf(id)); }
    Group& groupOf(const Consumer& consumer) { return m_world.m_groups[indexOf(consumer.identity.group)]; }

    template <typename Spec>
    decltype(auto) add(const Spec& spec)
    {
        return m_world.add(spec);
    }

    Consumer& addConsumer(Group& group) { return m_world.addConsumer(group); }
    void follow(Group& group, TopicId topic) { m_world.follow(group, topic); }

    void requireRoom(const SceneSize& more) const;
    void requireRoomToGrow(TopicId topic, std::int64_t partitions) const;
    void requireRoomToFollow(GroupId group, const std::vector<TopicId>& topics) const;
    // Each of these refuses the action if there is no such thing.
    TopicId topicNamed(const std::string& name) const;
    /// One that Kafka has now.
    TopicId liveTopicNamed(const std::string& name) const;
    TopicPartition partitionNamed(const std::string& topic, PartitionId partition) const;
    /// Every partition of the topic when there is none.
    std::vector<TopicPartition> partitionsNamed(const std::string& topic, std::optional<PartitionId> partition) const;
    Producer& producerNamed(const std::string& name);
    Group& groupNamed(const std::string& name);
    /// A simulated one.
    Consumer& consumerNamed(const std::string& name);
    Consumer& running(const std::string& name);
    /// One that has positions, which a share consumer has not. `verb` is what would need them.
    Consumer& runningWithPositions(const std::string& name, std::string_view verb);
    void requireABroker() const { require(m_world.broker().firstUp().has_value(), Refusal::Reason::NoBrokerUp, {}); }
    /// With acks = all, if it is for `writing`.
    void requireLeaders(const std::vector<TopicPartition>& partitions, bool writing) const;

private:
    World& m_world;
    BrokerContext m_brokerContext;
    NetworkConnection m_connection;
};

} // namespace offsetlab
