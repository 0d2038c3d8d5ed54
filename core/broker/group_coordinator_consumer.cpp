// Rebalances under the consumer protocol (KIP-848): the broker sets a target, and each member gets there by itself.

#include "core/broker/group_coordinator.h"
#include "core/protocol/assignor.h"
#include "core/protocol/partition_sets.h"

#include <utility>

namespace offsetlab {
namespace {

Assignor counterpartOf(RemoteAssignor assignor)
{
    return assignor == RemoteAssignor::Range ? Assignor::Range : Assignor::Sticky;
}

bool sharesOutEverything(const std::vector<GroupCoordinator::Member>& members, const TopicSizes& topics)
{
    std::int64_t left = 0;
    for (const auto& [topic, partitions] : topics) {
        left += partitions;
    }
    for (const GroupCoordinator::Member& each : members) {
        left -= std::ssize(each.target);
    }
    return left == 0;
}

} // namespace

ConsumerHeartbeatResponse GroupCoordinator::consumerHeartbeat(const ConsumerHeartbeatRequest& request,
                                                              const TopicSizes& topics, Millis now, Outbox& outbox)
{
    const bool converts = m_protocol != GroupProtocol::Consumer;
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
        updateState(now, outbox);
        return {};
    }

    m_remoteAssignor = request.assignor;
    const bool hasGrown = std::exchange(m_topics, topics) != topics && !converts;
    const bool isJoining = request.credentials.generation == ConsumerHeartbeatRequest::joinEpoch;
    if (hasGrown && (!isJoining || m_state != GroupState::Assigning)) {
        bumpEpoch(Cause::PartitionsAdded, sender.clientId, now, outbox);
    } else if (converts && m_targetEpoch == m_generation && !sharesOutEverything(m_members, topics)) {
        // A static member has converted the group before its classic rebalance was done.
        bumpEpoch(Cause::Rejoined, sender.clientId, now, outbox);
    }
    advance(sender, request.owned, now, outbox);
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
    const Member* earlier = instance(request.instanceId);
    // Unlike the classic protocol, this one fences the newcomer, unless the earlier process has said goodbye.
    if (earlier != nullptr && earlier->protocol == GroupProtocol::Consumer && !earlier->away) {
        return tl::make_unexpected(ErrorCode::UnreleasedInstanceId);
    }
    if (m_protocol != GroupProtocol::Consumer) {
        upgrade(now);
    }
    Member& joiner = earlier != nullptr ? *find(earlier->id)
                                        : m_members.emplace_back(Member{{}, request.clientId, request.instanceId});
    joiner.id = newUuid();
    joiner.topics = request.topics;
    joiner.sessionTimeout = m_settings.consumerSessionTimeout;
    joiner.rebalanceTimeout = request.rebalanceTimeout;
    joiner.phase = Member::Phase::Active;
    joiner.protocol = GroupProtocol::Consumer;
    if (earlier != nullptr) {
        outbox.emplace_back(event::StaticMemberReturned{m_id, request.clientId, joiner.assignment, m_generation});
    } else {
        bumpEpoch(Cause::Joined, request.clientId, now, outbox);
    }
    return &joiner;
}

void GroupCoordinator::bumpEpoch(Cause cause, const std::string& clientId, Millis now, Outbox& outbox)
{
    ++m_generation;
    if (!m_members.empty() && (std::exchange(m_assigned, false) || isInactive(m_state))) {
        outbox.emplace_back(event::RebalanceStarted{m_id, cause, clientId});
    }
    m_nextTarget = m_members.empty() ? now : m_nextTarget;
    enter(m_members.empty() ? GroupState::Empty : GroupState::Assigning, now);
}

// A new target is worked out at the first heartbeat, whoever sends it, after the last one's interval has passed.
void GroupCoordinator::advance(Member& member, const std::vector<TopicPartition>& owned, Millis now, Outbox& outbox)
{
    if (m_targetEpoch < m_generation && now >= m_nextTarget) {
        computeTarget();
        m_targetEpoch = m_generation;
        m_nextTarget = now + m_settings.consumerAssignmentInterval;
    }
    reconcile(member, owned, now);
    updateState(now, outbox);
}

void GroupCoordinator::updateState(Millis now, Outbox& outbox)
{
    if (m_targetEpoch < m_generation) {
        return;
    }
    const bool allThere = std::ranges::all_of(m_members, [this](const Member& each) {
        return !each.away && each.epoch == m_targetEpoch && each.assignment == each.target;
    });
    if (const GroupState state = allThere ? GroupState::Stable : GroupState::Reconciling; state != m_state) {
        enter(state, now);
    }
    if (allThere && !std::exchange(m_assigned, true)) {
        announceAssignment(RebalanceStyle::ByBroker, counterpartOf(m_remoteAssignor), outbox);
    }
}

// Kafka goes by the members' random ids. Putting their names first makes the outcome one that a class can foresee.
void GroupCoordinator::computeTarget()
{
    const auto keyOf = [](const Member& each) { return each.clientId + "-" + each.id; };
    std::vector<Subscription> subscriptions;
    subscriptions.reserve(m_members.size());
    for (const Member& each : m_members) {
        subscriptions.push_back({keyOf(each), each.instanceId, each.topics, each.target});
    }
    Assignment target = assign(counterpartOf(m_remoteAssignor), subscriptions, m_topics);
    for (Member& each : m_members) {
        each.target = std::move(target[keyOf(each)]);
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
    member.epoch = m_targetEpoch;
    member.assignment.clear();
    std::vector<TopicPartition> free = member.target;
    std::erase_if(free, [this](TopicPartition partition) { return owner(partition) != nullptr; });
    member.assignment = std::move(free);
}

} // namespace offsetlab
