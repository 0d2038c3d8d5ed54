#include "core/protocol/assignor.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <tuple>

namespace offsetlab {
namespace {

// Static members come first. Ids compare as strings, so billing-10 comes before billing-2.
bool dealtEarlier(const Subscription& left, const Subscription& right)
{
    return std::forward_as_tuple(!left.instanceId, left.instanceId, left.member)
           < std::forward_as_tuple(!right.instanceId, right.instanceId, right.member);
}

std::vector<TopicPartition> partitionsIn(const TopicSizes& topics)
{
    std::vector<TopicPartition> partitions;
    for (const auto& [topic, count] : topics) {
        for (std::int32_t index = 0; index < count; ++index) {
            partitions.push_back({topic, PartitionId{index}});
        }
    }
    return partitions;
}

/// Where two members claim a partition, the later generation wins.
std::map<TopicPartition, const Subscription*> ownersAmong(const std::vector<Subscription>& members)
{
    std::map<TopicPartition, const Subscription*> owners;
    for (const Subscription& member : members) {
        for (const TopicPartition partition : member.owned) {
            const Subscription*& owner = owners[partition];
            owner = owner == nullptr || owner->ownedIn < member.ownedIn ? &member : owner;
        }
    }
    return owners;
}

Assignment withoutWhatMoves(Assignment assignment, const std::vector<Subscription>& members)
{
    const auto owners = ownersAmong(members);
    for (auto& share : assignment) {
        std::erase_if(share.second, [&](TopicPartition partition) {
            const auto owner = owners.find(partition);
            return owner != owners.end() && owner->second->member != share.first;
        });
    }
    return assignment;
}

bool reads(const Subscription& member, TopicId topic)
{
    return std::ranges::count(member.topics, topic) > 0;
}

/// Where subscriptions differ there is no quota, so partitions move to the least busy reader while that evens things
/// out.
Assignment assignStickilyToEach(const std::vector<Subscription>& members, std::vector<TopicPartition> partitions)
{
    Assignment assignment;
    std::map<TopicId, std::vector<std::vector<TopicPartition>*>> readers;
    for (const Subscription& each : members) {
        auto& share = assignment[each.member];
        for (const TopicId topic : each.topics) {
            readers[topic].push_back(&share);
        }
    }
    std::erase_if(partitions, [&](TopicPartition each) { return !readers.contains(each.topic); });
    std::ranges::stable_sort(partitions, {}, [&](TopicPartition each) { return readers.at(each.topic).size(); });
    const auto leastBusy = [&](TopicId topic) {
        return std::ranges::min(readers.at(topic), {}, [](const auto* share) { return share->size(); });
    };

    std::map<TopicPartition, std::vector<TopicPartition>*> holders;
    for (const auto& [partition, owner] : ownersAmong(members)) {
        if (reads(*owner, partition.topic) && std::ranges::count(partitions, partition) > 0) {
            (holders[partition] = &assignment[owner->member])->push_back(partition);
        }
    }
    for (const TopicPartition partition : partitions) {
        if (!holders.contains(partition)) {
            (holders[partition] = leastBusy(partition.topic))->push_back(partition);
        }
    }
    for (bool hasMoved = true; std::exchange(hasMoved, false);) {
        for (const TopicPartition partition : partitions) {
            if (auto* lighter = leastBusy(partition.topic); holders[partition]->size() > lighter->size() + 1) {
                std::erase(*std::exchange(holders[partition], lighter), partition);
                lighter->push_back(partition);
                hasMoved = true;
            }
        }
    }
    return assignment;
}

} // namespace

Assignment assignByRange(std::vector<Subscription> members, const std::map<TopicId, std::int32_t>& partitionCounts)
{
    std::ranges::sort(members, dealtEarlier);
    Assignment assignment;
    std::map<TopicId, std::vector<MemberId>> subscribers;
    for (const Subscription& each : members) {
        assignment.try_emplace(each.member);
        for (const TopicId topic : each.topics) {
            subscribers[topic].push_back(each.member);
        }
    }
    for (const auto& [topic, partitions] : partitionCounts) {
        auto membersLeft = static_cast<std::int32_t>(subscribers[topic].size());
        std::int32_t next = 0;
        for (const MemberId& member : subscribers[topic]) {
            const std::int32_t end = next + (partitions - next + membersLeft - 1) / membersLeft;
            for (; next < end; ++next) {
                assignment[member].push_back({topic, PartitionId{next}});
            }
            --membersLeft;
        }
    }
    return assignment;
}

Assignment assignByRoundRobin(std::vector<Subscription> members, const TopicSizes& topics)
{
    std::ranges::sort(members, dealtEarlier);
    Assignment assignment;
    for (const Subscription& each : members) {
        assignment.try_emplace(each.member);
    }
    std::size_t cursor = 0;
    for (const TopicPartition partition : partitionsIn(topics)) {
        for (std::size_t tried = 0; tried < members.size(); ++tried) {
            const Subscription& next = members[cursor++ % members.size()];
            if (reads(next, partition.topic)) {
                assignment[next.member].push_back(partition);
                break;
            }
        }
    }
    return assignment;
}

Assignment assignStickily(std::vector<Subscription> members, const TopicSizes& topics)
{
    if (members.empty()) {
        return {};
    }
    std::ranges::sort(members, {}, &Subscription::member);
    const std::vector<TopicPartition> partitions = partitionsIn(topics);
    if (std::ranges::adjacent_find(members, std::not_equal_to{}, &Subscription::topics) != members.end()) {
        return assignStickilyToEach(members, partitions);
    }
    const std::size_t quota = partitions.size() / members.size();
    std::size_t extras = partitions.size() % members.size();

    // Owners keep their first partitions up to the quota, and one more while extras last.
    Assignment assignment;
    std::vector<TopicPartition> loose;
    const auto owners = ownersAmong(members);
    for (const TopicPartition partition : partitions) {
        const auto owner = owners.find(partition);
        const std::size_t held = owner == owners.end() ? partitions.size() : assignment[owner->second->member].size();
        if (held < quota || (held == quota && extras > 0)) {
            assignment[owner->second->member].push_back(partition);
            extras -= held == quota ? 1 : 0;
        } else {
            loose.push_back(partition);
        }
    }

    std::deque<std::vector<TopicPartition>*> below;
    std::deque<std::vector<TopicPartition>*> atQuota;
    const auto enqueue = [&](std::vector<TopicPartition>& share) {
        if (share.size() <= quota) {
            (share.size() < quota ? below : atQuota).push_back(&share);
        }
    };
    for (const Subscription& each : members) {
        enqueue(assignment[each.member]);
    }
    for (const TopicPartition partition : loose) {
        auto& queue = below.empty() ? atQuota : below;
        std::vector<TopicPartition>& share = *queue.front();
        queue.pop_front();
        share.push_back(partition);
        enqueue(share);
    }
    return assignment;
}

Assignment assign(Assignor assignor, const std::vector<Subscription>& members, const TopicSizes& topics)
{
    switch (assignor) {
    case Assignor::RoundRobin: return assignByRoundRobin(members, topics);
    case Assignor::Sticky: return assignStickily(members, topics);
    case Assignor::CooperativeSticky: return withoutWhatMoves(assignStickily(members, topics), members);
    case Assignor::Range: break;
    }
    return assignByRange(members, {topics.begin(), topics.end()});
}

} // namespace offsetlab
