// Rebalances under the classic protocol: everyone joins, the leader assigns, everyone syncs.

#include "core/broker/group_coordinator.h"

#include <algorithm>
#include <functional>

namespace offsetlab {
namespace {

using Phase = GroupCoordinator::Member::Phase;

bool hasRejoined(const GroupCoordinator::Member& member)
{
    return member.phase == Phase::AwaitingJoin;
}

} // namespace

tl::expected<MemberId, ErrorCode> GroupCoordinator::join(const JoinGroupRequest& request, Millis now, Outbox& outbox)
{
    if (!admits(request.assignors)) {
        return tl::make_unexpected(ErrorCode::InconsistentGroupProtocol);
    }
    Member* joiner = find(request.member);
    if (joiner == nullptr && !request.member.empty()) {
        return tl::make_unexpected(ErrorCode::UnknownMemberId);
    }
    if (m_protocol == GroupProtocol::Consumer && !m_members.empty()) {
        return joinMixed(request, now, outbox);
    }
    // An empty group of the other protocol is replaced, and only its offsets stay.
    if (std::exchange(m_protocol, GroupProtocol::Classic) == GroupProtocol::Consumer) {
        m_generation = 0;
    }
    const Cause cause = joiner == nullptr ? Cause::Joined : Cause::Rejoined;
    bool keepsItsPlace = false;
    if (const Member* earlier = joiner == nullptr ? instance(request.instanceId) : nullptr) {
        // The new member id fences the earlier process, should that still be running.
        joiner = find(earlier->id);
        joiner->id = newMemberId(request.instanceId.value_or(request.clientId));
        keepsItsPlace = m_state == GroupState::Stable && joiner->assignors == request.assignors
                        && joiner->topics == request.topics && withheld().empty();
    } else if (joiner == nullptr) {
        joiner = &m_members.emplace_back(
            Member{newMemberId(request.instanceId.value_or(request.clientId)), request.clientId, request.instanceId});
        if (m_initialDelay) {
            m_initialDelay->sawNewcomer = true;
        }
    }
    joiner->topics = request.topics;
    joiner->sessionTimeout = request.sessionTimeout;
    joiner->rebalanceTimeout = request.rebalanceTimeout;
    joiner->assignors = request.assignors;
    joiner->remembered = request.remembered;
    joiner->owned = request.owned;
    joiner->ownedIn = request.ownedIn;
    joiner->phase = keepsItsPlace ? Phase::Joined : Phase::AwaitingJoin;
    joiner->lastHeard = now;
    MemberId id = joiner->id;

    if (keepsItsPlace) {
        outbox.emplace_back(event::StaticMemberReturned{m_id, request.clientId, joiner->assignment, m_generation});
        return id;
    }
    if (m_state != GroupState::PreparingRebalance) {
        prepareRebalance(cause, request.clientId, now, outbox);
    }
    completeJoinIfAllRejoined(now);
    return id;
}

std::optional<JoinGroupResponse> GroupCoordinator::joinResponse(const MemberId& memberId) const
{
    const Member* joiner = member(memberId);
    if (joiner == nullptr) {
        return JoinGroupResponse{.error = ErrorCode::UnknownMemberId};
    }
    if (m_protocol == GroupProtocol::Consumer) {
        // A join that was waiting when the group was converted must be sent again.
        return joiner->phase == Phase::Joined ? JoinGroupResponse{.generation = joiner->epoch}
                                              : JoinGroupResponse{.error = ErrorCode::RebalanceInProgress};
    }
    if (hasRejoined(*joiner)) {
        return std::nullopt;
    }
    JoinGroupResponse response{.generation = m_generation, .assignor = chosenAssignor()};
    if (joiner == &m_members.front()) {
        for (const Member& each : m_members) {
            response.members.push_back({each.id, each.instanceId, each.topics,
                                        response.assignor == Assignor::Sticky ? each.remembered : each.owned,
                                        each.ownedIn});
        }
    }
    return response;
}

std::optional<SyncGroupResponse> GroupCoordinator::sync(const GroupCredentials& credentials,
                                                        const Assignment& assignment, Millis now, Outbox& outbox)
{
    if (const ErrorCode error = validate(credentials); error != ErrorCode::None) {
        return SyncGroupResponse{.error = error};
    }
    Member& syncer = *find(credentials.member);
    if (m_protocol == GroupProtocol::Consumer) {
        return syncMixed(syncer, now);
    }
    // A cooperative member that gives something up rejoins in the very moment of its answer. In Kafka the others'
    // answers are on their way by then.
    const bool wasAnswered = m_assigned && isCooperative(syncer.assignors);
    if (m_state == GroupState::PreparingRebalance && !wasAnswered) {
        return SyncGroupResponse{.error = ErrorCode::RebalanceInProgress};
    }
    if (m_state == GroupState::CompletingRebalance) {
        syncer.phase = Phase::AwaitingSync;
        if (&syncer != &m_members.front()) {
            return std::nullopt;
        }
        adopt(assignment, now, outbox);
    }
    syncer.phase = Phase::Active;
    syncer.lastHeard = now;
    return SyncGroupResponse{.partitions = syncer.assignment};
}

ErrorCode GroupCoordinator::heartbeat(const GroupCredentials& credentials, Millis now)
{
    if (const ErrorCode error = validate(credentials); error != ErrorCode::None) {
        return error;
    }
    Member& sender = *find(credentials.member);
    sender.lastHeard = now;
    if (m_protocol == GroupProtocol::Consumer && mustRejoin(sender)) {
        sender.revokeBy = std::min(sender.revokeBy, now + sender.rebalanceTimeout);
        return ErrorCode::RebalanceInProgress;
    }
    return m_state == GroupState::PreparingRebalance ? ErrorCode::RebalanceInProgress : ErrorCode::None;
}

bool GroupCoordinator::admits(const AssignorList& assignors) const
{
    return std::ranges::any_of(assignors, [this](Assignor each) { return isSupportedByAll(each); });
}

bool GroupCoordinator::isSupportedByAll(Assignor assignor) const
{
    return std::ranges::all_of(m_members, [assignor](const Member& each) {
        return each.protocol == GroupProtocol::Consumer || std::ranges::count(each.assignors, assignor) > 0;
    });
}

// Each member votes for the first in its list that all of them support.
Assignor GroupCoordinator::chosenAssignor() const
{
    using enum Assignor;
    // Kafka counts in a hash map, so a tie goes by the hashes of the names.
    AssignorList candidates{Sticky, Range, RoundRobin, CooperativeSticky};
    std::erase_if(candidates, [this](Assignor each) { return !isSupportedByAll(each); });
    const auto votesFor = [&](Assignor candidate) {
        return std::ranges::count_if(m_members, [&](const Member& each) {
            return *std::ranges::find_first_of(each.assignors, candidates) == candidate;
        });
    };
    return *std::ranges::max_element(candidates, {}, votesFor);
}

Millis GroupCoordinator::rebalanceTimeout() const
{
    Millis longest{0};
    for (const Member& each : m_members) {
        longest = std::max(longest, each.rebalanceTimeout);
    }
    return longest;
}

void GroupCoordinator::prepareRebalance(Cause cause, const std::string& clientId, Millis now, Outbox& outbox)
{
    if (isInactive(m_state)) {
        m_initialDelay = InitialDelay{std::max(rebalanceTimeout() - m_settings.initialRebalanceDelay, Millis{0})};
        m_joinDeadline = now + m_settings.initialRebalanceDelay;
    } else {
        m_joinDeadline = now + rebalanceTimeout();
    }
    for (Member& each : m_members) {
        if (m_state == GroupState::CompletingRebalance) {
            each.assignment.clear();
        }
        if (each.phase == Phase::AwaitingSync) {
            each.lastHeard = now;
        }
        if (!hasRejoined(each)) {
            each.phase = Phase::Active;
        }
    }
    enter(GroupState::PreparingRebalance, now);
    if (!m_members.empty()) {
        outbox.emplace_back(event::RebalanceStarted{m_id, cause, clientId});
    }
}

// The initial delay runs its course whoever leaves, even the last member.
void GroupCoordinator::completeJoinIfAllRejoined(Millis now)
{
    if (!m_initialDelay && std::ranges::all_of(m_members, hasRejoined)) {
        completeJoin(now);
    }
}

void GroupCoordinator::endJoinPhase(Millis now, Outbox& outbox)
{
    if (m_initialDelay && m_initialDelay->sawNewcomer && m_initialDelay->remaining > Millis{0}) {
        const Millis wait = std::min(m_settings.initialRebalanceDelay, m_initialDelay->remaining);
        m_initialDelay = InitialDelay{m_initialDelay->remaining - wait};
        m_joinDeadline = now + wait;
        return;
    }
    // A static member stays for as long as its session lasts, and is given partitions even while it is absent.
    const auto isEvicted = [](const Member& each) { return !hasRejoined(each) && !each.instanceId; };
    for (const Member& each : m_members) {
        if (isEvicted(each)) {
            outbox.emplace_back(event::MemberExpired{m_id, each.clientId, now - each.lastHeard, m_members.size() == 1});
        }
    }
    std::erase_if(m_members, isEvicted);
    const auto leader = std::ranges::find_if(m_members, hasRejoined);
    if (leader == m_members.end() && !m_members.empty()) {
        m_joinDeadline = now + rebalanceTimeout();
        return;
    }
    std::ranges::rotate(m_members, leader);
    completeJoin(now);
}

void GroupCoordinator::completeJoin(Millis now)
{
    ++m_generation;
    m_assigned = false;
    m_joinDeadline = never;
    m_initialDelay.reset();
    for (Member& each : m_members) {
        each.phase = Phase::Joined;
        each.lastHeard = now;
    }
    enter(m_members.empty() ? GroupState::Empty : GroupState::CompletingRebalance, now);
}

void GroupCoordinator::adopt(const Assignment& assignment, Millis now, Outbox& outbox)
{
    for (Member& each : m_members) {
        const auto share = assignment.find(each.id);
        each.assignment = share == assignment.end() ? std::vector<TopicPartition>{} : share->second;
        std::ranges::sort(each.assignment);
        if (each.phase == Phase::AwaitingSync) {
            each.phase = Phase::Active;
            each.lastHeard = now;
        }
    }
    m_assigned = true;
    enter(GroupState::Stable, now);
    const bool anyReadsOn = std::ranges::any_of(m_members, isCooperative, &Member::assignors);
    announceAssignment(anyReadsOn ? RebalanceStyle::Cooperative : RebalanceStyle::Eager, chosenAssignor(), outbox);
}

/// What members owned when they joined, and the leader has given to nobody.
std::vector<TopicPartition> GroupCoordinator::withheld() const
{
    std::vector<TopicPartition> partitions;
    for (const Member& each : m_members) {
        std::ranges::copy_if(each.owned, std::back_inserter(partitions),
                             [this](TopicPartition partition) { return owner(partition) == nullptr; });
    }
    std::ranges::sort(partitions);
    return partitions;
}

} // namespace offsetlab
