#include "core/views/topic_map.h"

#include "core/views/lag.h"
#include "core/world/world.h"

#include <numeric>

namespace offsetlab {
namespace {

/// The offsets below this have been deleted, or are the next to go.
Offset endangeredBelow(const World& world, TopicPartition partition)
{
    const PartitionLog& log = world.broker().log(partition);
    const TopicSettings& settings = world.broker().topic(partition.topic).settings;
    if (log.offsets().empty() || !settings.deletes()) {
        return log.offsets().begin;
    }
    const Millis deletedAt = world.broker().deletionTime(partition, 0);
    const bool byTime = deletedAt != never && deletedAt - world.now() <= settings.retentionTime / 4;
    const bool bySize = settings.retentionBytes != unlimitedBytes && log.segments().size() > 1
                        && log.bytes() >= settings.retentionBytes;
    return byTime || bySize ? log.segments().front().offsets().end : log.offsets().begin;
}

std::vector<bool> hotPartitions(const std::vector<PartitionLog>& logs)
{
    // Chance alone leaves a few records uneven.
    constexpr std::int64_t fewest = 20;
    const auto sizeOf = [](const PartitionLog& log) { return log.offsets().size(); };
    const std::int64_t total = std::transform_reduce(logs.begin(), logs.end(), std::int64_t{0}, std::plus{}, sizeOf);
    std::vector<bool> isHot;
    isHot.reserve(logs.size());
    for (const PartitionLog& log : logs) {
        const std::int64_t size = sizeOf(log);
        isHot.push_back(logs.size() > 1 && size >= fewest && size * (std::ssize(logs) - 1) >= 2 * (total - size));
    }
    return isHot;
}

} // namespace

TopicMap mapOf(const World& world, TopicId topic, const std::vector<GroupId>& groups)
{
    TopicMap map{.isHot = hotPartitions(world.broker().topic(topic).partitions)};
    std::vector<Offset> endangered;
    for (const TopicPartition partition : world.partitionsOf(topic)) {
        endangered.push_back(endangeredBelow(world, partition));
    }
    for (const GroupId group : groups) {
        MapRow& row = map.rows.emplace_back(MapRow{group});
        for (const auto& [partition, measures, isStalled] : lagsOf(world, group)) {
            if (partition.topic != topic) {
                continue;
            }
            const std::optional<std::int64_t> lag = measures.at(indexOf(LagMeasure::Commit));
            const std::optional<Offset> committed = world.broker().coordinator(group).committed(partition);
            row.cells.push_back({partition, lag, measures.at(indexOf(LagMeasure::Seconds)).value_or(0),
                                 wireOf(world, group, partition), isStalled,
                                 committed && *committed < endangered.at(indexOf(partition.partition))});
            row.lag = lag ? row.lag.value_or(0) + *lag : row.lag;
        }
    }
    return map;
}

} // namespace offsetlab
