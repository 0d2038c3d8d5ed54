#pragma once

#include "core/client/client_context.h"
#include "core/client/rebalance_step.h"

namespace offsetlab {

/// A consumer's side of the consumer protocol (KIP-848), or of a share group. Heartbeats bring its assignment, and the
/// next poll adopts it.
class ConsumerMembership {
public:
    ConsumerMembership(const ConsumerIdentity& identity, const ConsumerSettings& settings);

    std::optional<RebalanceStep> advance(const ConsumerContext& context);
    void heartbeatIfDue(const ConsumerContext& context);
    void subscribe(const std::vector<TopicId>& topics) { m_request.topics = topics; }
    /// The broker watches the topics for it.
    void refreshMetadataIfDue(const ConsumerContext& /*context*/) const { }
    void leave(const ConsumerContext& context, MembershipOperation operation);
    void heed(ErrorCode error);

    bool hasGeneration() const { return !m_request.credentials.member.empty(); }
    bool isStable() const { return hasGeneration() && m_assignment == m_request.owned && !m_owesAcknowledgement; }
    bool isJoining() const { return false; }
    const GroupCredentials& credentials() const { return m_request.credentials; }
    const std::vector<TopicId>& topics() const { return m_request.topics; }
    Millis nextHeartbeat() const { return hasGeneration() ? m_nextHeartbeat : never; }
    Millis nextMetadataRefresh() const { return nextHeartbeat(); }
    /// Its background thread sleeps from one heartbeat to the next.
    Millis whenItNotices(Millis deadline) const
    {
        return m_nextHeartbeat + roundUp(std::max(deadline - m_nextHeartbeat, Millis{0}), m_heartbeatInterval);
    }

    bool operator==(const ConsumerMembership&) const = default;

private:
    ErrorCode send(const ConsumerContext& context);

    ConsumerHeartbeatRequest m_request;
    std::vector<TopicPartition> m_assignment;
    bool m_owesAcknowledgement = false;
    Millis m_heartbeatInterval{};
    Millis m_nextHeartbeat = never;
};

} // namespace offsetlab
