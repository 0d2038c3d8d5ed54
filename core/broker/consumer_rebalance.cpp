#include "core/broker/consumer_rebalance.h"

#include "core/protocol/assignor.h"
#include "core/protocol/partition_sets.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

namespace {

Assignor counterpartOf(RemoteAssignor assignor)
{
    return assignor == RemoteAssignor::Range ? Assignor::Range : Assignor::Sticky;
}

TopicSizes subscribedAmong(TopicSizes topics, const GroupMetadata& group)
{
    std::erase_if(topics, [&group](const auto& each) { return !group.subscribes(each.first); });
    return topics;
}

/// Of the first topic whose number of partitions is not what it was.
std::optional<RebalanceCause> changeBetween(const TopicSizes& before, const TopicSizes& after)
{
    for (const auto& [topic, partitions] : after) {
        const auto known = std::ranges::find(before, topic, &TopicSizes::value_type::first);
        if (const std::int32_t earlier = known == before.end() ? 0 : known->second; earlier != partitions) {
            return earlier > 0 && partitions > earlier ? RebalanceCause::PartitionsAdded : RebalanceCause::TopicChanged;
        }
    }
    return std::nullopt;
}

bool sharesOutEverything(const std::vector<GroupMember>& members, const TopicSizes& topics)
{
    std::int64_t left = 0;
    for (const auto& [topic, partitions] : topics) {
        left += partitions;
    }
    for (const GroupMember& each : members) {
        left -= std::ssize(each.target);
    }
    return left == 0;
}

} // namespace

void ConsumerRebalance::upgrade(const GroupContext& context)
{
    GroupMetadata& group = context.group;
    // An empty group is replaced by a new one. Epochs begin at 1, since 0 means a request to join.
    group.generation = group.members.empty() ? 1 : std::max(group.generation, 1);
    group.protocol = GroupProtocol::Consumer;
    m_targetEpoch = group.generation;
    m_nextTarget = Millis{0};
    group.isAssigned = group.state == GroupState::Stable || group.members.empty();

    for (GroupMember& each : group.members) {
        each.phase = GroupMember::Phase::Active;
        each.epoch = group.generation;
        each.lastHeard = context.now;
        each.target = each.assignment;
        each.owned.clear();
    }
}

GroupMember& ConsumerRebalance::admit(const ConsumerHeartbeatRequest& request, const GroupContext& context)
{
    GroupMetadata& group = context.group;
    GroupMember* earlier = group.instance(request.credentials.instanceId);
    GroupMember& joiner =
        earlier != nullptr
            ? *earlier
            : group.members.emplace_back(GroupMember{{}, request.clientId, request.credentials.instanceId});
    // A real client brings its own.
    joiner.id = request.credentials.member.empty() ? group.newUuid() : request.credentials.member;
    const std::string replaced = std::exchange(joiner.clientId, request.clientId);
    // The heartbeat that follows finds out whether a returning member's subscription has changed.
    joiner.topics = earlier != nullptr ? joiner.topics : request.topics;
    joiner.sessionTimeout = context.settings.consumerSessionTimeout;
    joiner.rebalanceTimeout = request.rebalanceTimeout;
    joiner.phase = GroupMember::Phase::Active;
    joiner.protocol = GroupProtocol::Consumer;
    if (earlier != nullptr) {
        context.raise(
            event::StaticMemberReturned{group.id, request.clientId, joiner.assignment, group.generation, replaced});
    } else {
        bumpEpoch(RebalanceCause::Joined, request.clientId, context);
    }
    return joiner;
}

ConsumerHeartbeatResponse ConsumerRebalance::heartbeat(GroupMember& sender, const ConsumerHeartbeatRequest& request,
                                                       const TopicSizes& topics, bool converts,
                                                       const GroupContext& context)
{
    const GroupMetadata& group = context.group;
    sender.lastHeard = context.now;
    sender.away = request.credentials.generation == ConsumerHeartbeatRequest::pauseEpoch;
    if (sender.away) {
        sender.assignment = except(sender.assignment, std::exchange(sender.revoking, {}));
        sender.revokeBy = never;
        updateState(context);
        return {};
    }

    m_remoteAssignor = request.assignor;
    const bool hasResubscribed = std::exchange(sender.topics, request.topics) != request.topics;
    const TopicSizes subscribed = subscribedAmong(topics, group);
    const std::optional<RebalanceCause> change = changeBetween(std::exchange(m_topics, topics), subscribed);
    const bool isJoining = request.credentials.generation == ConsumerHeartbeatRequest::joinEpoch;
    if (hasResubscribed) {
        bumpEpoch(RebalanceCause::Resubscribed, sender.clientId, context);
    } else if (change && !converts && (!isJoining || group.state != GroupState::Assigning)) {
        bumpEpoch(*change, sender.clientId, context);
    } else if (converts && m_targetEpoch == group.generation && !sharesOutEverything(group.members, subscribed)) {
        // A static member has converted the group before its classic rebalance was done.
        bumpEpoch(RebalanceCause::Rejoined, sender.clientId, context);
    }
    advance(sender, request.owned, context);
    return {ErrorCode::None, sender.id, sender.epoch, context.settings.consumerHeartbeatInterval,
            except(sender.assignment, sender.revoking)};
}

