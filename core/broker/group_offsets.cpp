#include "core/broker/group_offsets.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

namespace {

/// When the clock of offsets.retention.minutes started for a commit, or `never` if it is not running.
Millis idleSince(const GroupMetadata& group, TopicPartition partition, Millis committedAt)
{
    if (group.protocol == GroupProtocol::Classic && group.state != GroupState::Stable) {
        return group.state == GroupState::Empty ? group.stateSince : never;
    }
    return group.subscribes(partition.topic) ? never : committedAt;
}

} // namespace

std::vector<PartitionOffset> GroupOffsets::expire(const GroupMetadata& group, Millis retention, Millis now)
{
    return eraseIf(
        [&](TopicPartition partition, Millis at) { return idleSince(group, partition, at) <= now - retention; });
}

std::vector<PartitionOffset> GroupOffsets::erase(const std::function<bool(TopicPartition)>& goes)
{
    return eraseIf([&goes](TopicPartition partition, Millis) { return goes(partition); });
}

std::optional<OffsetAndEpoch> GroupOffsets::committed(TopicPartition partition) const
{
    const auto found = m_commits.find(partition);
    return found == m_commits.end() ? std::nullopt : std::optional(found->second.place);
}

Millis GroupOffsets::expiry(const GroupMetadata& group, Millis retention) const
{
    Millis earliest = never;
    for (const auto& [partition, commit] : m_commits) {
        earliest = std::min(earliest, idleSince(group, partition, commit.at));
    }
    return earliest == never ? never : earliest + retention;
}

std::vector<PartitionOffset> GroupOffsets::eraseIf(const std::function<bool(TopicPartition, Millis)>& goes)
{
    std::vector<PartitionOffset> gone;
    for (const auto& [partition, commit] : m_commits) {
        if (goes(partition, commit.at)) {
            gone.push_back({partition, commit.place.offset});
        }
    }
    for (const PartitionOffset& each : gone) {
        m_commits.erase(each.partition);
    }
    return gone;
}

} // namespace offsetlab
