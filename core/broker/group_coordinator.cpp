#include "core/broker/group_coordinator.h"

#include "core/protocol/partition_sets.h"

#include <algorithm>

namespace offsetlab {

GroupCoordinator::GroupCoordinator(GroupId id, const BrokerSettings& settings, Random memberIds,
                                   const GroupSettings& group)
    : m_settings(settings)
    , m_group{id, memberIds}
{
    if (group.type == GroupType::Share) {
        m_share.emplace(group);
    }
}

tl::expected<MemberId, ErrorCode> GroupCoordinator::join(const JoinGroupRequest& request, const BrokerContext& context)
{
    if (!admits(request.assignors)) {
        return tl::make_unexpected(ErrorCode::InconsistentGroupProtocol);
    }
    if (!request.member.empty() && member(request.member) == nullptr) {
        return tl::make_unexpected(m_group.validate({request.group, request.member, noGeneration, request.instanceId}));
    }
    return isClassic() || members().empty() ? m_classic.join(request, within(context))
                                            : joinAsClassicMember(request, within(context));
}

std::optional<JoinGroupResponse> GroupCoordinator::joinResponse(const GroupCredentials& credentials) const
{
    const GroupMember* joiner = member(credentials.member);
    if (joiner == nullptr) {
        return JoinGroupResponse{.error = m_group.validate(credentials)};
    }
    if (isClassic()) {
        return m_classic.joinResponse(m_group, *joiner);
    }
    // A join that was waiting when the group was converted must be sent again.
    return joiner->phase == GroupMember::Phase::Joined ? JoinGroupResponse{.generation = joiner->epoch}
                                                       : JoinGroupResponse{.error = ErrorCode::RebalanceInProgress};
}

std::optional<SyncGroupResponse> GroupCoordinator::sync(const SyncGroupRequest& request, const BrokerContext& context)
{
    GroupMember* syncer = m_group.find(request.credentials.member);
    if (const ErrorCode error = m_group.validate(request.credentials); syncer == nullptr || error != ErrorCode::None) {
        return SyncGroupResponse{.error = error};
    }
    if (isClassic()) {
        return m_classic.sync(*syncer, request.assignment, within(context));
    }
    if (syncer->phase != GroupMember::Phase::Joined) {
        return SyncGroupResponse{.error = ErrorCode::RebalanceInProgress};
    }
    syncer->phase = GroupMember::Phase::Active;
    syncer->lastHeard = context.now;
    return SyncGroupResponse{.partitions = except(syncer->assignment, syncer->revoking)};
}

ErrorCode GroupCoordinator::heartbeat(const GroupCredentials& credentials, Millis now)
{
    GroupMember* sender = m_group.find(credentials.member);
    if (const ErrorCode error = m_group.validate(credentials); sender == nullptr || error != ErrorCode::None) {
        return error;
    }
    sender->lastHeard = now;
    if (!isClassic() && m_consumer.mustRejoin(m_group, *sender)) {
        sender->revokeBy = std::min(sender->revokeBy, now + sender->rebalanceTimeout);
        return ErrorCode::RebalanceInProgress;
    }
    return state() == GroupState::PreparingRebalance ? ErrorCode::RebalanceInProgress : ErrorCode::None;
}

ConsumerHeartbeatResponse GroupCoordinator::consumerHeartbeat(const ConsumerHeartbeatRequest& request,
                                                              const TopicSizes& topics, const BrokerContext& context)
{
    const GroupContext group = within(context);
    const bool converts = isClassic();
    if (request.credentials.generation == ConsumerHeartbeatRequest::joinEpoch) {
        if (m_share) {
            return m_share->heartbeat(request, topics, group);
        }
        // Unlike the classic protocol, this one fences the newcomer, unless the earlier process has said goodbye.
        if (const GroupMember* earlier = instance(request.credentials.instanceId);
            earlier != nullptr && earlier->protocol == GroupProtocol::Consumer && !earlier->away) {
            return {.error = ErrorCode::UnreleasedInstanceId};
        }
        if (converts) {
            m_classic = {};
            m_consumer.upgrade(group);
        }
        return m_consumer.heartbeat(m_consumer.admit(request, group), request, topics, converts, group);
    }
    GroupMember* sender = m_group.find(request.credentials.member);
    if (sender == nullptr) {
        return {.error = ErrorCode::UnknownMemberId};
    }
    if (request.credentials.generation == ConsumerHeartbeatRequest::leaveEpoch) {
        remove(*sender, RebalanceCause::Left, group);
        return {};
    }
    return m_share ? m_share->heartbeat(request, topics, group)
                   : m_consumer.heartbeat(*sender, request, topics, converts, group);
}

void GroupCoordinator::leave(const MemberId& memberId, const BrokerContext& context)
{
    if (const GroupMember* leaver = member(memberId)) {
        remove(*leaver, RebalanceCause::Left, within(context));
    }
}

OffsetCommitResponse GroupCoordinator::admit(const OffsetCommitRequest& request, Millis now, bool inTransaction)
{
    const GroupCredentials& credentials = request.credentials;
    GroupMember* sender = m_group.find(credentials.member);
    m_commitsReceived += credentials.member.empty() ? 0 : 1;
    if (credentials.generation == noGeneration && isInactive(state())) {
        m_group.enter(GroupState::Empty, now);
    } else if (inTransaction && credentials.member.empty()) {
        // Older producers could not name a member, so Kafka does not ask it of a transaction.
    } else if (const ErrorCode error = m_group.validate(credentials); sender == nullptr || error != ErrorCode::None) {
        return {error};
    } else if (state() == GroupState::CompletingRebalance) {
        return {ErrorCode::RebalanceInProgress};
    } else if (isClassic()) {
        sender->lastHeard = now;
    }
    OffsetCommitResponse response;
    response.replaced.reserve(request.offsets.size());
    for (const PartitionOffset& each : request.offsets) {
        response.replaced.push_back(committed(each.partition));
    }
    return response;
}

void GroupCoordinator::store(const OffsetCommitRequest& request, Millis now)
{
    for (std::size_t index = 0; index < request.offsets.size(); ++index) {
        const auto [partition, offset] = request.offsets[index];
        if (m_share) {
            m_share->partitions().insert_or_assign(partition, SharePartition(offset));
        } else {
            m_offsets.store(partition, {offset, request.epochs.empty() ? std::nullopt : request.epochs[index]}, now);
        }
    }
}

void GroupCoordinator::setAvailable(bool available, Millis now)
{
    m_isAvailable = available;
    for (GroupMember& each : m_group.members) {
        each.lastHeard = now;
    }
}

std::vector<PartitionOffset> GroupCoordinator::deleteOffsets(const std::function<bool(TopicPartition)>& goes)
{
    if (m_share) {
        std::erase_if(m_share->partitions(), [&goes](const auto& each) { return goes(each.first); });
    }
    return m_offsets.erase(goes);
}

std::optional<OffsetAndEpoch> GroupCoordinator::stored(TopicPartition partition) const
{
    if (!m_share) {
        return m_offsets.committed(partition);
    }
    const SharePartition* shared = m_share->find(partition);
    return shared != nullptr ? std::optional(OffsetAndEpoch{shared->start()}) : std::nullopt;
}

std::vector<PartitionOffset> GroupCoordinator::expireOffsets(Millis retention, Millis now)
{
    std::vector<PartitionOffset> expired = m_offsets.expire(m_group, retention, now);
    buryIfEmpty(now);
    return expired;
}

void GroupCoordinator::buryIfEmpty(Millis now)
{
    if (state() == GroupState::Empty && m_offsets.empty() && (!m_share || m_share->partitions().empty())) {
        m_group.enter(GroupState::Dead, now);
        m_group.generation = 0;
        m_group.protocol.reset();
        if (m_share) {
            m_share = ShareGroup(m_share->settings());
        }
    }
}

void GroupCoordinator::bequeath(std::map<std::string, std::vector<TopicPartition>> shares, Millis now)
{
    m_group.inheritance.edit() = std::move(shares);
    m_group.inheritedAt = now;
}

Millis GroupCoordinator::nextDue() const
{
    Millis due = m_share ? m_share->nextDue() : never;
    if (!m_isAvailable) {
        return due;
    }
    due = std::min(due, m_classic.joinDeadline());
    for (const GroupMember& each : members()) {
        due = std::min(due, each.expiry());
    }
    return due;
}

void GroupCoordinator::runTimers(const BrokerContext& context)
{
    if (!m_isAvailable) {
        return;
    }
    const auto isOverdue = [&context](const GroupMember& each) { return each.expiry() <= context.now; };
    for (auto silent = std::ranges::find_if(members(), isOverdue); silent != members().end();
         silent = std::ranges::find_if(members(), isOverdue)) {
        context.raise(
            event::MemberExpired{m_group.id, silent->clientId, context.now - silent->lastHeard, members().size() == 1});
        remove(*silent, RebalanceCause::Expired, within(context));
    }
    if (m_classic.joinDeadline() <= context.now) {
        m_classic.endJoinPhase(within(context));
    }
}

std::string_view GroupCoordinator::lastOwner(TopicPartition partition) const
{
    const auto found = m_group.lastOwners->find(partition);
    return found == m_group.lastOwners->end() ? std::string_view() : found->second;
}

Millis GroupCoordinator::removalTime(const GroupMember& member) const
{
    if (!m_isAvailable) {
        return never;
    }
    const bool outlastsTheJoin = member.instanceId || member.phase == GroupMember::Phase::AwaitingJoin;
    return outlastsTheJoin ? member.expiry() : std::min(member.expiry(), m_classic.joinDeadline());
}

void GroupCoordinator::remove(const GroupMember& member, RebalanceCause cause, const GroupContext& context)
{
    const std::string clientId = member.clientId;
    m_group.members.erase(members().begin() + (&member - members().data()));
    if (m_share) {
        ShareGroup::bumpEpoch(context);
    } else if (isClassic()) {
        m_classic.rebalance(cause, clientId, context);
    } else if (members().empty() || m_group.hasConsumerProtocolMember()) {
        m_consumer.bumpEpoch(cause, clientId, context);
    } else {
        downgrade(cause, clientId, context);
    }
}

MemberId GroupCoordinator::joinAsClassicMember(const JoinGroupRequest& request, const GroupContext& context)
{
    GroupMember* known = request.member.empty() ? m_group.instance(request.instanceId) : m_group.find(request.member);
    GroupMember& joiner =
        known != nullptr ? *known : m_group.members.emplace_back(GroupMember{{}, request.clientId, request.instanceId});
    const MemberId& given = request.member.empty() ? request.chosenId : request.member;
    joiner.id = given.empty() ? m_group.newUuid() : given;
    const std::string replaced = std::exchange(joiner.clientId, request.clientId);
    const bool hasResubscribed = std::exchange(joiner.topics, request.topics) != request.topics;
    joiner.sessionTimeout = request.sessionTimeout;
    joiner.rebalanceTimeout = request.rebalanceTimeout;
    joiner.assignors = request.assignors;
    joiner.protocol = GroupProtocol::Classic;
    joiner.away = false;
    joiner.lastHeard = context.now;
    joiner.phase = GroupMember::Phase::Joined;
    if (m_group.hasConsumerProtocolMember()) {
        if (known == nullptr || hasResubscribed) {
            m_consumer.bumpEpoch(known == nullptr ? RebalanceCause::Joined : RebalanceCause::Resubscribed,
                                 request.clientId, context);
        }
        m_consumer.advance(joiner, request.owned, context);
        return joiner.id;
    }
    // It has taken the place of the last member of the consumer protocol. A settled group needs no rebalance.
    m_consumer.updateState(context);
    if (state() == GroupState::Stable) {
        m_group.protocol = GroupProtocol::Classic;
        context.raise(
            event::StaticMemberReturned{m_group.id, request.clientId, joiner.assignment, generation(), replaced});
    } else {
        joiner.phase = GroupMember::Phase::AwaitingJoin;
        downgrade(RebalanceCause::Joined, request.clientId, context);
    }
    return joiner.id;
}

void GroupCoordinator::downgrade(RebalanceCause cause, const std::string& clientId, const GroupContext& context)
{
    m_group.protocol = GroupProtocol::Classic;
    m_group.isAssigned = false;
    for (GroupMember& each : m_group.members) {
        each.lastHeard = context.now;
        each.revoking.clear();
        each.revokeBy = never;
    }
    m_classic.rebalance(cause, clientId, context);
}

} // namespace offsetlab
