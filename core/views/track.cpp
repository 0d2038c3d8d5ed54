#include "core/views/track.h"

#include "core/views/lag.h"
#include "core/world/audit.h"

#include <algorithm>

namespace offsetlab {

namespace {

Track trackIn(const PartitionAudit& audit, const Group& group, TopicPartition partition)
{
    const auto move = group.pendingMoves.find(partition);
    return {audit.log,
            audit.committed,
            audit.position,
            audit.restartAt,
            move != group.pendingMoves.end() ? std::optional(move->second) : std::nullopt,
            audit.ledger.replayAsked().countWithin(audit.log) > 0,
            audit.stored,
            audit.highWatermark,
            group.settings.isShare,
            audit.finished.count()};
}

} // namespace

Track trackOf(const World& world, GroupId group, TopicPartition partition)
{
    return trackIn(PartitionAudit(world, group, partition), world.group(group), partition);
}

TrackMarks trackMarks(const World& world, GroupId group, TopicPartition partition, OffsetRange window)
{
    const PartitionAudit audit(world, group, partition);
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    const auto* owner = coordinator.owner(partition);
    return {trackIn(audit, world.group(group), partition),
            fates(world, group, partition, {std::max(window.begin, Offset{0}), std::min(window.end, audit.log.end)}),
            audit.wouldRepeat().within(window),
            audit.wouldLose().within(window),
            audit.held.within({window.begin, std::min(window.end, audit.log.begin)}).without(audit.polled),
            owner != nullptr ? std::optional(owner->clientId) : std::nullopt,
            isStalled(world, group, partition),
            !audit.committed && coordinator.state() == GroupState::Dead && coordinator.commitsReceived() > 0,
            !world.isWanted(group, partition.topic),
            audit.liveOwner != nullptr && audit.liveOwner->process->client().fetcher().isPaused(partition)};
}

RangeSet uncommittedWork(const TrackMarks& marks, std::optional<Offset> bookmark)
{
    RangeSet work = marks.wouldRepeat;
    const OffsetRange passed{std::max(bookmark.value_or(Offset{0}), marks.log.begin),
                             marks.committed.value_or(Offset{0})};
    for (const FateRun& run : marks.fates) {
        if (run.timesProcessed > 0) {
            work.add(RangeSet(run.offsets).within(passed));
        }
    }
    return work;
}

std::vector<GroupId> groupsReading(const World& world, TopicId topic)
{
    std::vector<GroupId> groups = world.groupIds();
    std::erase_if(groups, [&](GroupId group) { return !world.group(group).follows(topic); });
    return groups;
}

} // namespace offsetlab
