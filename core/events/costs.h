#pragma once

#include "core/base/range_set.h"

#include <optional>

// What a crash, a stop or a moved bookmark costs a group, in records.

namespace offsetlab {

/// What the end of a consumer's process costs on one of its partitions.
struct RestartCost {
    TopicPartition partition;
    std::optional<Offset> committed;
    RangeSet repeats;
    RangeSet losses;
    /// Some uncommitted work will not repeat, only because retention has deleted its records.
    bool uncommittedExpired = false;
    /// The next owner will repeat records because someone asked for that.
    bool replayPending = false;
    /// It has no usable bookmark, and auto.offset.reset = latest will pass over whatever comes meanwhile.
    bool missesArrivals = false;
    /// The offset in the application's database, which counts in place of the commit.
    std::optional<Offset> stored;
    bool operator==(const RestartCost&) const = default;
};

/// Why a moved bookmark moves no reader, or none whose work can be counted.
enum class Unheeded : std::uint8_t { OffsetsInDatabase, ReaderOutsideGroup, RealReaders };

/// What moving a bookmark does, counted in records.
struct MoveCost {
    std::int64_t replayed = 0;
    std::int64_t skipped = 0;
    /// Passed over earlier, and now to be read for the first time.
    std::int64_t recovered = 0;
    /// What lies before the place where a group begins is not its to lose.
    bool skipsBeforeItsStart = false;
    std::optional<Unheeded> unheeded;

    MoveCost& operator+=(const MoveCost& other)
    {
        replayed += other.replayed;
        skipped += other.skipped;
        recovered += other.recovered;
        skipsBeforeItsStart = skipsBeforeItsStart || other.skipsBeforeItsStart;
        unheeded = unheeded ? unheeded : other.unheeded;
        return *this;
    }

    bool operator==(const MoveCost&) const = default;
};

struct BookmarkMove {
    TopicPartition partition;
    /// What the group would have processed next.
    std::optional<Offset> from;
    Offset to{};
    /// Differs from `to` where it lay outside the log.
    Offset asked{};
    MoveCost cost; ///< Audited.
    /// Audited: if `from` is below the log's start, the deleted records that the group never processed.
    std::int64_t goneUnread = 0;

    bool operator==(const BookmarkMove&) const = default;
};

} // namespace offsetlab
