#include "core/broker/share_group.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// Kafka's group.share.assignment.interval.ms.
constexpr Millis shareAssignmentInterval = std::chrono::seconds{1};

} // namespace

ConsumerHeartbeatResponse ShareGroup::heartbeat(const ConsumerHeartbeatRequest& request, const TopicSizes& topics,
                                                const GroupContext& context)
{
    GroupMetadata& group = context.group;
    GroupMember* sender = group.find(request.credentials.member);
    if (sender == nullptr) {
        sender = &group.members.emplace_back(GroupMember{.id = group.newUuid(),
                                                         .clientId = request.clientId,
                                                         .topics = request.topics,
                                                         .sessionTimeout = m_settings.shareSessionTimeout,
                                                         .phase = GroupMember::Phase::Active,
                                                         .protocol = GroupProtocol::Consumer});
        bumpEpoch(context);
    } else if (std::exchange(sender->topics, request.topics) != request.topics) {
        bumpEpoch(context);
    }
    sender->lastHeard = context.now;
    if (m_targetEpoch < group.generation && context.now >= m_nextTarget) {
        assign(context);
    }
    TopicSizes subscribed = topics;
    std::erase_if(subscribed, [&](const auto& each) {
        return !group.subscribes(each.first) && !m_firstSizes.contains(each.first);
    });
    m_firstSizes.insert(subscribed.begin(), subscribed.end());
    group.generation += std::exchange(m_topics, subscribed) != subscribed ? 1 : 0;

    sender->epoch = m_targetEpoch;
    sender->assignment = sender->target;
    return {ErrorCode::None, sender->id, std::max(sender->epoch, 1), m_settings.shareHeartbeatInterval,
            sender->assignment};
}

void ShareGroup::bumpEpoch(const GroupContext& context)
{
    ++context.group.generation;
    context.group.enter(context.group.members.empty() ? GroupState::Empty : GroupState::Stable, context.now);
}

SharePartition& ShareGroup::open(GroupId group, TopicPartition partition, const PartitionLog& log,
                                 const BrokerContext& context)
{
    const auto first = m_firstSizes.find(partition.topic);
    const bool wasAdded = first != m_firstSizes.end() && number(partition.partition) >= first->second;
    const Offset start =
        wasAdded || m_settings.shareReset == ResetPolicy::Earliest ? log.offsets().begin : log.highWatermark();
    const auto [place, isNew] = m_partitions.try_emplace(partition, start);
    if (isNew) {
        context.raise(event::ShareStarted{group, partition, start, start - log.offsets().begin});
    }
    return place->second;
}

const SharePartition* ShareGroup::find(TopicPartition partition) const
{
    const auto found = m_partitions.find(partition);
    return found == m_partitions.end() ? nullptr : &found->second;
}

Millis ShareGroup::nextDue() const
{
    Millis due = never;
    for (const auto& [partition, each] : m_partitions) {
        due = std::min(due, each.nextDue());
    }
    return due;
}

// Each partition goes to as many members as it takes for all of them to have one.
void ShareGroup::assign(const GroupContext& context)
{
    GroupMetadata& group = context.group;
    m_targetEpoch = group.generation;
    m_nextTarget = context.now + shareAssignmentInterval;
    std::map<std::vector<TopicId>, std::vector<GroupMember*>> alike;
    for (GroupMember& each : group.members) {
        each.target.clear();
        alike[each.topics].push_back(&each);
    }
    for (auto& [topics, members] : alike) {
        std::ranges::stable_sort(members, {}, &GroupMember::clientId);
        std::vector<TopicPartition> partitions;
        for (const auto& [topic, count] : m_topics) {
            for (std::int32_t index = 0; index < count && std::ranges::binary_search(topics, topic); ++index) {
                partitions.push_back({topic, PartitionId{index}});
            }
        }
        std::ranges::sort(partitions);
        const std::size_t sharing =
            partitions.empty() ? 0 : (members.size() + partitions.size() - 1) / partitions.size();
        for (std::size_t deal = 0; deal < sharing * partitions.size(); ++deal) {
            members[deal % members.size()]->target.push_back(partitions[deal / sharing]);
        }
    }
}

} // namespace offsetlab
