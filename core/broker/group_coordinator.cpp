#include "core/broker/group_coordinator.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace offsetlab {
namespace {

using Member = GroupCoordinator::Member;
using Phase = Member::Phase;
using Cause = event::RebalanceStarted::Cause;

MemberId newMemberId(const std::string& clientId, Random& random)
{
    const std::uint64_t high = random.next();
    const std::uint64_t low = random.next();
    return fmt::format("{}-{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}", clientId, high >> 32U, (high >> 16U) & 0xffffU,
                       high & 0xfffU, low >> 52U, low & 0xffff'ffff'ffffU);
}

bool hasRejoined(const Member& member)
{
    return member.phase == Phase::AwaitingJoin;
}

} // namespace

Millis Member::expiry() const
{
    switch (phase) {
    case Phase::Active: return lastHeard + sessionTimeout;
    case Phase::Joined: return lastHeard + std::min(sessionTimeout, rebalanceTimeout);
    case Phase::AwaitingJoin:
    case Phase::AwaitingSync: break;
    }
    return never;
}

GroupCoordinator::GroupCoordinator(GroupId id, Millis initialRebalanceDelay, Random memberIds)
    : m_id(id)
    , m_initialRebalanceDelay(initialRebalanceDelay)
    , m_memberIds(memberIds)
{
}

