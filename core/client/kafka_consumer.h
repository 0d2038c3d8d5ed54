#pragma once

#include "core/client/commits_in_flight.h"
#include "core/client/fetcher.h"
#include "core/client/membership.h"
#include "core/client/share_fetcher.h"

#include <functional>
#include <set>

namespace offsetlab {

/// The client library, after Kafka's Java consumer; with a commit timer, after librdkafka's way of committing.
/// The application around it is a PollLoop.
class KafkaConsumer {
public:
    using Trigger = event::Committed::Trigger;
    /// Told of partitions just before they go.
    using RebalanceListener = std::function<void(const std::vector<TopicPartition>& partitions, bool lost)>;

    KafkaConsumer(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    /// The background thread: heartbeats, a commit timer, and leaving the group if the application has stopped polling.
    void runHeartbeatThread(const ConsumerContext& context);
    /// The first part of a poll. False while a rebalance keeps the caller from reading.
    tl::expected<bool, ConsumerFailure> ensureActiveGroup(const ConsumerContext& context,
                                                          const RebalanceListener& listener);
    /// The rest of a poll. If the batch stays empty, the caller is still waiting inside it.
    tl::expected<void, ConsumerFailure> poll(const ConsumerContext& context, Batch& batch);
    /// The rest of a poll with every partition paused: finds and resets positions, and returns nothing.
    tl::expected<void, ConsumerFailure> pollPaused(const ConsumerContext& context);
    /// The application is no longer inside a poll, if it was.
    void leavePoll(const ConsumerContext& context);

    /// Commits every position. False if it was refused at once; a reply that is late goes to takeLateReplies().
    bool commitSync(const ConsumerContext& context);
    /// With Trigger::Transaction, this also commits the open transaction. Offsets that are given have no leader epochs.
    bool commit(const ConsumerContext& context, std::span<const PartitionOffset> offsets,
                Trigger trigger = Trigger::Application);
    /// The same for positions, which have.
    bool commitPositions(const ConsumerContext& context, std::vector<PartitionOffset> positions, Trigger trigger);
    void acknowledge(const ConsumerContext& context, PartitionOffset record, AcknowledgeType type)
    {
        m_shares.acknowledge(context, record, type);
    }
    /// False if a commit that the application waits for has failed.
    bool takeLateReplies(const ConsumerContext& context);
    /// Runs the callbacks of commitAsync, as a poll or another commit does.
    void invokeCallbacks(const ConsumerContext& context);
    void seek(TopicPartition partition, Offset offset);
    void pause(TopicPartition partition) { m_fetcher.pause(partition); }
    void resume(TopicPartition partition) { m_fetcher.resume(partition); }
    void subscribe(const std::vector<TopicId>& topics) { m_membership.subscribe(topics); }
    /// Returns whether an auto-commit went through.
    bool close(const ConsumerContext& context, const RebalanceListener& listener, MembershipOperation operation);

    /// What only a poll can do is left out while the loop `isBlocked`.
    Millis nextDue(bool isBlocked) const;
    /// When the timer, the next poll or one that is waiting will auto-commit; or `never`.
    Millis autoCommitTime() const { return m_hasCommitTimer || m_membership.isStable() ? m_nextAutoCommit : never; }
    /// When it leaves the group unless the application polls; `never` during a poll.
    /// The heartbeat thread watches it, and begins before the member has collected its assignment.
    Millis pollDeadline() const;
    /// When it will next match its pattern against the topics, or `never`.
    Millis nextPatternMatch() const { return m_nextPatternMatch; }
    const CommitsInFlight& commitsInFlight() const { return m_commits; }
    const Membership& membership() const { return m_membership; }
    const Fetcher& fetcher() const { return m_fetcher; }

    bool operator==(const KafkaConsumer&) const = default;

private:
    tl::expected<void, ConsumerFailure> commitAndFindPositions(const ConsumerContext& context);
    void watchTopics(const ConsumerContext& context);
    void matchPatternIfDue(const ConsumerContext& context);
    void leaveForNotPolling(const ConsumerContext& context);
    void take(const ConsumerContext& context, const RebalanceStep& step, const RebalanceListener& listener);
    bool commit(const ConsumerContext& context, const CommitCall& call);
    std::optional<OffsetCommitResponse> send(const ConsumerContext& context, const CommitCall& call);
    bool conclude(const ConsumerContext& context, const CommitCall& call, const OffsetCommitResponse& reply);
    bool autoCommit(const ConsumerContext& context, Trigger trigger);
    void restartAutoCommitTimer(const ConsumerContext& context);

    bool m_hasCommitTimer;
    Membership m_membership;
    Fetcher m_fetcher;
    ShareFetcher m_shares;
    CommitsInFlight m_commits;
    /// The offsets of commits that have timed out, which their callbacks will send again.
    std::vector<std::vector<PartitionOffset>> m_retries;
    std::int64_t m_topicChangesSeen = 0;
    Millis m_nextPatternMatch = never;
    Millis m_nextAutoCommit = never;
    Millis m_pollDeadline = never;
    std::int64_t m_lastBatchSize = 0;
    /// Where the commit timer has something to say: a record has been handed over since the assignment or a seek.
    std::set<TopicPartition> m_handedOver;
    /// Where there has been a seek since the last commit.
    std::set<TopicPartition> m_sought;
};

} // namespace offsetlab
