#pragma once

#include "core/broker/classic_rebalance.h"
#include "core/broker/consumer_rebalance.h"
#include "core/broker/group_offsets.h"
#include "core/broker/share_group.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

/// The broker's side of one group. It hands each request to the group's protocol, which is the consumer protocol for
/// as long as any member speaks that, and converts the group from one to the other.
class GroupCoordinator {
public:
    GroupCoordinator(GroupId id, const BrokerSettings& settings, Random memberIds, const GroupSettings& group = {});

    tl::expected<MemberId, ErrorCode> join(const JoinGroupRequest& request, const BrokerContext& context);
    // These two give nothing while the answer is held back.
    std::optional<JoinGroupResponse> joinResponse(const GroupCredentials& credentials) const;
    std::optional<SyncGroupResponse> sync(const SyncGroupRequest& request, const BrokerContext& context);
    ErrorCode heartbeat(const GroupCredentials& credentials, Millis now);
    ConsumerHeartbeatResponse consumerHeartbeat(const ConsumerHeartbeatRequest& request, const TopicSizes& topics,
                                                const BrokerContext& context);
    void leave(const MemberId& memberId, const BrokerContext& context);

    /// Whether it takes a commit. store() gives that its effect.
    OffsetCommitResponse admit(const OffsetCommitRequest& request, Millis now, bool inTransaction);
    /// In a share group, this sets start offsets.
    void store(const OffsetCommitRequest& request, Millis now);
    /// Its broker has gone, or a new one has loaded the group and starts every session afresh.
    void setAvailable(bool available, Millis now);
    // These two return the offsets that have gone.
    std::vector<PartitionOffset> expireOffsets(Millis retention, Millis now);
    std::vector<PartitionOffset> deleteOffsets(const std::function<bool(TopicPartition)>& goes);
    /// An empty group that has no offsets left is dead.
    void buryIfEmpty(Millis now);
    /// Those who join at this very moment get these partitions, by their client ids.
    void bequeath(std::map<std::string, std::vector<TopicPartition>> shares, Millis now);

    Millis nextDue() const;
    void runTimers(const BrokerContext& context);

    GroupState state() const { return m_group.state; }
    std::optional<GroupProtocol> protocol() const { return m_group.protocol; }
    std::int32_t generation() const { return m_group.generation; }
    std::int32_t targetEpoch() const { return m_consumer.targetEpoch(); }
    RemoteAssignor remoteAssignor() const { return m_consumer.remoteAssignor(); }
    Assignor chosenAssignor() const { return m_group.chosenAssignor(); }
    const std::vector<GroupMember>& members() const { return m_group.members; }
    const GroupMember* member(const MemberId& memberId) const { return m_group.member(memberId); }
    const GroupMember* instance(const std::optional<std::string>& id) const { return m_group.instance(id); }
    const GroupMember* owner(TopicPartition partition) const { return m_group.owner(partition); }
    /// The client id of whoever owned it last, or empty.
    std::string_view lastOwner(TopicPartition partition) const;
    bool subscribes(TopicId topic) const { return m_group.subscribes(topic); }
    bool admits(const AssignorList& assignors) const { return m_group.admits(assignors); }
    /// When a member that stays silent will be removed: at the end of its session, or of a join that it misses.
    Millis removalTime(const GroupMember& member) const;
    /// Of a share group, the start offset.
    std::optional<OffsetAndEpoch> stored(TopicPartition partition) const;
    std::optional<Offset> committed(TopicPartition partition) const
    {
        const std::optional<OffsetAndEpoch> place = stored(partition);
        return place ? std::optional(place->offset) : std::nullopt;
    }
    bool isAvailable() const { return m_isAvailable; }
    /// Null for a consumer group.
    const ShareGroup* share() const { return m_share ? &*m_share : nullptr; }
    ShareGroup* share() { return m_share ? &*m_share : nullptr; }
    Millis offsetsExpireAt(Millis retention) const { return m_offsets.expiry(m_group, retention); }
    /// Grows with every change of state, which is when held-back requests may have their answer.
    std::int64_t transitions() const { return m_group.transitions; }
    /// The commit requests that members have sent, refused ones included.
    std::int64_t commitsReceived() const { return m_commitsReceived; }

    bool operator==(const GroupCoordinator&) const = default;

private:
    bool isClassic() const { return m_group.protocol != GroupProtocol::Consumer; }
    GroupContext within(const BrokerContext& context) { return {context, m_group, m_settings}; }
    void remove(const GroupMember& member, RebalanceCause cause, const GroupContext& context);
    MemberId joinAsClassicMember(const JoinGroupRequest& request, const GroupContext& context);
    void downgrade(RebalanceCause cause, const std::string& clientId, const GroupContext& context);

    BrokerSettings m_settings;
    GroupMetadata m_group;
    ClassicRebalance m_classic;
    ConsumerRebalance m_consumer;
    GroupOffsets m_offsets;
    std::optional<ShareGroup> m_share;
    bool m_isAvailable = true;
    std::int64_t m_commitsReceived = 0;
};

} // namespace offsetlab