MemberId GroupCoordinator::join(const JoinGroupRequest& request, Millis now, Outbox& outbox)
{
    Member* joiner = find(request.member);
    const Cause cause = joiner == nullptr ? Cause::Joined : Cause::Rejoined;
    if (joiner == nullptr) {
        joiner = &m_members.emplace_back(Member{.id = newMemberId(request.clientId, m_memberIds),
                                                .clientId = request.clientId,
                                                .topics = request.topics,
                                                .sessionTimeout = request.sessionTimeout,
                                                .rebalanceTimeout = request.rebalanceTimeout});
        if (m_initialDelay) {
            m_initialDelay->sawNewcomer = true;
        }
    }
    joiner->phase = Phase::AwaitingJoin;
    joiner->lastHeard = now;
    MemberId id = joiner->id;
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
    if (hasRejoined(*joiner)) {
        return std::nullopt;
    }
    JoinGroupResponse response{.generation = m_generation};
    if (joiner == &m_members.front()) {
        for (const Member& each : m_members) {
            response.members.push_back({.member = each.id, .topics = each.topics});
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
    if (m_state == GroupState::PreparingRebalance) {
        return SyncGroupResponse{.error = ErrorCode::RebalanceInProgress};
    }
    Member& syncer = *find(credentials.member);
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
    find(credentials.member)->lastHeard = now;
    return m_state == GroupState::PreparingRebalance ? ErrorCode::RebalanceInProgress : ErrorCode::None;
}

void GroupCoordinator::leave(const MemberId& memberId, Millis now, Outbox& outbox)
{
    if (const Member* leaver = member(memberId)) {
        remove(*leaver, Cause::Left, now, outbox);
    }
}

// Neither the range of an offset nor who owns its partition is checked: the last write wins.
ErrorCode GroupCoordinator::commit(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets,
                                   Millis now)
{
    m_commitsReceived += credentials.member.empty() ? 0 : 1;
    if (credentials.generation == noGeneration && isInactive(m_state)) {
        enter(GroupState::Empty);
    } else if (const ErrorCode error = validate(credentials); error != ErrorCode::None) {
        return error;
    } else if (m_state == GroupState::CompletingRebalance) {
        return ErrorCode::RebalanceInProgress;
    } else {
        find(credentials.member)->lastHeard = now;
    }
    for (const auto& [partition, offset] : offsets) {
        m_offsets[partition] = offset;
    }
    return ErrorCode::None;
}

Millis GroupCoordinator::nextDue() const
{
    Millis due = m_joinDeadline;
    for (const Member& each : m_members) {
        due = std::min(due, each.expiry());
    }
    return due;
}

void GroupCoordinator::runTimers(Millis now, Outbox& outbox)
{
    const auto isOverdue = [now](const Member& each) { return each.expiry() <= now; };
    for (auto silent = std::ranges::find_if(m_members, isOverdue); silent != m_members.end();
         silent = std::ranges::find_if(m_members, isOverdue)) {
        outbox.emplace_back(
            event::MemberExpired{m_id, silent->clientId, now - silent->lastHeard, m_members.size() == 1});
        remove(*silent, Cause::Expired, now, outbox);
    }
    if (m_joinDeadline <= now) {
        endJoinPhase(now, outbox);
    }
}

const Member* GroupCoordinator::member(const MemberId& memberId) const
{
    const auto found = std::ranges::find(m_members, memberId, &Member::id);
    return found == m_members.end() ? nullptr : &*found;
}

const Member* GroupCoordinator::owner(TopicPartition partition) const
{
    const auto found = std::ranges::find_if(
        m_members, [partition](const Member& each) { return std::ranges::binary_search(each.assignment, partition); });
    return found == m_members.end() ? nullptr : &*found;
}

Millis GroupCoordinator::removalTime(const Member& member) const
{
    return hasRejoined(member) ? never : std::min(member.expiry(), m_joinDeadline);
}

std::optional<Offset> GroupCoordinator::committed(TopicPartition partition) const
{
    const auto found = m_offsets.find(partition);
    return found == m_offsets.end() ? std::nullopt : std::optional(found->second);
}

Member* GroupCoordinator::find(const MemberId& memberId)
{
    return const_cast<Member*>(member(memberId));
}

ErrorCode GroupCoordinator::validate(const GroupCredentials& credentials) const
{
    if (member(credentials.member) == nullptr) {
        return ErrorCode::UnknownMemberId;
    }
    return credentials.generation == m_generation ? ErrorCode::None : ErrorCode::IllegalGeneration;
}

Millis GroupCoordinator::rebalanceTimeout() const
{
    Millis longest{0};
    for (const Member& each : m_members) {
        longest = std::max(longest, each.rebalanceTimeout);
    }
    return longest;
}

void GroupCoordinator::enter(GroupState state)
{
    m_state = state;
    ++m_transitions;
}

void GroupCoordinator::prepareRebalance(Cause cause, const std::string& clientId, Millis now, Outbox& outbox)
{
    if (isInactive(m_state)) {
        m_initialDelay = InitialDelay{std::max(rebalanceTimeout() - m_initialRebalanceDelay, Millis{0})};
        m_joinDeadline = now + m_initialRebalanceDelay;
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
    enter(GroupState::PreparingRebalance);
    if (!m_members.empty()) {
        outbox.emplace_back(event::RebalanceStarted{m_id, cause, clientId});
    }
}

void GroupCoordinator::remove(const Member& member, Cause cause, Millis now, Outbox& outbox)
{
    const std::string clientId = member.clientId;
    m_members.erase(m_members.begin() + (&member - m_members.data()));
    if (m_state != GroupState::PreparingRebalance) {
        prepareRebalance(cause, clientId, now, outbox);
    }
    completeJoinIfAllRejoined(now);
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
        const Millis wait = std::min(m_initialRebalanceDelay, m_initialDelay->remaining);
        m_initialDelay = InitialDelay{m_initialDelay->remaining - wait};
        m_joinDeadline = now + wait;
        return;
    }
    for (const Member& each : m_members) {
        if (!hasRejoined(each)) {
            outbox.emplace_back(event::MemberExpired{m_id, each.clientId, now - each.lastHeard, m_members.size() == 1});
        }
    }
    std::erase_if(m_members, std::not_fn(hasRejoined));
    completeJoin(now);
}

void GroupCoordinator::completeJoin(Millis now)
{
    ++m_generation;
    m_joinDeadline = never;
    m_initialDelay.reset();
    for (Member& each : m_members) {
        each.phase = Phase::Joined;
        each.lastHeard = now;
    }
    enter(m_members.empty() ? GroupState::Empty : GroupState::CompletingRebalance);
}

void GroupCoordinator::adopt(const Assignment& assignment, Millis now, Outbox& outbox)
{
    event::RebalanceFinished finished{.group = m_id, .generation = m_generation};
    for (Member& each : m_members) {
        const auto share = assignment.find(each.id);
        each.assignment = share == assignment.end() ? std::vector<TopicPartition>{} : share->second;
        std::ranges::sort(each.assignment);
        if (each.phase == Phase::AwaitingSync) {
            each.phase = Phase::Active;
            each.lastHeard = now;
        }
        finished.shares.push_back({each.clientId, each.assignment});
    }
    std::ranges::stable_sort(finished.shares, {}, &event::RebalanceFinished::Share::clientId);
    enter(GroupState::Stable);
    outbox.emplace_back(std::move(finished));
}

} // namespace offsetlab
