#pragma once

#include "core/model/event.h"
#include "core/model/random.h"
#include "core/protocol/messages.h"

#include <span>

namespace offsetlab {

/// The broker's side of one group under the classic protocol: its members, rebalances and committed offsets.
class GroupCoordinator {
public:
    struct Member {
        enum class Phase : std::uint8_t { Active, AwaitingJoin, Joined, AwaitingSync };

        MemberId id;
        std::string clientId;
        std::vector<TopicId> topics;
        Millis sessionTimeout{};
        Millis rebalanceTimeout{};
        Millis lastHeard{};
        Phase phase = Phase::AwaitingJoin;
        std::vector<TopicPartition> assignment;

        /// When it will be given up, or `never` while the coordinator owes it an answer.
        Millis expiry() const;

        bool operator==(const Member&) const = default;
    };

    GroupCoordinator(GroupId id, Millis initialRebalanceDelay, Random memberIds);

    MemberId join(const JoinGroupRequest& request, Millis now, Outbox& outbox);
    std::optional<JoinGroupResponse> joinResponse(const MemberId& memberId) const;
    std::optional<SyncGroupResponse> sync(const GroupCredentials& credentials, const Assignment& assignment, Millis now,
                                          Outbox& outbox);
    ErrorCode heartbeat(const GroupCredentials& credentials, Millis now);
    void leave(const MemberId& memberId, Millis now, Outbox& outbox);
    ErrorCode commit(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets, Millis now);

    Millis nextDue() const;
    void runTimers(Millis now, Outbox& outbox);

    GroupState state() const { return m_state; }
    /// In the order they joined; the first one leads.
    const std::vector<Member>& members() const { return m_members; }
    const Member* member(const MemberId& memberId) const;
    const Member* owner(TopicPartition partition) const;
    /// When a member that stays silent will be removed: at the end of its session, or of a join that it misses.
    Millis removalTime(const Member& member) const;
    std::optional<Offset> committed(TopicPartition partition) const;
    /// Grows with every change of state, which is when held-back requests may have their answer.
    std::int64_t transitions() const { return m_transitions; }
    /// The commit requests that members have sent, refused ones included.
    std::int64_t commitsReceived() const { return m_commitsReceived; }

    bool operator==(const GroupCoordinator&) const = default;

private:
    /// The wait for more members when a group leaves Empty.
    struct InitialDelay {
        Millis remaining{};
        bool sawNewcomer = false;

        bool operator==(const InitialDelay&) const = default;
    };

    Member* find(const MemberId& memberId);
    ErrorCode validate(const GroupCredentials& credentials) const;
    Millis rebalanceTimeout() const;
    void enter(GroupState state);
    void prepareRebalance(event::RebalanceStarted::Cause cause, const std::string& clientId, Millis now,
                          Outbox& outbox);
    void remove(const Member& member, event::RebalanceStarted::Cause cause, Millis now, Outbox& outbox);
    void completeJoinIfAllRejoined(Millis now);
    void endJoinPhase(Millis now, Outbox& outbox);
    void completeJoin(Millis now);
    void adopt(const Assignment& assignment, Millis now, Outbox& outbox);

    GroupId m_id;
    Millis m_initialRebalanceDelay;
    Random m_memberIds;
    GroupState m_state = GroupState::Dead;
    std::int32_t m_generation = 0;
    std::int64_t m_transitions = 0;
    std::int64_t m_commitsReceived = 0;
    std::vector<Member> m_members;
    Millis m_joinDeadline = never;
    std::optional<InitialDelay> m_initialDelay;
    std::map<TopicPartition, Offset> m_offsets;
};

} // namespace offsetlab