void ConsumerRebalance::bumpEpoch(RebalanceCause cause, const std::string& clientId, const GroupContext& context)
{
    // Those who are there from the start share one epoch.
    if (context.group.inheritedAt == context.now && context.group.state == GroupState::Stable
        && cause == RebalanceCause::Joined) {
        return;
    }
    GroupMetadata& group = context.group;
    ++group.generation;
    if (!group.members.empty() && (std::exchange(group.isAssigned, false) || isInactive(group.state))) {
        context.raise(event::RebalanceStarted{group.id, cause, clientId});
    }
    m_nextTarget = group.members.empty() ? context.now : m_nextTarget;
    group.enter(group.members.empty() ? GroupState::Empty : GroupState::Assigning, context.now);
}

// A new target is worked out at the first heartbeat, whoever sends it, after the last one's interval has passed.
void ConsumerRebalance::advance(GroupMember& member, const std::vector<TopicPartition>& owned,
                                const GroupContext& context)
{
    GroupMetadata& group = context.group;
    if (group.inheritedAt == context.now) {
        member.target = group.inheritanceOf(member);
        m_targetEpoch = group.generation;
    } else if (m_targetEpoch < group.generation && context.now >= m_nextTarget) {
        computeTarget(group);
        m_targetEpoch = group.generation;
        m_nextTarget = context.now + context.settings.consumerAssignmentInterval;
    }
    reconcile(member, owned, context);
    updateState(context);
}

void ConsumerRebalance::updateState(const GroupContext& context)
{
    GroupMetadata& group = context.group;
    if (m_targetEpoch < group.generation) {
        return;
    }
    const bool allThere = std::ranges::all_of(group.members, [&](const GroupMember& each) {
        return !each.away && each.epoch == m_targetEpoch && each.assignment == each.target;
    });
    if (const GroupState state = allThere ? GroupState::Stable : GroupState::Reconciling; state != group.state) {
        group.enter(state, context.now);
    }
    if (allThere && !std::exchange(group.isAssigned, true)) {
        group.announceAssignment(RebalanceStyle::ByBroker, counterpartOf(m_remoteAssignor), context);
    }
}

bool ConsumerRebalance::mustRejoin(const GroupMetadata& group, const GroupMember& member) const
{
    const std::vector<TopicPartition> due = except(member.target, member.assignment);
    return member.epoch < m_targetEpoch || !member.revoking.empty()
           || (!due.empty()
               && std::ranges::none_of(due, [&](TopicPartition each) { return group.owner(each) != nullptr; }));
}

// Kafka goes by the members' random ids. Putting their names first makes the outcome one that a class can foresee.
void ConsumerRebalance::computeTarget(GroupMetadata& group) const
{
    const auto keyOf = [](const GroupMember& each) { return each.clientId + "-" + each.id; };
    std::vector<Subscription> subscriptions;
    subscriptions.reserve(group.members.size());
    for (const GroupMember& each : group.members) {
        subscriptions.push_back({keyOf(each), each.instanceId, each.topics, each.target});
    }
    Assignment target = assign(counterpartOf(m_remoteAssignor), subscriptions, subscribedAmong(m_topics, group));
    for (GroupMember& each : group.members) {
        each.target = std::move(target[keyOf(each)]);
        std::ranges::sort(each.target);
    }
}

// A member first gives up what it must, and only then moves to the new epoch and takes what nobody else still holds.
void ConsumerRebalance::reconcile(GroupMember& member, const std::vector<TopicPartition>& owned,
                                  const GroupContext& context) const
{
    GroupMetadata& group = context.group;
    if (overlap(member.revoking, owned)) {
        return;
    }
    member.assignment = except(member.assignment, member.revoking);
    member.revoking = except(member.assignment, member.target);
    if (overlap(member.revoking, owned)) {
        member.revokeBy = context.now + member.rebalanceTimeout;
        return;
    }
    member.revoking.clear();
    member.revokeBy = never;
    member.epoch = m_targetEpoch;
    member.assignment.clear();
    std::vector<TopicPartition> free = member.target;
    std::erase_if(free, [&](TopicPartition partition) { return group.owner(partition) != nullptr; });
    member.assignment = std::move(free);
}

} // namespace offsetlab
