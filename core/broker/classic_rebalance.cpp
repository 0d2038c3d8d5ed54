#include "core/broker/classic_rebalance.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace offsetlab {

namespace {

using Phase = GroupMember::Phase;

bool hasRejoined(const GroupMember& member)
{
    return member.phase == Phase::AwaitingJoin;
}

Millis longestRebalanceTimeout(const GroupMetadata& group)
{
    return group.members.empty()
               ? Millis{0}
               : std::ranges::max_element(group.members, {}, &GroupMember::rebalanceTimeout)->rebalanceTimeout;
}

} // namespace

MemberId ClassicRebalance::join(const JoinGroupRequest& request, const GroupContext& context)
{
    GroupMetadata& group = context.group;
    GroupMember* joiner = group.find(request.member);
    // An empty group of the other protocol is replaced, and only its offsets stay.
    if (std::exchange(group.protocol, GroupProtocol::Classic) == GroupProtocol::Consumer) {
        group.generation = 0;
    }
    RebalanceCause cause = RebalanceCause::Joined;
    if (joiner != nullptr) {
        cause = joiner->topics == request.topics ? RebalanceCause::Rejoined : RebalanceCause::Resubscribed;
    }
    const auto newId = [&] {
        return request.chosenId.empty() ? group.newMemberId(request.instanceId.value_or(request.clientId))
                                        : request.chosenId;
    };
    bool keepsItsPlace = false;
    std::string replaced;
    if (GroupMember* earlier = joiner == nullptr ? group.instance(request.instanceId) : nullptr) {
        // The new member id fences the earlier process, should that still be running.
        joiner = earlier;
        joiner->id = newId();
        replaced = std::exchange(joiner->clientId, request.clientId);
        joiner->firstClientId = joiner->firstClientId.value_or(replaced);
        // Kafka does not look at the subscription here, so a changed one gets the old partitions.
        keepsItsPlace =
            group.state == GroupState::Stable && joiner->assignors == request.assignors && group.withheld().empty();
    } else if (joiner == nullptr) {
        joiner = &group.members.emplace_back(GroupMember{newId(), request.clientId, request.instanceId});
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
    joiner->lastHeard = context.now;
    MemberId id = joiner->id;

    if (keepsItsPlace) {
        context.raise(
            event::StaticMemberReturned{group.id, request.clientId, joiner->assignment, group.generation, replaced});
        return id;
    }
    rebalance(cause, request.clientId, context);
    return id;
}

std::optional<JoinGroupResponse> ClassicRebalance::joinResponse(const GroupMetadata& group,
                                                                const GroupMember& joiner) const
{
    if (hasRejoined(joiner)) {
        return std::nullopt;
    }
    JoinGroupResponse response{.generation = group.generation, .assignor = group.chosenAssignor()};
    if (&joiner == &group.members.front()) {
        for (const GroupMember& each : group.members) {
            response.members.push_back({each.id, each.instanceId, each.topics,
                                        response.assignor == Assignor::Sticky ? each.remembered : each.owned,
                                        each.ownedIn});
        }
    }
    return response;
}

std::optional<SyncGroupResponse> ClassicRebalance::sync(GroupMember& syncer, const Assignment& assignment,
                                                        const GroupContext& context)
{
    GroupMetadata& group = context.group;
    // A cooperative member that gives something up rejoins in the very moment of its answer. In Kafka the others'
    // answers are on their way by then.
    const bool wasAnswered = group.isAssigned && isCooperative(syncer.assignors);
    if (group.state == GroupState::PreparingRebalance && !wasAnswered) {
        return SyncGroupResponse{.error = ErrorCode::RebalanceInProgress};
    }
    if (group.state == GroupState::CompletingRebalance) {
        syncer.phase = Phase::AwaitingSync;
        if (&syncer != &group.members.front()) {
            return std::nullopt;
        }
        adopt(assignment, context);
    }
    syncer.phase = Phase::Active;
    syncer.lastHeard = context.now;
    return SyncGroupResponse{.partitions = syncer.assignment};
}

void ClassicRebalance::rebalance(RebalanceCause cause, const std::string& clientId, const GroupContext& context)
{
    if (context.group.state != GroupState::PreparingRebalance) {
        prepareRebalance(cause, clientId, context);
    }
    // The initial delay runs its course whoever leaves, even the last member.
    if (!m_initialDelay && std::ranges::all_of(context.group.members, hasRejoined)) {
        completeJoin(context);
    }
}

void ClassicRebalance::prepareRebalance(RebalanceCause cause, const std::string& clientId, const GroupContext& context)
{
    GroupMetadata& group = context.group;
    if (isInactive(group.state) && group.inheritedAt == context.now) {
        m_initialDelay = InitialDelay();
        m_joinDeadline = context.now;
    } else if (isInactive(group.state)) {
        m_initialDelay =
            InitialDelay{std::max(longestRebalanceTimeout(group) - context.settings.initialRebalanceDelay, Millis{0})};
        m_joinDeadline = context.now + context.settings.initialRebalanceDelay;
    } else {
        m_joinDeadline = context.now + longestRebalanceTimeout(group);
    }
    for (GroupMember& each : group.members) {
        if (group.state == GroupState::CompletingRebalance) {
            each.assignment.clear();
        }
        if (each.phase == Phase::AwaitingSync) {
            each.lastHeard = context.now;
        }
        if (!hasRejoined(each)) {
            each.phase = Phase::Active;
        }
    }
    group.enter(GroupState::PreparingRebalance, context.now);
    if (!group.members.empty()) {
        context.raise(event::RebalanceStarted{group.id, cause, clientId});
    }
}

void ClassicRebalance::endJoinPhase(const GroupContext& context)
{
    GroupMetadata& group = context.group;
    if (m_initialDelay && m_initialDelay->sawNewcomer && m_initialDelay->remaining > Millis{0}) {
        const Millis wait = std::min(context.settings.initialRebalanceDelay, m_initialDelay->remaining);
        m_initialDelay = InitialDelay{m_initialDelay->remaining - wait};
        m_joinDeadline = context.now + wait;
        return;
    }
    // A static member stays for as long as its session lasts, and is given partitions even while it is absent.
    const auto isEvicted = [](const GroupMember& each) { return !hasRejoined(each) && !each.instanceId; };
    for (const GroupMember& each : group.members) {
        if (isEvicted(each)) {
            context.raise(
                event::MemberExpired{group.id, each.clientId, context.now - each.lastHeard, group.members.size() == 1});
        }
    }
    std::erase_if(group.members, isEvicted);
    const auto leader = std::ranges::find_if(group.members, hasRejoined);
    if (leader == group.members.end() && !group.members.empty()) {
        m_joinDeadline = context.now + longestRebalanceTimeout(group);
        return;
    }
    std::ranges::rotate(group.members, leader);
    completeJoin(context);
}

void ClassicRebalance::completeJoin(const GroupContext& context)
{
    GroupMetadata& group = context.group;
    ++group.generation;
    group.isAssigned = false;
    m_joinDeadline = never;
    m_initialDelay.reset();
    for (GroupMember& each : group.members) {
        each.phase = Phase::Joined;
        each.lastHeard = context.now;
    }
    group.enter(group.members.empty() ? GroupState::Empty : GroupState::CompletingRebalance, context.now);
}

void ClassicRebalance::adopt(const Assignment& assignment, const GroupContext& context)
{
    GroupMetadata& group = context.group;
    for (GroupMember& each : group.members) {
        const auto share = assignment.find(each.id);
        each.assignment = share == assignment.end() ? std::vector<TopicPartition>{} : share->second;
        std::ranges::sort(each.assignment);
        if (group.inheritedAt == context.now) {
            each.assignment = group.inheritanceOf(each);
        }
        if (each.phase == Phase::AwaitingSync) {
            each.phase = Phase::Active;
            each.lastHeard = context.now;
        }
    }
    group.isAssigned = true;
    group.enter(GroupState::Stable, context.now);
    const bool anyReadsOn = std::ranges::any_of(group.members, isCooperative, &GroupMember::assignors);
    group.announceAssignment(anyReadsOn ? RebalanceStyle::Cooperative : RebalanceStyle::Eager, group.chosenAssignor(),
                             context);
}

} // namespace offsetlab
