// Rebalances under the consumer protocol (KIP-848): the broker sets a target, and each member gets there by itself.

#include "core/broker/group_coordinator.h"
#include "core/protocol/assignor.h"
#include "core/protocol/partition_sets.h"

#include <utility>

namespace offsetlab {

ConsumerHeartbeatResponse GroupCoordinator::consumerHeartbeat(const ConsumerHeartbeatRequest& request,
                                                              const TopicSizes& topics, Millis now, Outbox& outbox)
{
    const auto admitted = admit(request, now, outbox);
    if (!admitted) {
        return {.error = admitted.error()};
    }
    Member& sender = **admitted;
    sender.lastHeard = now;
    if (request.credentials.generation == ConsumerHeartbeatRequest::leaveEpoch) {
        remove(sender, Cause::Left, now, outbox);
        return {};
    }
    sender.away = request.credentials.generation == ConsumerHeartbeatRequest::pauseEpoch;
    if (sender.away) {
        sender.assignment = except(sender.assignment, std::exchange(sender.revoking, {}));
        sender.revokeBy = never;
        return {};
    }

    if (std::exchange(m_topics, topics) != topics && m_state != GroupState::Assigning) {
        bumpEpoch(Cause::PartitionsAdded, sender.clientId, now, outbox);
    }
    if (m_state == GroupState::Assigning) {
        computeTarget(request.assignor);
        enter(GroupState::Reconciling, now);
    }
    reconcile(sender, request.owned, now);
    const auto isThere = [this](const Member& each) {
        return each.epoch == m_generation && each.assignment == each.target;
    };
    if (m_state == GroupState::Reconciling && std::ranges::all_of(m_members, isThere)) {
        enter(GroupState::Stable, now);
        announceAssignment(RebalanceStyle::ByBroker, outbox);
    }
    return {ErrorCode::None, sender.id, sender.epoch, m_settings.consumerHeartbeatInterval,
            except(sender.assignment, sender.revoking)};
}

tl::expected<GroupCoordinator::Member*, ErrorCode> GroupCoordinator::admit(const ConsumerHeartbeatRequest& request,
                                                                           Millis now, Outbox& outbox)
{
    if (request.credentials.generation != ConsumerHeartbeatRequest::joinEpoch) {
        Member* sender = find(request.credentials.member);
        return sender != nullptr ? tl::expected<Member*, ErrorCode>(sender)
                                 : tl::make_unexpected(ErrorCode::UnknownMemberId);
    }
    if (m_protocol == GroupProtocol::Classic && !m_members.empty()) {
        return tl::make_unexpected(ErrorCode::InconsistentGroupProtocol);
    }
    if (std::exchange(m_initialDelay, std::nullopt)) {
        // Classic members have come and gone, and there is nobody left to wait with.
        completeJoin(now);
    }
    m_protocol = GroupProtocol::Consumer;
    if (const Member* earlier = instance(request.instanceId)) {
        // Unlike the classic protocol, this one fences the newcomer, unless the earlier process has said goodbye.
        if (!earlier->away) {
            return tl::make_unexpected(ErrorCode::UnreleasedInstanceId);
        }
        Member* returner = find(earlier->id);
        returner->id = newMemberId(request.clientId);
        returner->topics = request.topics;
        returner->rebalanceTimeout = request.rebalanceTimeout;
        outbox.emplace_back(event::StaticMemberReturned{m_id, request.clientId, returner->assignment, m_generation});
        return returner;
    }
    m_members.push_back({newMemberId(request.clientId), request.clientId, request.instanceId, request.topics,
                         m_settings.consumerSessionTimeout, request.rebalanceTimeout, now, Member::Phase::Active});
    bumpEpoch(Cause::Joined, request.clientId, now, outbox);
    return &m_members.back();
}

// The new target is worked out at the next heartbeat, whoever sends it.
void GroupCoordinator::bumpEpoch(Cause cause, const std::string& clientId, Millis now, Outbox& outbox)
{
    ++m_generation;
    if (!m_members.empty() && (m_state == GroupState::Stable || isInactive(m_state))) {
        outbox.emplace_back(event::RebalanceStarted{m_id, cause, clientId});
    }
    enter(m_members.empty() ? GroupState::Empty : GroupState::Assigning, now);
}

void GroupCoordinator::computeTarget(RemoteAssignor assignor)
{
    std::vector<Subscription> subscriptions;
    subscriptions.reserve(m_members.size());
    for (const Member& each : m_members) {
        subscriptions.push_back({each.id, each.instanceId, each.topics, each.target});
    }
    Assignment target =
        assign(assignor == RemoteAssignor::Range ? Assignor::Range : Assignor::Sticky, subscriptions, m_topics);
    for (Member& each : m_members) {
        each.target = std::move(target[each.id]);
        std::ranges::sort(each.target);
    }
}

// A member first gives up what it must, and only then moves to the new epoch and takes what nobody else still holds.
void GroupCoordinator::reconcile(Member& member, const std::vector<TopicPartition>& owned, Millis now)
{
    if (overlap(member.revoking, owned)) {
        return;
    }
    member.assignment = except(member.assignment, member.revoking);
    member.revoking = except(member.assignment, member.target);
    if (overlap(member.revoking, owned)) {
        member.revokeBy = now + member.rebalanceTimeout;
        return;
    }
    member.revoking.clear();
    member.revokeBy = never;
    member.epoch = m_generation;
    member.assignment.clear();
    std::vector<TopicPartition> free = member.target;
    std::erase_if(free, [this](TopicPartition partition) { return owner(partition) != nullptr; });
    member.assignment = std::move(free);
}

} // namespace offsetlab
