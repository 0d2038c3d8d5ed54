#pragma once

#include "core/client/kafka_consumer.h"
#include "core/client/work_queue.h"

#include <map>

namespace offsetlab {

/// Bookmarks that were dropped, and wait for someone who may commit them.
using PendingMoves = std::map<TopicPartition, Offset>;

/// What must happen before a process has anything more to do.
struct WakeUp {
    Millis due = never;
    /// Or a record comes on one of these.
    PartitionMask awaited;
    /// It is waiting for an answer, so any moment may bring something.
    bool awaitsBroker = false;

    bool operator==(const WakeUp&) const = default;
};

/// One running process of a consumer: the application that polls, processes and commits. A crash discards all of it.
class PollLoop {
public:
    PollLoop(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    Millis nextDue() const;
    /// Runs until it has to wait, or has done a great deal. Harmless when nothing is due.
    WakeUp run(const ConsumerContext& context, PendingMoves& moves);
    /// Seeks to, and commits, each move for a partition that it owns; unless it is busy.
    void applyMoves(const ConsumerContext& context, PendingMoves& moves);
    void seek(const ConsumerContext& context, TopicPartition partition, Offset offset);
    void setPaused(const ConsumerContext& context, const std::vector<TopicPartition>& partitions, bool paused);
    /// To the topics that its identity has now.
    void resubscribe(const ConsumerContext& context) { m_client.subscribe(context.identity.topics); }
    /// The handler hangs. Without workers, that keeps the loop from polling.
    void freeze(const ConsumerContext& context, Millis duration);
    /// Returns whether an auto-commit went through. By default, on_close decides.
    bool close(const ConsumerContext& context, MembershipOperation operation = MembershipOperation::Default);

    /// From now on it takes no more records, and is done once it has processed and committed what it holds.
    void finishBatch() { m_finishing = true; }
    bool isDone() const { return m_finishing && !holdsWork(); }
    bool holdsWork() const { return isBusy() || !waiting().empty() || !m_owedCommits.empty(); }

    void pollByHand(const ConsumerContext& context, PendingMoves& moves);
    void processByHand(const ConsumerContext& context, std::int64_t count);
    void commitByHand(const ConsumerContext& context) { m_client.commitSync(context); }

    const KafkaConsumer& client() const { return m_client; }
    const WorkQueue& work() const { return m_work; }
    /// The record that the handler has been working on for longest.
    std::optional<ConsumerRecord> inHand() const;
    /// Polled, and waiting for the handler.
    const std::deque<ConsumerRecord>& waiting() const { return m_work.waiting(); }
    /// The offsets in hand and waiting.
    RangeSet polled(TopicPartition partition) const { return m_work.offsets(partition); }
    /// What it will process after what is in hand.
    std::optional<Offset> nextToProcess(TopicPartition partition) const;
    bool isFrozen() const { return m_thawAt != never; }
    /// How often in a row the handler has failed on this record.
    std::int64_t failuresAt(PartitionOffset record) const;
    Millis thawTime() const { return m_thawAt; }
    bool isBusy() const { return isFrozen() || !m_work.inHand().empty() || awaitsCommit(); }
    bool awaitsCommit() const { return m_client.commitsInFlight().blocks(); }
    bool isHeldBack() const { return m_isHeldBack; }
    bool hasWorkers() const { return m_hasWorkers; }
    /// An exception that the loop does not survive. Its owner must end it.
    const std::optional<ConsumerFailure>& failure() const { return m_failure; }

    bool operator==(const PollLoop&) const = default;

private:
    /// The positions after a poll, which are committed once its records are processed.
    struct OwedCommit {
        std::int64_t batch = 0;
        std::vector<PartitionOffset> positions;

        bool operator==(const OwedCommit&) const = default;
    };

    bool step(const ConsumerContext& context, PendingMoves& moves);
    bool isCutOff(const ConsumerContext& context) const;
    void acknowledge(const ConsumerContext& context, PartitionOffset record, AcknowledgeType type);
    bool canApply(const ConsumerContext& context, const PendingMoves& moves) const;
    bool enterPoll(const ConsumerContext& context, PendingMoves& moves);
    bool pollUntilRecords(const ConsumerContext& context, PendingMoves& moves);
    bool takeBatch(const ConsumerContext& context);
    void pollPaused(const ConsumerContext& context);
    void finishRecord(const ConsumerContext& context, const ConsumerRecord& input);
    void handleError(const ConsumerContext& context, const ConsumerFailure& failure);
    void reposition(TopicPartition partition, Offset offset);

    // poll_loop_pauses.cpp
    bool putsOffRetry(const ConsumerContext& context);
    void resumeDueRetries(const ConsumerContext& context);
    bool holdsBack(const ConsumerContext& context);

    // poll_loop_commits.cpp
    void commitBeforeProcessing(const ConsumerContext& context);
    void commitAfterRecord(const ConsumerContext& context, PartitionOffset done);
    bool commitFinishedBatch(const ConsumerContext& context);
    bool commitTransaction(const ConsumerContext& context);
    KafkaConsumer::RebalanceListener listener(const ConsumerContext& context);
    void onRevoked(const ConsumerContext& context, const std::vector<TopicPartition>& partitions, bool lost);
    void forget(TopicPartition partition);
    void onCommitFailed(const ConsumerContext& context);
    bool waitsToCommit(const ConsumerContext& context);
    void dropWhatIsHeld();

    bool m_hasWorkers;
    KafkaConsumer m_client;
    /// Empty between polls.
    Batch m_batch;
    WorkQueue m_work;
    bool m_started = false;
    bool m_finishing = false;
    /// Its next step needs a broker that is not there.
    bool m_isCutOff = false;
    std::int64_t m_batches = 0;
    std::vector<OwedCommit> m_owedCommits;
    /// The first offset that the open transaction has processed on each partition, to go back to if it is aborted.
    std::map<TopicPartition, Offset> m_transactionStart;
    /// It cannot work without committing, and a rebalance has refused it that.
    bool m_awaitsRejoin = false;
    Millis m_triedAgainAt = never;
    Millis m_backsOffUntil = never;
    Millis m_thawAt = never;
    /// When each paused partition of a retry topic has a record that is old enough.
    std::map<TopicPartition, Millis> m_retriesDue;
    /// Too much waits for its workers. It tells of that once, and not each time that they fall behind again.
    bool m_isHeldBack = false;
    bool m_wasEverHeldBack = false;
    /// Each partition's last failed record, and how often in a row it has failed.
    std::map<TopicPartition, std::pair<Offset, std::int64_t>> m_attempts;
    std::optional<ConsumerFailure> m_failure;
};

} // namespace offsetlab
