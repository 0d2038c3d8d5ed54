#pragma once

#include "core/events/event.h"
#include "core/base/random.h"
#include "core/protocol/messages.h"

#include <tl/expected.hpp>

#include <map>
#include <span>

namespace offsetlab {

/// The broker's side of one group: its members, rebalances and committed offsets. It follows the consumer protocol
/// for as long as any member does.
class GroupCoordinator {
public:
    struct Member {
        /// A member of the consumer protocol is always Active.
        enum class Phase : std::uint8_t { Active, AwaitingJoin, Joined, AwaitingSync };

        MemberId id;
        std::string clientId;
        std::optional<std::string> instanceId;
        std::vector<TopicId> topics;
        Millis sessionTimeout{};
        Millis rebalanceTimeout{};
        Millis lastHeard{};
        Phase phase = Phase::AwaitingJoin;
        /// Sorted. It includes what the member has been told to give up, until it has.
        std::vector<TopicPartition> assignment;

        // The classic protocol: what it said when it joined.
        AssignorList assignors;
        std::vector<TopicPartition> remembered;
        std::vector<TopicPartition> owned;
        std::int32_t ownedIn = noGeneration;

        // The consumer protocol.
        std::int32_t epoch = 0;
        std::vector<TopicPartition> target;
        std::vector<TopicPartition> revoking;
        Millis revokeBy = never;
        /// A static member that has closed, and means to come back.
        bool away = false;
        /// The member's own, which may be classic in a group that is not.
        GroupProtocol protocol = GroupProtocol::Classic;

        /// When it will be given up, or `never` while the coordinator owes it an answer.
        Millis expiry() const;

        bool operator==(const Member&) const = default;
    };

    GroupCoordinator(GroupId id, const BrokerSettings& settings, Random memberIds);

    // group_coordinator_classic.cpp
    tl::expected<MemberId, ErrorCode> join(const JoinGroupRequest& request, Millis now, Outbox& outbox);
    std::optional<JoinGroupResponse> joinResponse(const MemberId& memberId) const;
    std::optional<SyncGroupResponse> sync(const GroupCredentials& credentials, const Assignment& assignment, Millis now,
                                          Outbox& outbox);
    ErrorCode heartbeat(const GroupCredentials& credentials, Millis now);
    /// Whether one of these is on the list of every classic member.
    bool admits(const AssignorList& assignors) const;

    // group_coordinator_consumer.cpp
    ConsumerHeartbeatResponse consumerHeartbeat(const ConsumerHeartbeatRequest& request, const TopicSizes& topics,
                                                Millis now, Outbox& outbox);

    void leave(const MemberId& memberId, Millis now, Outbox& outbox);
    ErrorCode commit(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets, Millis now);
    /// Returns the offsets that have gone. An empty group that has none left is dead.
    std::vector<PartitionOffset> expireOffsets(Millis retention, Millis now);
    /// Those of one topic, or all of them.
    std::vector<PartitionOffset> deleteOffsets(std::optional<TopicId> topic);

    Millis nextDue() const;
    void runTimers(Millis now, Outbox& outbox);

    GroupState state() const { return m_state; }
    /// None until a member has joined.
    std::optional<GroupProtocol> protocol() const { return m_protocol; }
    /// Under the consumer protocol, the group's epoch.
    std::int32_t generation() const { return m_generation; }
    /// Under the classic protocol, the first one leads.
    const std::vector<Member>& members() const { return m_members; }
    const Member* member(const MemberId& memberId) const;
    const Member* instance(const std::optional<std::string>& instanceId) const;
    const Member* owner(TopicPartition partition) const;
    /// When a member that stays silent will be removed: at the end of its session, or of a join that it misses.
    Millis removalTime(const Member& member) const;
    std::optional<Offset> committed(TopicPartition partition) const;
    /// When the first of its offsets will be old enough to expire, or `never`.
    Millis offsetsExpireAt(Millis retention) const;
    /// Grows with every change of state, which is when held-back requests may have their answer.
    std::int64_t transitions() const { return m_transitions; }
    /// The commit requests that members have sent, refused ones included.
    std::int64_t commitsReceived() const { return m_commitsReceived; }

    bool operator==(const GroupCoordinator&) const = default;

private:
    using Cause = event::RebalanceStarted::Cause;

    /// The wait for more members when a group leaves Empty.
    struct InitialDelay {
        Millis remaining{};
        bool sawNewcomer = false;

        bool operator==(const InitialDelay&) const = default;
    };
    struct Commit {
        Offset offset{};
        Millis at{};

        bool operator==(const Commit&) const = default;
    };

    Member* find(const MemberId& memberId);
    MemberId newMemberId(const std::string& clientId);
    MemberId newUuid();
    ErrorCode validate(const GroupCredentials& credentials) const;
    void enter(GroupState state, Millis now);
    void remove(const Member& member, Cause cause, Millis now, Outbox& outbox);
    Millis idleSince(TopicPartition partition, const Commit& commit) const;
    void announceAssignment(RebalanceStyle style, Assignor assignor, Outbox& outbox);

    bool isSupportedByAll(Assignor assignor) const;
    Assignor chosenAssignor() const;
    Millis rebalanceTimeout() const;
    void prepareRebalance(Cause cause, const std::string& clientId, Millis now, Outbox& outbox);
    void completeJoinIfAllRejoined(Millis now);
    void endJoinPhase(Millis now, Outbox& outbox);
    void completeJoin(Millis now);
    void adopt(const Assignment& assignment, Millis now, Outbox& outbox);
    std::vector<TopicPartition> withheld() const;

    tl::expected<Member*, ErrorCode> admit(const ConsumerHeartbeatRequest& request, Millis now, Outbox& outbox);
    void bumpEpoch(Cause cause, const std::string& clientId, Millis now, Outbox& outbox);
    void advance(Member& member, const std::vector<TopicPartition>& owned, Millis now, Outbox& outbox);
    void computeTarget();
    void reconcile(Member& member, const std::vector<TopicPartition>& owned, Millis now);
    void updateState(Millis now, Outbox& outbox);

    // group_coordinator_mixed.cpp
    void upgrade(Millis now);
    bool downgradeIfAllClassic(Cause cause, const std::string& clientId, Millis now, Outbox& outbox);
    MemberId joinMixed(const JoinGroupRequest& request, Millis now, Outbox& outbox);
    SyncGroupResponse syncMixed(Member& member, Millis now);
    bool mustRejoin(const Member& member) const;

    GroupId m_id;
    BrokerSettings m_settings;
    Random m_memberIds;
    std::optional<GroupProtocol> m_protocol;
    GroupState m_state = GroupState::Dead;
    Millis m_stateSince{0};
    std::int32_t m_generation = 0;
    std::int64_t m_transitions = 0;
    std::int64_t m_commitsReceived = 0;
    std::vector<Member> m_members;
    std::map<TopicPartition, Commit> m_offsets;
    /// The client id behind each partition's last owner, which tells what a rebalance has moved.
    std::map<TopicPartition, std::string> m_lastOwners;

    Millis m_joinDeadline = never;
    std::optional<InitialDelay> m_initialDelay;
    /// This generation's assignment has been sent by the leader, or reached by every member.
    bool m_assigned = false;

    /// What the target assignment was worked out for, and when.
    TopicSizes m_topics;
    RemoteAssignor m_remoteAssignor{};
    std::int32_t m_targetEpoch = 0;
    Millis m_nextTarget{0};
};

} // namespace offsetlab
