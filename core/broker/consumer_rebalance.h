#pragma once

#include "core/broker/group_metadata.h"
#include "core/protocol/requests.h"

#include <cstdint>
#include <string>
#include <vector>

namespace offsetlab {

/// Rebalances under the consumer protocol (KIP-848): the broker sets a target, and each member gets there by itself.
/// A classic member of such a group learns its share through a join and a sync that wait for nobody.
class ConsumerRebalance {
public:
    /// Takes over a group from the classic protocol.
    void upgrade(const GroupContext& context);
    GroupMember& admit(const ConsumerHeartbeatRequest& request, const GroupContext& context);
    /// `converts` says that this heartbeat has upgraded the group.
    ConsumerHeartbeatResponse heartbeat(GroupMember& sender, const ConsumerHeartbeatRequest& request,
                                        const TopicSizes& topics, bool converts, const GroupContext& context);

    void bumpEpoch(RebalanceCause cause, const std::string& clientId, const GroupContext& context);
    void advance(GroupMember& member, const std::vector<TopicPartition>& owned, const GroupContext& context);
    void updateState(const GroupContext& context);
    /// A classic member must if it is behind the target, has something to give up, or can now have all that it awaits.
    bool mustRejoin(const GroupMetadata& group, const GroupMember& member) const;

    RemoteAssignor remoteAssignor() const { return m_remoteAssignor; }
    std::int32_t targetEpoch() const { return m_targetEpoch; }

    bool operator==(const ConsumerRebalance&) const = default;

private:
    void computeTarget(GroupMetadata& group) const;
    void reconcile(GroupMember& member, const std::vector<TopicPartition>& owned, const GroupContext& context) const;

    /// Every topic, as of the last heartbeat.
    TopicSizes m_topics;
    RemoteAssignor m_remoteAssignor{};
    std::int32_t m_targetEpoch = 0;
    Millis m_nextTarget{0};
};

} // namespace offsetlab
