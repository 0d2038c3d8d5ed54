#pragma once

#include "core/broker/group_metadata.h"

#include <boost/container/flat_map.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace offsetlab {

/// A group's committed offsets. Neither the range of one nor who owns its partition is checked: the last write wins.
class GroupOffsets {
public:
    void store(TopicPartition partition, OffsetAndEpoch offset, Millis now) { m_commits[partition] = {offset, now}; }
    // These two return the offsets that have gone.
    std::vector<PartitionOffset> expire(const GroupMetadata& group, Millis retention, Millis now);
    std::vector<PartitionOffset> erase(const std::function<bool(TopicPartition)>& goes);

    bool empty() const { return m_commits.empty(); }
    std::optional<OffsetAndEpoch> committed(TopicPartition partition) const;
    /// When the first will be old enough to expire, or `never`.
    Millis expiry(const GroupMetadata& group, Millis retention) const;

    bool operator==(const GroupOffsets&) const = default;

private:
    struct Commit {
        OffsetAndEpoch place;
        Millis at{};
        bool operator==(const Commit&) const = default;
    };

    std::vector<PartitionOffset> eraseIf(const std::function<bool(TopicPartition, Millis committedAt)>& goes);

    boost::container::flat_map<TopicPartition, Commit> m_commits;
};

} // namespace offsetlab
