#include "core/world/network.h"

#include "core/broker/request_handler.h"

#include <algorithm>
#include <variant>

namespace offsetlab {

void Network::disconnect(ConsumerId consumer)
{
    std::erase_if(m_queue, [consumer](const Envelope& each) { return each.sender == consumer; });
}

Millis Network::nextArrivalAfter(Millis now) const
{
    Millis next = never;
    for (const Envelope& each : m_queue) {
        next = each.replyArrives > now ? std::min(next, each.replyArrives) : next;
    }
    return next;
}

NetworkConnection::NetworkConnection(Network& network, Broker& broker, const BrokerContext& context)
    : Connection(!broker.controller().isUntroubled())
    , m_network(network)
    , m_broker(broker)
    , m_context(context)
{
}

// An id is free again once its reply is taken, so a request that changes nothing leaves the world as it was.
AnyExchange& NetworkConnection::enqueue()
{
    std::vector<Network::Envelope>& queue = m_network.m_queue;
    const CorrelationId id{queue.empty() ? 0 : number(queue.back().id) + 1};
    return queue.emplace_back(id, m_sender).exchange;
}

CorrelationId NetworkConnection::deliver()
{
    Network::Envelope& envelope = m_network.m_queue.back();
    const Millis delay = delayOf(envelope.exchange);
    envelope.replyArrives = delay == never ? never : m_context.now + delay;
    handle(m_broker, envelope.exchange, m_context);
    return envelope.id;
}

// The broker looks again at a request that it has held back when its sender does, which keeps the order of a moment.
AnyExchange* NetworkConnection::answered(CorrelationId id)
{
    Network::Envelope& envelope = *find(id);
    const auto hasReply = [](const auto& exchange) { return exchange.reply.has_value(); };
    if (!std::visit(hasReply, envelope.exchange)) {
        handle(m_broker, envelope.exchange, m_context);
    }
    return envelope.replyArrives <= m_context.now && std::visit(hasReply, envelope.exchange) ? &envelope.exchange
                                                                                             : nullptr;
}

void NetworkConnection::withdraw(CorrelationId id)
{
    m_network.m_queue.erase(find(id));
}

Millis NetworkConnection::delayOf(const AnyExchange& exchange)
{
    if (!m_sender || !std::holds_alternative<Exchange<OffsetCommitRequest>>(exchange)) {
        return Millis{0};
    }
    const auto [first, last] = m_network.m_commitDelays.equal_range(*m_sender);
    return first == last ? Millis{0} : m_network.m_commitDelays.extract(first).mapped();
}

std::vector<Network::Envelope>::iterator NetworkConnection::find(CorrelationId id)
{
    return std::ranges::lower_bound(m_network.m_queue, id, {}, &Network::Envelope::id);
}

std::int32_t NetworkConnection::partitionCount(TopicId topic) const
{
    return m_broker.topic(topic).partitionCount();
}

TopicLife NetworkConnection::lifeOf(TopicId topic) const
{
    return m_broker.topic(topic).life;
}

std::int64_t NetworkConnection::topicChanges() const
{
    return m_broker.topicChanges();
}

std::optional<BrokerId> NetworkConnection::leaderOf(TopicPartition partition) const
{
    const ReplicaSet& replicas = m_broker.replicas(partition);
    return replicas.liveLeader();
}

Readiness NetworkConnection::readinessOf(TopicPartition partition) const
{
    return m_broker.replicas(partition).readiness();
}

Readiness NetworkConnection::readinessOf(GroupId group) const
{
    return m_broker.offsetsTopic().homeOf(group).replicas.readiness();
}

std::int64_t NetworkConnection::elections() const
{
    return m_broker.elections();
}

bool NetworkConnection::isUp(BrokerId broker) const
{
    return m_broker.controller().node(broker).isUp();
}

TopicSizes NetworkConnection::metadata(const std::vector<TopicId>& topics) const
{
    return m_broker.metadata(topics);
}

std::optional<TopicId> NetworkConnection::topicNamed(std::string_view name) const
{
    return m_broker.topicNamed(name);
}

std::span<const Offset> NetworkConnection::highWatermarks(TopicId topic) const
{
    return m_broker.topic(topic).highWatermarks;
}

} // namespace offsetlab
