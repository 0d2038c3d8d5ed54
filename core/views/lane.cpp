#include "core/views/lane.h"

#include "core/views/sends.h"
#include "core/world/world.h"

#include <algorithm>
#include <iterator>

namespace offsetlab {

Lane laneOf(const World& world, TopicPartition partition)
{
    const PartitionLog& log = world.broker().log(partition);
    const ReplicaSet& replicas = world.broker().replicas(partition);
    return {log.offsets(), log.lastStable(), log.highWatermark(), replicas.liveLeader()};
}

LogCell logCellAt(const World& world, TopicPartition partition, Offset offset)
{
    const PartitionLog& log = world.broker().log(partition);
    const Record* record = log.find(offset);
    if (record == nullptr) {
        return {.isGap = log.gaps().contains(offset), .wasDeletedOnRequest = log.deletedOnRequest().contains(offset)};
    }
    return {.record = *record,
            .isAborted = log.aborted().contains(offset),
            .isInOpenTransaction = offset >= log.lastStable() && log.inOpenTransactions().contains(offset),
            .isUnreplicated = offset >= log.highWatermark(),
            .original = originalOf(world, {partition, offset})};
}

LogSegment logSegmentAt(const World& world, TopicPartition partition, Offset offset)
{
    using enum LogSegment::State;
    const PartitionLog& log = world.broker().log(partition);
    const std::size_t index = log.segmentIndex(offset);
    const OffsetRange offsets = log.segments().at(index).offsets();
    const LogCleaner& cleaner = world.broker().topic(partition.topic).cleaners.at(indexOf(partition.partition));
    const LogSegment::State ifClosed = offsets.end <= cleaner.cleanedUpTo() ? Compacted : Dirty;
    return {offsets, index + 1 == log.segments().size() ? Active : ifClosed,
            world.broker().deletionTime(partition, index)};
}

TopicLogs logsOf(const World& world, TopicId topic)
{
    const Topic& stored = world.broker().topic(topic);
    TopicLogs logs{{}, stored.storedRecords(), stored.storedBytes(), world.broker().transactions().isOpen(topic)};
    std::ranges::transform(stored.partitions, std::back_inserter(logs.offsets), &PartitionLog::offsets);
    for (const TopicPartition partition : world.partitionsOf(topic)) {
        if (!world.broker().log(partition).offsets().empty()) {
            logs.nextDeletion = std::min(logs.nextDeletion, world.broker().deletionTime(partition, 0));
        }
    }
    return logs;
}

} // namespace offsetlab
