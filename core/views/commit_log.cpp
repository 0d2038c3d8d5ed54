#include "core/views/commit_log.h"

#include "core/world/world.h"

#include <algorithm>
#include <set>

namespace offsetlab {

const std::string_view CommitLog::topic = OffsetsTopic::name;
const std::int32_t CommitLog::partitionCount = OffsetsTopic::partitionCount;

CommitLog commitLogOf(const World& world, GroupId group)
{
    const OffsetsTopic& topic = world.broker().offsetsTopic();
    const PartitionLog& log = topic.partition(topic.partitionOf(group)).log;
    return {javaHashCode(world.group(group).name), topic.partitionOf(group), world.broker().coordinatorOf(group),
            log.offsets().end, log.records()};
}

// From the newest back, since that is how one tells which record of a key is current.
std::vector<CommitRow> commitRows(const World& world, GroupId group, std::size_t most)
{
    using Role = CommitRow::Role;
    const OffsetsTopic& topic = world.broker().offsetsTopic();
    const PartitionLog& log = topic.partition(topic.partitionOf(group)).log;
    std::vector<CommitRow> rows;
    std::set<std::string_view> keys;
    for (Offset end = log.offsets().end; end > log.offsets().begin && rows.size() < most;
         end = rows.back().offsets.begin) {
        if (const Record* record = log.find(end - 1)) {
            const Role ifLatest = record->isTombstone() ? Role::Tombstone : Role::Current;
            rows.push_back(
                {keys.insert(record->key.bytes()).second ? ifLatest : Role::Superseded, {end - 1, end}, *record});
        } else {
            rows.push_back({Role::CompactedAway, log.gaps().within({log.offsets().begin, end}).ranges().back()});
        }
    }
    std::ranges::reverse(rows);
    return rows;
}

} // namespace offsetlab
