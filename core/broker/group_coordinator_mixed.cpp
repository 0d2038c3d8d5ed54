// A running group changes its protocol. While it has members of both, the broker assigns, and tells a classic member
// its share through a join and a sync that wait for nobody.

#include "core/broker/group_coordinator.h"
#include "core/protocol/partition_sets.h"

#include <algorithm>

namespace offsetlab {

void GroupCoordinator::upgrade(Millis now)
{
    // An empty group is replaced by a new one. Epochs begin at 1, since 0 means a request to join.
    m_generation = m_members.empty() ? 1 : std::max(m_generation, 1);
    m_protocol = GroupProtocol::Consumer;
    m_targetEpoch = m_generation;
    m_nextTarget = Millis{0};
    m_assigned = m_state == GroupState::Stable || m_members.empty();
    m_joinDeadline = never;
    m_initialDelay.reset();
    for (Member& each : m_members) {
        each.phase = Member::Phase::Active;
        each.epoch = m_generation;
        each.lastHeard = now;
        each.target = each.assignment;
        each.owned.clear();
    }
}

bool GroupCoordinator::downgradeIfAllClassic(Cause cause, const std::string& clientId, Millis now, Outbox& outbox)
{
    if (m_members.empty() || std::ranges::count(m_members, GroupProtocol::Consumer, &Member::protocol) > 0) {
        return false;
    }
    m_protocol = GroupProtocol::Classic;
    m_assigned = false;
    for (Member& each : m_members) {
        each.lastHeard = now;
        each.revoking.clear();
        each.revokeBy = never;
    }
    prepareRebalance(cause, clientId, now, outbox);
    return true;
}

MemberId GroupCoordinator::joinMixed(const JoinGroupRequest& request, Millis now, Outbox& outbox)
{
    const Member* known = request.member.empty() ? instance(request.instanceId) : member(request.member);
    Member& joiner =
        known != nullptr ? *find(known->id) : m_members.emplace_back(Member{{}, request.clientId, request.instanceId});
    joiner.id = request.member.empty() ? newUuid() : request.member;
    joiner.topics = request.topics;
    joiner.sessionTimeout = request.sessionTimeout;
    joiner.rebalanceTimeout = request.rebalanceTimeout;
    joiner.assignors = request.assignors;
    joiner.protocol = GroupProtocol::Classic;
    joiner.away = false;
    joiner.lastHeard = now;
    if (std::ranges::count(m_members, GroupProtocol::Consumer, &Member::protocol) == 0) {
        // It has taken the place of the last member of the consumer protocol. A settled group needs no rebalance.
        MemberId id = joiner.id;
        updateState(now, outbox);
        if (m_state == GroupState::Stable) {
            m_protocol = GroupProtocol::Classic;
            joiner.phase = Member::Phase::Joined;
            outbox.emplace_back(event::StaticMemberReturned{m_id, request.clientId, joiner.assignment, m_generation});
        } else {
            joiner.phase = Member::Phase::AwaitingJoin;
            downgradeIfAllClassic(Cause::Joined, request.clientId, now, outbox);
            completeJoinIfAllRejoined(now);
        }
        return id;
    }
    joiner.phase = Member::Phase::Joined;
    if (known == nullptr) {
        bumpEpoch(Cause::Joined, request.clientId, now, outbox);
    }
    advance(joiner, request.owned, now, outbox);
    return joiner.id;
}

SyncGroupResponse GroupCoordinator::syncMixed(Member& member, Millis now)
{
    if (member.phase != Member::Phase::Joined) {
        return {.error = ErrorCode::RebalanceInProgress};
    }
    member.phase = Member::Phase::Active;
    member.lastHeard = now;
    return {.partitions = except(member.assignment, member.revoking)};
}

/// It is behind the target, has something to give up, or can now have all that it was waiting for.
bool GroupCoordinator::mustRejoin(const Member& member) const
{
    const std::vector<TopicPartition> due = except(member.target, member.assignment);
    return member.epoch < m_targetEpoch || !member.revoking.empty()
           || (!due.empty()
               && std::ranges::none_of(due, [this](TopicPartition each) { return owner(each) != nullptr; }));
}

} // namespace offsetlab
