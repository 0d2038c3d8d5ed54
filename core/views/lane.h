#pragma once

#include "core/protocol/record.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

class World;

// A partition's log as it is drawn. Cells and segments are asked for one by one, so that the cost follows what is in
// view and not the length of the log.

struct Lane {
    /// From the log start to the log end.
    OffsetRange offsets;
    /// The first offset of the oldest open transaction, or else the high watermark.
    Offset lastStable{};
    Offset highWatermark{};
    /// None while it has none that is up.
    std::optional<BrokerId> leader;

    bool hasOpenTransaction() const { return lastStable < highWatermark; }
};
Lane laneOf(const World& world, TopicPartition partition);

/// What is at one offset.
struct LogCell {
    /// None outside the log, and in a gap.
    std::optional<Record> record;
    /// Compaction has removed its record.
    bool isGap = false;
    /// It is below the log start because someone asked, and not because it expired.
    bool wasDeletedOnRequest = false;
    bool isAborted = false;
    bool isInOpenTransaction = false;
    /// It lies beyond the high watermark.
    bool isUnreplicated = false;
    /// Where its producer had written it already.
    std::optional<Offset> original;
};
LogCell logCellAt(const World& world, TopicPartition partition, Offset offset);

struct LogSegment {
    enum class State : std::uint8_t { Active, Dirty, Compacted };

    /// It may begin below the log start.
    OffsetRange offsets;
    State state = State::Active;
    /// When retention will delete it if nothing more is appended, or `never`.
    Millis deletedAt = never;
};
/// `offset` must be within the log.
LogSegment logSegmentAt(const World& world, TopicPartition partition, Offset offset);

/// What a topic's lanes come to together.
struct TopicLogs {
    /// One for each partition, from its log start to its log end.
    std::vector<OffsetRange> offsets;
    std::int64_t records = 0;
    std::int64_t bytes = 0;
    /// A produce action has left one open, for a person to end.
    bool awaitsEndOfTransaction = false;
    /// When retention will next delete one of its segments if nothing more is appended, or `never`.
    Millis nextDeletion = never;
};
TopicLogs logsOf(const World& world, TopicId topic);

} // namespace offsetlab
