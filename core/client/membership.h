#pragma once

#include "core/client/client_context.h"

namespace offsetlab {

/// A consumer's side of the classic group protocol: join, sync, heartbeat and leave.
class Membership {
public:
    Membership(JoinGroupRequest joinRequest, Millis heartbeatInterval, Millis metadataMaxAge);

    /// Takes the join as far as the coordinator allows, and returns the new assignment once it is through.
    std::optional<std::vector<TopicPartition>> advanceJoin(const ClientContext& context);
    void heartbeatIfDue(const ClientContext& context);
    /// Returns true, and will rejoin, if it leads and the partitions are no longer those that it shared out.
    bool refreshMetadataIfDue(const ClientContext& context);
    void leave(const ClientContext& context);
    /// Acts on the coordinator's answer to a heartbeat or commit.
    void heed(ErrorCode error);

    /// Whether it holds a generation, and so may commit. It may know by now that a rebalance has begun.
    bool hasGeneration() const { return m_state == State::Stable || m_state == State::RejoinNeeded; }
    bool isStable() const { return m_state == State::Stable; }
    const GroupCredentials& credentials() const { return m_credentials; }
    Millis nextHeartbeat() const { return hasGeneration() ? m_nextHeartbeat : never; }
    /// `never` for a follower: what it learns about partitions starts no rebalance.
    Millis nextMetadataRefresh() const { return isStable() && !m_sharedOut.empty() ? m_nextMetadataRefresh : never; }

    bool operator==(const Membership&) const = default;

private:
    enum class State : std::uint8_t { Unjoined, Joining, Syncing, Stable, RejoinNeeded };

    void sendJoin(const ClientContext& context);
    void forgetMemberId();

    JoinGroupRequest m_joinRequest;
    Millis m_heartbeatInterval;
    Millis m_metadataMaxAge;
    GroupCredentials m_credentials;
    State m_state = State::Unjoined;
    Millis m_nextHeartbeat = never;
    Millis m_nextMetadataRefresh = never;
    /// The partition counts behind its last assignment; empty unless it leads.
    std::map<TopicId, std::int32_t> m_sharedOut;
};

} // namespace offsetlab
