#pragma once

#include "core/protocol/requests.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace offsetlab {

/// Tells a request from the others on the queue.
enum class CorrelationId : std::int64_t { };

/// A client's end of the queue of requests and replies, and its metadata.
class Connection {
public:
    virtual ~Connection() = default;

    template <typename Request>
    CorrelationId post(Request request)
    {
        enqueue().emplace<Exchange<Request>>().request = std::move(request);
        return deliver();
    }

    /// Takes a reply off the queue. None while the broker holds it back, or it is on its way or lost.
    template <typename Request>
    std::optional<typename Request::Reply> take(CorrelationId id)
    {
        AnyExchange* exchange = answered(id);
        if (exchange == nullptr) {
            return std::nullopt;
        }
        auto reply = std::move(std::get<Exchange<Request>>(*exchange).reply);
        withdraw(id);
        return reply;
    }

    /// For the kinds of request whose reply is never held back, late or lost.
    template <typename Request>
    Request::Reply ask(Request request)
    {
        const CorrelationId id = post(std::move(request));
        auto reply = std::move(std::get<Exchange<Request>>(newest()).reply).value();
        withdraw(id);
        return reply;
    }

    std::optional<Offset> committed(GroupId group, TopicPartition partition)
    {
        const std::optional<OffsetAndEpoch> stored = ask(OffsetFetchRequest{group, partition});
        return stored ? std::optional(stored->offset) : std::nullopt;
    }

    /// Its reply is no longer wanted.
    virtual void withdraw(CorrelationId id) = 0;

    // A real client keeps these in a cache, so they are no requests.
    /// 0 while the topic is deleted.
    virtual std::int32_t partitionCount(TopicId topic) const = 0;
    virtual TopicLife lifeOf(TopicId topic) const = 0;
    /// Grows whenever a topic is deleted or made again.
    virtual std::int64_t topicChanges() const = 0;
    /// None without one that can be reached.
    virtual std::optional<BrokerId> leaderOf(TopicPartition partition) const = 0;
    virtual Readiness readinessOf(TopicPartition partition) const = 0;
    /// Grows whenever a partition gets a leader.
    virtual std::int64_t elections() const = 0;
    virtual bool isUp(BrokerId broker) const = 0;
    /// Of the group's partition of __consumer_offsets.
    virtual Readiness readinessOf(GroupId group) const = 0;
    /// Until a broker has been crashed, stopped or slowed, everything is steady.
    bool hasHadFailures() const { return m_hasHadFailures; }
    bool hasCoordinator(GroupId group) const { return !m_hasHadFailures || readinessOf(group) != Readiness::Unled; }
    bool takesCommits(GroupId group) const { return takesWrites(readinessOf(group)); }
    virtual TopicSizes metadata(const std::vector<TopicId>& topics) const = 0;
    virtual std::optional<TopicId> topicNamed(std::string_view name) const = 0;
    /// Each partition's high watermark, until the topic next changes. It stands for a fetch that waits at the broker,
    /// and so need not be sent again and again.
    virtual std::span<const Offset> highWatermarks(TopicId topic) const = 0;

    bool has(TopicPartition partition) const { return number(partition.partition) < partitionCount(partition.topic); }

protected:
    explicit Connection(bool hasHadFailures)
        : m_hasHadFailures(hasHadFailures)
    {
    }

private:
    /// A new place at the end of the queue, which deliver() sends once it is filled in.
    virtual AnyExchange& enqueue() = 0;
    virtual CorrelationId deliver() = 0;
    virtual AnyExchange& newest() = 0;
    /// Null until its reply has arrived.
    virtual AnyExchange* answered(CorrelationId id) = 0;

    /// Every poll asks. A connection lasts for one moment, or for one action.
    bool m_hasHadFailures;
};

} // namespace offsetlab
