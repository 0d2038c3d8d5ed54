#pragma once

#include "core/client/client_context.h"

namespace offsetlab {

/// A consumer's side of the classic group protocol: join, sync, heartbeat and leave.
class Membership {
public:
    Membership(JoinGroupRequest joinRequest, Millis heartbeatInterval);

    /// Takes the join as far as the coordinator allows, and returns the new assignment once it is through.
    std::optional<std::vector<TopicPartition>> advanceJoin(const ClientContext& context);
    void heartbeatIfDue(const ClientContext& context);
    void leave(const ClientContext& context);
    /// Acts on the coordinator's answer to a heartbeat or commit.
    void heed(ErrorCode error);

    /// Whether it holds a generation, and so may commit. It may know by now that a rebalance has begun.
    bool hasGeneration() const { return m_state == State::Stable || m_state == State::RejoinNeeded; }
    bool isStable() const { return m_state == State::Stable; }
    const GroupCredentials& credentials() const { return m_credentials; }
    Millis nextHeartbeat() const { return hasGeneration() ? m_nextHeartbeat : never; }

private:
    enum class State : std::uint8_t { Unjoined, Joining, Syncing, Stable, RejoinNeeded };

    void sendJoin(const ClientContext& context);
    void forgetMemberId();

    JoinGroupRequest m_joinRequest;
    Millis m_heartbeatInterval;
    GroupCredentials m_credentials;
    State m_state = State::Unjoined;
    Millis m_nextHeartbeat = never;
};

} // namespace offsetlab
