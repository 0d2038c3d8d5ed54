#pragma once

#include "core/client/client_context.h"
#include "core/client/rebalance_step.h"

namespace offsetlab {

/// A consumer's side of the classic group protocol: join, sync, heartbeat and leave.
class ClassicMembership {
public:
    ClassicMembership(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    std::optional<RebalanceStep> advance(const ConsumerContext& context);
    void heartbeatIfDue(const ConsumerContext& context);
    void subscribe(const std::vector<TopicId>& topics);
    /// It will rejoin if it leads, and the partitions are no longer those that it shared out.
    void refreshMetadataIfDue(const ConsumerContext& context);
    void leave(const ConsumerContext& context, MembershipOperation operation);
    void heed(ErrorCode error);

    bool hasGeneration() const { return m_state == State::Stable || m_state == State::RejoinNeeded; }
    bool isStable() const { return m_state == State::Stable; }
    bool isFenced() const { return m_state == State::Fenced; }
    bool isJoining() const { return m_state == State::Joining || m_state == State::Syncing; }
    const GroupCredentials& credentials() const { return m_credentials; }
    const std::vector<TopicId>& topics() const { return m_topics; }
    Millis nextHeartbeat() const { return hasGeneration() || m_state == State::Syncing ? m_nextHeartbeat : never; }
    /// `never` for a follower: what it learns about partitions starts no rebalance.
    Millis nextMetadataRefresh() const { return isStable() && !m_sharedOut.empty() ? m_nextMetadataRefresh : never; }

    Millis whenItNotices(Millis deadline) const { return deadline; }

    bool operator==(const ClassicMembership&) const = default;

private:
    enum class State : std::uint8_t { Unjoined, Joining, Syncing, Stable, RejoinNeeded, Fenced };

    RebalanceStep prepare();
    RebalanceStep sendJoin(const ConsumerContext& context);
    std::optional<RebalanceStep> awaitJoin(const ConsumerContext& context);
    /// Sends the request unless it is out already, and gives its reply once the broker stops holding that back.
    template <typename Request>
    std::optional<typename Request::Reply> await(const ConsumerContext& context, Request request);
    std::optional<RebalanceStep> awaitSync(const ConsumerContext& context, const Assignment& assignment);
    void forgetMemberId();
    void scheduleMetadataRefresh(const ConsumerContext& context);

    /// What it will next join with.
    std::vector<TopicId> m_topics;
    JoinGroupRequest m_joinRequest;
    std::optional<CorrelationId> m_awaited;
    GroupCredentials m_credentials;
    State m_state = State::Unjoined;
    /// This generation's.
    Assignor m_assignor{};
    /// It has done what comes before a join, which a join that is retried does not repeat.
    bool m_prepared = false;
    std::vector<TopicPartition> m_owned;
    Millis m_nextHeartbeat = never;
    Millis m_nextMetadataRefresh = never;
    /// The partition counts behind its last assignment; empty unless it leads.
    TopicSizes m_sharedOut;
    std::int64_t m_topicChangesSeen = 0;
};

} // namespace offsetlab
