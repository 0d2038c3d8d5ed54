#pragma once

#include "core/client/client_context.h"
#include "core/client/consumer_identity.h"
#include "core/client/rebalance_step.h"

namespace offsetlab {

/// A consumer's side of the classic group protocol: join, sync, heartbeat and leave.
class ClassicMembership {
public:
    ClassicMembership(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    std::optional<RebalanceStep> advance(const ClientContext& context);
    void heartbeatIfDue(const ClientContext& context);
    /// Returns true, and will rejoin, if it leads and the partitions are no longer those that it shared out.
    bool refreshMetadataIfDue(const ClientContext& context);
    void leave(const ClientContext& context, MembershipOperation operation);
    void heed(ErrorCode error);

    bool hasGeneration() const { return m_state == State::Stable || m_state == State::RejoinNeeded; }
    bool isStable() const { return m_state == State::Stable; }
    bool isJoining() const { return m_state == State::Joining || m_state == State::Syncing; }
    const GroupCredentials& credentials() const { return m_credentials; }
    Millis nextHeartbeat() const { return hasGeneration() || m_state == State::Syncing ? m_nextHeartbeat : never; }
    /// `never` for a follower: what it learns about partitions starts no rebalance.
    Millis nextMetadataRefresh() const { return isStable() && !m_sharedOut.empty() ? m_nextMetadataRefresh : never; }

    Millis whenItNotices(Millis deadline) const { return deadline; }

    bool operator==(const ClassicMembership&) const = default;

private:
    enum class State : std::uint8_t { Unjoined, Joining, Syncing, Stable, RejoinNeeded };

    RebalanceStep prepare();
    RebalanceStep sendJoin(const ClientContext& context);
    std::optional<RebalanceStep> awaitJoin(const ClientContext& context);
    std::optional<RebalanceStep> awaitSync(const ClientContext& context, const Assignment& assignment);
    void forgetMemberId();

    JoinGroupRequest m_joinRequest;
    Millis m_heartbeatInterval;
    Millis m_metadataMaxAge;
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
};

} // namespace offsetlab
