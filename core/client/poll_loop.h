#pragma once

#include "core/client/kafka_consumer.h"

namespace offsetlab {

/// Bookmarks that were dropped, and wait for someone who may commit them.
using PendingMoves = std::map<TopicPartition, Offset>;

/// One running process of a consumer: the application that polls, processes and commits. A crash discards all of it.
class PollLoop {
public:
    PollLoop(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    Millis nextDue() const { return std::min(m_client.nextDue(), m_doneAt); }
    /// Runs until it has to wait. Harmless when nothing is due.
    void run(const ClientContext& context, PendingMoves& moves);

    /// Seeks to, and commits, each move for a partition that it owns; unless a record is in hand.
    void applyMoves(const ClientContext& context, PendingMoves& moves);
    void seek(const ClientContext& context, TopicPartition partition, Offset offset);
    bool close(const ClientContext& context) { return m_client.close(context); }
    void setProcessingTime(Millis time) { m_processing = time; }

    void pollByHand(const ClientContext& context, PendingMoves& moves);
    void processByHand(const ClientContext& context, std::int64_t count);
    void commitByHand(const ClientContext& context) { m_client.commitSync(context); }

    const KafkaConsumer& client() const { return m_client; }
    /// The record that the handler is working on.
    const std::optional<ConsumerRecord>& inHand() const { return m_inHand; }
    /// Polled, and waiting for the handler.
    const std::deque<ConsumerRecord>& waiting() const { return m_waiting; }
    /// The offsets in hand and waiting.
    RangeSet polled(TopicPartition partition) const;
    /// What it will process after the record in hand.
    std::optional<Offset> nextToProcess(TopicPartition partition) const;
    /// An exception that the loop does not handle. Its owner must close it.
    const std::optional<ConsumerFailure>& failure() const { return m_failure; }

    bool operator==(const PollLoop&) const = default;

private:
    bool enterPoll(const ClientContext& context, PendingMoves& moves);
    bool pollUntilRecords(const ClientContext& context, PendingMoves& moves);
    bool takeBatch(const ClientContext& context);
    void pollInBackground(const ClientContext& context, PendingMoves& moves);
    void finishRecord(const ClientContext& context);
    void reposition(TopicPartition partition, Offset offset);

    ConsumerId m_id;
    CommitMode m_mode;
    Millis m_processing;
    KafkaConsumer m_client;
    std::deque<ConsumerRecord> m_waiting;
    std::optional<ConsumerRecord> m_inHand;
    Millis m_doneAt = never;
    bool m_owesBatchCommit = false;
    std::optional<ConsumerFailure> m_failure;
};

} // namespace offsetlab
