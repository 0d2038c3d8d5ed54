#pragma once

#include "core/base/types.h"

#include <vector>

namespace offsetlab {

class World;

/// What a group did with a record.
enum class Fate : std::uint8_t {
    Unread,
    /// The group began further on.
    BeforeStart,
    /// Deleted so long ago that only the totals remember it.
    Forgotten,
    Polled,
    Processed,
    /// Processed more than once, and at least once by accident.
    Duplicated,
    /// Processed more than once, each time because someone asked.
    Replayed,
    /// The bookmark or position passed it unprocessed, by accident.
    Lost,
    /// The same, because someone asked.
    Skipped,
    ExpiredUnread,
    /// Nothing that it had to process: a marker, an aborted record or a gap.
    Excused,
    /// It failed, and was sent on to a retry or dead-letter topic.
    Forwarded,
    /// Its latest effect came from a handler with a bug.
    Wrong,
    /// A real consumer has had it.
    Unknown,
};

constexpr bool isRepeatOrLoss(Fate fate)
{
    return fate == Fate::Duplicated || fate == Fate::Replayed || fate == Fate::Lost || fate == Fate::Skipped
           || fate == Fate::ExpiredUnread || fate == Fate::Wrong || fate == Fate::Forwarded;
}

struct FateRun {
    OffsetRange offsets;
    Fate fate = Fate::Unread;
    std::int64_t timesProcessed = 0;
};

/// Covers `window` with runs of records that fared alike.
std::vector<FateRun> fates(const World& world, GroupId group, TopicPartition partition, OffsetRange window);

/// All that there is to say of one record and one group.
struct RecordFate {
    Fate fate = Fate::Unread;
    std::int64_t timesProcessed = 0;
    /// The bookmark is past it.
    bool isCommitted = false;
    /// In a consumer's memory, polled or only fetched ahead.
    bool isHeld = false;
};
RecordFate fateOf(const World& world, GroupId group, TopicPartition partition, Offset offset);

} // namespace offsetlab
