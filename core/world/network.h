#pragma once

#include "core/broker/broker_context.h"
#include "core/protocol/connection.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace offsetlab {

class Broker;

/// The queue of requests and replies between the clients and the broker. A request reaches the broker as it is posted.
/// Its reply can be taken in the same moment, unless the broker holds it back or it has been delayed.
class Network {
public:
    struct Envelope {
        Envelope(CorrelationId place, std::optional<ConsumerId> from)
            : id(place)
            , sender(from)
        {
        }

        CorrelationId id;
        /// None for producers and tools.
        std::optional<ConsumerId> sender;
        Millis replyArrives{};
        AnyExchange exchange;
        bool operator==(const Envelope&) const = default;
    };

    /// The reply to the consumer's next commit takes this long. With `never` it is lost.
    void delayCommitReply(ConsumerId consumer, Millis delay) { m_commitDelays.emplace(consumer, delay); }
    /// Drops whatever a process that has ended was waiting for.
    void disconnect(ConsumerId consumer);

    /// Oldest first.
    const std::vector<Envelope>& inFlight() const { return m_queue; }
    Millis nextArrivalAfter(Millis now) const;

    bool operator==(const Network&) const = default;

private:
    friend class NetworkConnection;

    std::vector<Envelope> m_queue;
    /// A consumer's are used up in order.
    std::multimap<ConsumerId, Millis> m_commitDelays;
};

/// The network as a client sees it. It is made for one moment, so that the network and the broker stay plain values.
class NetworkConnection final : public Connection {
public:
    NetworkConnection(Network& network, Broker& broker, const BrokerContext& context);

    void setSender(std::optional<ConsumerId> sender) { m_sender = sender; }

    void withdraw(CorrelationId id) override;
    std::int32_t partitionCount(TopicId topic) const override;
    TopicLife lifeOf(TopicId topic) const override;
    std::int64_t topicChanges() const override;
    std::optional<BrokerId> leaderOf(TopicPartition partition) const override;
    Readiness readinessOf(TopicPartition partition) const override;
    Readiness readinessOf(GroupId group) const override;
    std::int64_t elections() const override;
    bool isUp(BrokerId broker) const override;
    TopicSizes metadata(const std::vector<TopicId>& topics) const override;
    std::optional<TopicId> topicNamed(std::string_view name) const override;
    std::span<const Offset> highWatermarks(TopicId topic) const override;

private:
    AnyExchange& enqueue() override;
    CorrelationId deliver() override;
    AnyExchange& newest() override { return m_network.m_queue.back().exchange; }
    AnyExchange* answered(CorrelationId id) override;
    Millis delayOf(const AnyExchange& exchange);
    std::vector<Network::Envelope>::iterator find(CorrelationId id);

    Network& m_network;
    Broker& m_broker;
    const BrokerContext& m_context;
    std::optional<ConsumerId> m_sender;
};

} // namespace offsetlab
