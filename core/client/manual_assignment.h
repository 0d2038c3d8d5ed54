#pragma once

#include "core/client/client_context.h"
#include "core/client/rebalance_step.h"

namespace offsetlab {

/// A consumer's side of assign(): it takes its partitions, and no coordinator hears of it except by its commits.
class ManualAssignment {
public:
    explicit ManualAssignment(const ConsumerIdentity& identity)
        : m_credentials{.group = identity.group}
        , m_topics(identity.topics)
    {
    }

    /// It asks once which partitions there are, and so never learns of added ones.
    std::optional<RebalanceStep> advance(const ConsumerContext& context);
    void subscribe(const std::vector<TopicId>& topics)
    {
        m_isAssigned = std::exchange(m_topics, topics) == topics && m_isAssigned;
    }
    void heartbeatIfDue(const ConsumerContext& /*context*/) const { }
    void refreshMetadataIfDue(const ConsumerContext& /*context*/) const { }
    void leave(const ConsumerContext& /*context*/, MembershipOperation /*operation*/) const { }
    void heed(ErrorCode /*error*/) const { }

    bool hasGeneration() const { return true; }
    bool isStable() const { return m_isAssigned; }
    bool isJoining() const { return false; }
    const GroupCredentials& credentials() const { return m_credentials; }
    const std::vector<TopicId>& topics() const { return m_topics; }
    Millis nextHeartbeat() const { return never; }
    Millis nextMetadataRefresh() const { return never; }
    Millis whenItNotices(Millis deadline) const { return deadline; }

    bool operator==(const ManualAssignment&) const = default;

private:
    GroupCredentials m_credentials;
    std::vector<TopicId> m_topics;
    bool m_isAssigned = false;
};

} // namespace offsetlab
