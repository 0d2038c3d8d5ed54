#include "core/broker/group_metadata.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <string_view>

namespace offsetlab {

namespace {

bool isSupportedByAll(const std::vector<GroupMember>& members, Assignor assignor)
{
    return std::ranges::all_of(members, [assignor](const GroupMember& each) {
        return each.protocol == GroupProtocol::Consumer || std::ranges::count(each.assignors, assignor) > 0;
    });
}

} // namespace

Millis GroupMember::expiry() const
{
    switch (phase) {
    case Phase::Active: return std::min(lastHeard + sessionTimeout, revokeBy);
    case Phase::Joined: return lastHeard + std::min(sessionTimeout, rebalanceTimeout);
    case Phase::AwaitingJoin:
    case Phase::AwaitingSync: break;
    }
    return never;
}

const GroupMember* GroupMetadata::member(const MemberId& memberId) const
{
    const auto found = std::ranges::find(members, memberId, &GroupMember::id);
    return found == members.end() ? nullptr : &*found;
}

const GroupMember* GroupMetadata::instance(const std::optional<std::string>& instanceId) const
{
    const auto found = std::ranges::find(members, instanceId, &GroupMember::instanceId);
    return !instanceId || found == members.end() ? nullptr : &*found;
}

const GroupMember* GroupMetadata::owner(TopicPartition partition) const
{
    const auto found = std::ranges::find_if(members, [partition](const GroupMember& each) {
        return std::ranges::binary_search(each.assignment, partition);
    });
    return found == members.end() ? nullptr : &*found;
}

ErrorCode GroupMetadata::validate(const GroupCredentials& credentials) const
{
    const GroupMember* sender = member(credentials.member);
    if (sender == nullptr) {
        const bool wasReplaced = !credentials.member.empty() && instance(credentials.instanceId) != nullptr;
        return wasReplaced && protocol == GroupProtocol::Classic ? ErrorCode::FencedInstanceId
                                                                 : ErrorCode::UnknownMemberId;
    }
    if (sender->protocol == GroupProtocol::Consumer) {
        return credentials.generation == sender->epoch ? ErrorCode::None : ErrorCode::StaleMemberEpoch;
    }
    const std::int32_t current = protocol == GroupProtocol::Consumer ? sender->epoch : generation;
    return credentials.generation == current ? ErrorCode::None : ErrorCode::IllegalGeneration;
}

bool GroupMetadata::admits(const AssignorList& assignors) const
{
    return std::ranges::any_of(assignors, [this](Assignor each) { return isSupportedByAll(members, each); });
}

// Each member votes for the first in its list that all of them support.
Assignor GroupMetadata::chosenAssignor() const
{
    using enum Assignor;
    // Kafka counts in a hash map, so a tie goes by the hashes of the names.
    AssignorList candidates{Sticky, Range, RoundRobin, CooperativeSticky};
    std::erase_if(candidates, [this](Assignor each) { return !isSupportedByAll(members, each); });
    const auto votesFor = [&](Assignor candidate) {
        return std::ranges::count_if(members, [&](const GroupMember& each) {
            return *std::ranges::find_first_of(each.assignors, candidates) == candidate;
        });
    };
    return *std::ranges::max_element(candidates, {}, votesFor);
}

std::vector<TopicPartition> GroupMetadata::withheld() const
{
    std::vector<TopicPartition> partitions;
    for (const GroupMember& each : members) {
        std::ranges::copy_if(each.owned, std::back_inserter(partitions),
                             [this](TopicPartition partition) { return owner(partition) == nullptr; });
    }
    std::ranges::sort(partitions);
    return partitions;
}

MemberId GroupMetadata::memberIdFrom(const std::string& clientId, Random& dice)
{
    const std::uint64_t high = dice.next();
    const std::uint64_t low = dice.next();
    return fmt::format("{}-{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}", clientId, high >> 32U, (high >> 16U) & 0xffffU,
                       high & 0xfffU, low >> 52U, low & 0xffff'ffff'ffffU);
}

/// Kafka's own form: 16 bytes in URL-safe Base64, never with a dash first.
MemberId GroupMetadata::newUuid()
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    MemberId uuid(22, ' ');
    for (char& letter : uuid) {
        letter = digits[memberIds.below(digits.size() - 1)];
    }
    uuid.back() = digits[16 * memberIds.below(std::size_t{4})];
    return uuid;
}

void GroupMetadata::announceAssignment(RebalanceStyle style, Assignor assignor, const BrokerContext& context)
{
    event::RebalanceFinished finished{
        .group = id, .generation = generation, .style = style, .withheld = withheld(), .assignor = assignor};
    for (const GroupMember& each : members) {
        finished.shares.push_back({each.clientId, each.assignment});
        for (const TopicPartition partition : each.assignment) {
            std::string& last = lastOwners.edit().try_emplace(partition, each.clientId).first->second;
            if (std::exchange(last, each.clientId) != each.clientId) {
                finished.moved.push_back(partition);
            }
        }
    }
    std::ranges::sort(finished.moved);
    std::ranges::stable_sort(finished.shares, {}, &event::RebalanceFinished::Share::clientId);
    context.raise(std::move(finished));
}

bool GroupMetadata::hasConsumerProtocolMember() const
{
    return std::ranges::count(members, GroupProtocol::Consumer, &GroupMember::protocol) > 0;
}

bool GroupMetadata::subscribes(TopicId topic) const
{
    return std::ranges::any_of(members,
                               [topic](const GroupMember& each) { return std::ranges::count(each.topics, topic) > 0; });
}

std::vector<TopicPartition> GroupMetadata::inheritanceOf(const GroupMember& heir) const
{
    const auto found = inheritance->find(heir.clientId);
    std::vector<TopicPartition> partitions =
        found == inheritance->end() ? std::vector<TopicPartition>() : found->second;
    std::erase_if(partitions,
                  [&heir](TopicPartition each) { return std::ranges::count(heir.topics, each.topic) == 0; });
    std::ranges::sort(partitions);
    return partitions;
}

void GroupMetadata::enter(GroupState next, Millis now)
{
    stateSince = next == state ? stateSince : now;
    state = next;
    ++transitions;
}

} // namespace offsetlab
