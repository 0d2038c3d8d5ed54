#pragma once

#include "core/client/client_context.h"

#include <deque>
#include <functional>
#include <map>

namespace offsetlab {

/// A producer's records between send() and their outcome: batches, requests in flight, retries and time-outs.
class Sender {
public:
    explicit Sender(SenderId id)
        : m_id(id)
    {
    }

    void add(const ClientContext& context, const ProducerSettings& settings, TopicPartition partition, Record record);
    void run(const ClientContext& context, const ProducerSettings& settings);
    /// Its connection will break just before the next reply.
    void loseNextReply() { ++m_repliesToLose; }
    /// Counts a record that needed no batch.
    void noteSentAtOnce(bool succeeded) { ++(succeeded ? m_acknowledged : m_failed); }
    /// Its process has gone, with all that it held.
    void abandon();

    bool isIdle() const { return m_unanswered == 0 && m_requests.empty(); }
    bool willLoseReply() const { return m_repliesToLose > 0; }
    Millis nextDue() const { return m_nextDue; }
    SenderId id() const { return m_id; }
    // In records.
    std::int64_t acknowledged() const { return m_acknowledged; }
    std::int64_t failed() const { return m_failed; }
    std::int64_t unanswered() const { return m_unanswered; }
    /// The oldest few that have not been answered, in flight or not, of the batches whose serials `picks` takes.
    std::vector<Record> oldestUnanswered(TopicPartition partition, std::size_t most,
                                         const std::function<bool(std::int64_t)>& picks) const;

    bool operator==(const Sender&) const = default;

private:
    using Outcome = event::BatchReported::Outcome;

    struct Batch {
        TopicPartition partition;
        /// Its place among this producer's batches, and that of the one which it sends again, or its own.
        std::int64_t serial = 0;
        std::int64_t intent = 0;
        Millis createdAt{};
        Millis readyAt{};
        CopyOnWrite<std::vector<Record>> records;
        std::int64_t bytes = 0;
        std::int64_t attempts = 0;
        std::optional<BatchSequence> sequence;
        /// Of the attempt in flight, once the broker has come to it.
        std::optional<ProduceBatchResponse> response;
        /// It has timed out in flight. The request may still arrive.
        bool isGivenUp = false;

        bool operator==(const Batch&) const = default;
    };

    struct Queue {
        std::deque<Batch> batches;
        std::int32_t epoch = 0;
        std::int64_t nextSequence = 0;
        std::int64_t newestWritten = 0;

        bool operator==(const Queue&) const = default;
    };

    struct Request {
        Millis sentAt{};
        Acks acks{};
        std::vector<Batch> batches;

        bool operator==(const Request&) const = default;
    };

    struct Context : ClientContext {
        const ProducerSettings& settings;
    };

    void expire(const Context& context);
    bool drain(const Context& context);
    bool serve(const Context& context, BrokerId broker, std::deque<Request>& requests);
    /// Returns whether the broker has its reply ready.
    bool deliver(const Context& context, Request& request);
    void disconnect(const Context& context, std::deque<Request>& requests, ErrorCode error);
    void conclude(const Context& context, Batch batch, ErrorCode error);
    void retry(const Context& context, Batch batch, ErrorCode error);
    void fail(const Context& context, const Batch& batch, ErrorCode error);
    void release(const Batch& batch);
    void report(const Context& context, const Batch& batch, Outcome outcome, ErrorCode error, Millis backoff = {});
    Millis findNextDue(const Context& context) const;

    SenderId m_id;
    std::map<TopicPartition, Queue> m_queues;
    /// By connection, oldest first.
    std::map<BrokerId, std::deque<Request>> m_requests;
    std::int64_t m_serials = 0;
    std::int64_t m_repliesToLose = 0;
    std::int64_t m_acknowledged = 0;
    std::int64_t m_failed = 0;
    std::int64_t m_unanswered = 0;
    std::int64_t m_bytesHeld = 0;
    Millis m_nextDue = never;
    std::pair<Outcome, ErrorCode> m_lastReport{Outcome::Acknowledged, ErrorCode::None};
};

} // namespace offsetlab
