#include "core/broker/group_coordinator.h"

#include <fmt/format.h>

#include <algorithm>

namespace offsetlab {

using Member = GroupCoordinator::Member;

Millis Member::expiry() const
{
    switch (phase) {
    case Phase::Active: return std::min(lastHeard + sessionTimeout, revokeBy);
    case Phase::Joined: return lastHeard + std::min(sessionTimeout, rebalanceTimeout);
    case Phase::AwaitingJoin:
    case Phase::AwaitingSync: break;
    }
    return never;
}

GroupCoordinator::GroupCoordinator(GroupId id, const BrokerSettings& settings, Random memberIds)
    : m_id(id)
    , m_settings(settings)
    , m_memberIds(memberIds)
{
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
        enter(GroupState::Empty, now);
    } else if (const ErrorCode error = validate(credentials); error != ErrorCode::None) {
        return error;
    } else if (m_state == GroupState::CompletingRebalance) {
        return ErrorCode::RebalanceInProgress;
    } else if (m_protocol == GroupProtocol::Classic) {
        find(credentials.member)->lastHeard = now;
    }
    for (const auto& [partition, offset] : offsets) {
        m_offsets[partition] = {offset, now};
    }
    return ErrorCode::None;
}

std::vector<PartitionOffset> GroupCoordinator::expireOffsets(Millis retention, Millis now)
{
    std::vector<PartitionOffset> expired;
    for (const auto& [partition, commit] : m_offsets) {
        if (idleSince(partition, commit) <= now - retention) {
            expired.push_back({partition, commit.offset});
        }
    }
    for (const PartitionOffset& each : expired) {
        m_offsets.erase(each.partition);
    }
    if (m_state == GroupState::Empty && m_offsets.empty()) {
        enter(GroupState::Dead, now);
        m_generation = 0;
        m_protocol.reset();
    }
    return expired;
}

std::vector<PartitionOffset> GroupCoordinator::deleteOffsets(std::optional<TopicId> topic)
{
    std::vector<PartitionOffset> deleted;
    for (const auto& [partition, commit] : m_offsets) {
        if (topic.value_or(partition.topic) == partition.topic) {
            deleted.push_back({partition, commit.offset});
        }
    }
    for (const PartitionOffset& each : deleted) {
        m_offsets.erase(each.partition);
    }
    return deleted;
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

const Member* GroupCoordinator::instance(const std::optional<std::string>& instanceId) const
{
    const auto found = std::ranges::find(m_members, instanceId, &Member::instanceId);
    return !instanceId || found == m_members.end() ? nullptr : &*found;
}

const Member* GroupCoordinator::owner(TopicPartition partition) const
{
    const auto found = std::ranges::find_if(
        m_members, [partition](const Member& each) { return std::ranges::binary_search(each.assignment, partition); });
    return found == m_members.end() ? nullptr : &*found;
}

Millis GroupCoordinator::removalTime(const Member& member) const
{
    const bool outlastsTheJoin = member.instanceId || member.phase == Member::Phase::AwaitingJoin;
    return outlastsTheJoin ? member.expiry() : std::min(member.expiry(), m_joinDeadline);
}

std::optional<Offset> GroupCoordinator::committed(TopicPartition partition) const
{
    const auto found = m_offsets.find(partition);
    return found == m_offsets.end() ? std::nullopt : std::optional(found->second.offset);
}

Millis GroupCoordinator::offsetsExpireAt(Millis retention) const
{
    Millis earliest = never;
    for (const auto& [partition, commit] : m_offsets) {
        earliest = std::min(earliest, idleSince(partition, commit));
    }
    return earliest == never ? never : earliest + retention;
}

Member* GroupCoordinator::find(const MemberId& memberId)
{
    return const_cast<Member*>(member(memberId));
}

MemberId GroupCoordinator::newMemberId(const std::string& clientId)
{
    const std::uint64_t high = m_memberIds.next();
    const std::uint64_t low = m_memberIds.next();
    return fmt::format("{}-{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}", clientId, high >> 32U, (high >> 16U) & 0xffffU,
                       high & 0xfffU, low >> 52U, low & 0xffff'ffff'ffffU);
}

/// Kafka's own form: 16 bytes in URL-safe Base64, never with a dash first.
MemberId GroupCoordinator::newUuid()
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    MemberId id(22, ' ');
    for (char& letter : id) {
        letter = digits[m_memberIds.below(digits.size() - 1)];
    }
    id.back() = digits[16 * m_memberIds.below(std::size_t{4})];
    return id;
}

ErrorCode GroupCoordinator::validate(const GroupCredentials& credentials) const
{
    const Member* sender = member(credentials.member);
    if (sender == nullptr) {
        return ErrorCode::UnknownMemberId;
    }
    if (sender->protocol == GroupProtocol::Consumer) {
        return credentials.generation == sender->epoch ? ErrorCode::None : ErrorCode::StaleMemberEpoch;
    }
    const std::int32_t current = m_protocol == GroupProtocol::Consumer ? sender->epoch : m_generation;
    return credentials.generation == current ? ErrorCode::None : ErrorCode::IllegalGeneration;
}

void GroupCoordinator::enter(GroupState state, Millis now)
{
    m_stateSince = state == m_state ? m_stateSince : now;
    m_state = state;
    ++m_transitions;
}

void GroupCoordinator::remove(const Member& member, Cause cause, Millis now, Outbox& outbox)
{
    const std::string clientId = member.clientId;
    m_members.erase(m_members.begin() + (&member - m_members.data()));
    if (m_protocol == GroupProtocol::Consumer) {
        if (!downgradeIfAllClassic(cause, clientId, now, outbox)) {
            bumpEpoch(cause, clientId, now, outbox);
        }
        return;
    }
    if (m_state != GroupState::PreparingRebalance) {
        prepareRebalance(cause, clientId, now, outbox);
    }
    completeJoinIfAllRejoined(now);
}

/// When the clock of offsets.retention.minutes started for a commit, or `never` if it is not running.
Millis GroupCoordinator::idleSince(TopicPartition partition, const Commit& commit) const
{
    if (m_protocol == GroupProtocol::Classic && m_state != GroupState::Stable) {
        return m_state == GroupState::Empty ? m_stateSince : never;
    }
    const auto subscribes = [partition](const Member& each) {
        return std::ranges::count(each.topics, partition.topic) > 0;
    };
    return std::ranges::any_of(m_members, subscribes) ? never : commit.at;
}

void GroupCoordinator::announceAssignment(RebalanceStyle style, Assignor assignor, Outbox& outbox)
{
    event::RebalanceFinished finished{
        .group = m_id, .generation = m_generation, .style = style, .withheld = withheld(), .assignor = assignor};
    for (const Member& each : m_members) {
        finished.shares.push_back({each.clientId, each.assignment});
        for (const TopicPartition partition : each.assignment) {
            std::string& last = m_lastOwners.try_emplace(partition, each.clientId).first->second;
            if (std::exchange(last, each.clientId) != each.clientId) {
                finished.moved.push_back(partition);
            }
        }
    }
    std::ranges::sort(finished.moved);
    std::ranges::stable_sort(finished.shares, {}, &event::RebalanceFinished::Share::clientId);
    outbox.emplace_back(std::move(finished));
}

} // namespace offsetlab
