#pragma once

#include "core/base/range_set.h"
#include "core/views/fate.h"

#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

/// Where one group stands on one partition.
struct Track {
    /// From the log start to the log end.
    OffsetRange log;
    std::optional<Offset> committed;
    /// None while no running consumer has one.
    std::optional<Offset> position;
    /// Where a new owner would begin: the commit, unless auto.offset.reset has to decide.
    Offset restartAt{};
    /// A dropped bookmark that nobody could commit yet.
    std::optional<Offset> pendingMove;
    /// Someone has moved the group back over records that are still in the log, and it has yet to get through them.
    bool isReplaying = false;
    /// The offset in the application's database, which it goes by in place of the commit.
    std::optional<Offset> stored;
    Offset highWatermark{};
    /// In a share group, `committed` is the start offset, and so many records beyond it are finished too.
    bool isShare = false;
    std::int64_t finished = 0;

    std::int64_t lagFrom(Offset bookmark) const { return highWatermark - bookmark - finished; }
};
Track trackOf(const World& world, GroupId group, TopicPartition partition);

/// What is drawn along a track. The sets and the fates are only of the window that was asked for.
struct TrackMarks : Track {
    /// These stop at the log end.
    std::vector<FateRun> fates;
    /// Processed, and processed again if the owner crashed now.
    RangeSet wouldRepeat;
    /// Not lost yet, but lost if the owner crashed now.
    RangeSet wouldLose;
    /// Deleted from the log, and still to be polled from a consumer's memory.
    RangeSet fetchedAhead;
    /// The client id of the member that the coordinator has given the partition, even if that has since crashed.
    std::optional<std::string> owner;
    /// The group has members, and has left the partition without a reader.
    bool isStalled = false;
    /// It has no bookmark because the broker has expired the group's offsets.
    bool hasExpired = false;
    /// None of the group subscribes to the topic.
    bool isAbandoned = false;
    bool isPaused = false;
};
TrackMarks trackMarks(const World& world, GroupId group, TopicPartition partition, OffsetRange window);

/// What would repeat if the bookmark were still at `bookmark`, as it is drawn until a commit has arrived.
RangeSet uncommittedWork(const TrackMarks& marks, std::optional<Offset> bookmark);

/// The groups that have a track under a topic's lanes.
std::vector<GroupId> groupsReading(const World& world, TopicId topic);

} // namespace offsetlab
