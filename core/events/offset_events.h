#pragma once

#include "core/base/family.h"
#include "core/events/costs.h"
#include "core/events/failure.h"
#include "core/events/importance.h"
#include "core/settings/settings.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

// Positions and bookmarks: how they are found, committed and moved.

/// Why a dropped bookmark has not been applied yet.
enum class MoveWait : std::uint8_t { RecordInHand, OwnerCrashed, Rebalance, RealMembers };

/// Why a consumer that has read everything still shows lag.
struct StuckLag {
    enum class Cause : std::uint8_t { OffByOne, Marker };

    TopicPartition partition;
    Cause cause{};
    Offset committed{};
    Offset logEnd{};

    bool operator==(const StuckLag&) const = default;
};

/// What dropping a bookmark would do, and how.
struct MovePlan {
    /// Within the log.
    Offset to{};
    /// The consumer that would seek and commit; none if the group is empty or the next owner is unknown.
    std::optional<ConsumerId> owner;
    std::optional<MoveWait> wait;
    MoveCost cost;
};

namespace event {

/// A new owner takes up its partitions at their commits, or at the offsets in its database.
struct Resumed {
    static constexpr bool isAudited = true;

    struct Place {
        TopicPartition partition;
        Offset offset{};
        RangeSet repeats; ///< Audited.
        bool isKnown = false; ///< Audited: an idempotent handler will ignore those repeats.
        bool wasUndone =
            false; ///< Audited: their first runs had no effect, being in a transaction that never committed.
        bool handedOver = false; ///< Audited: its last owner auto-commits, and gave it up in a cooperative rebalance.
        bool isFromDatabase = false;
        /// Kafka's, where that is passed over.
        std::optional<Offset> committed;
        bool operator==(const Place&) const = default;
    };

    ConsumerId consumer{};
    std::vector<Place> places;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Resumed&) const = default;
};

/// auto.offset.reset chose a position.
struct PositionReset {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    TopicPartition partition;
    /// The offset that was out of range; none where there was no commit.
    std::optional<Offset> from;
    Offset to{};
    ResetPolicy policy{};
    std::int64_t repeats = 0; ///< Audited.
    std::int64_t passedOver = 0; ///< Audited: records still in the log that the group now misses.
    /// For ResetPolicy::ByDuration.
    Millis duration{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const PositionReset&) const = default;
};

/// A consumer has found by its leader epoch that the log was cut off behind its position, and has gone back to the cut.
struct PositionTruncated {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    TopicPartition partition;
    Offset from{};
    Offset to{};

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const PositionTruncated&) const = default;
};

/// auto.offset.reset = by_duration found no record that young, so the partition is left without a position.
struct NothingThatRecent {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    TopicPartition partition;
    Millis duration{};
    Millis retryAt{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const NothingThatRecent&) const = default;
};

struct Committed {
    static constexpr bool isAudited = true;

    enum class Trigger : std::uint8_t {
        Application,
        Interval,
        Rebalance,
        Close,
        Timer,
        Revocation,
        Transaction,
        Async,
        Retry
    };

    ConsumerId consumer{};
    Trigger trigger{};
    /// Only the offsets that differ from those stored before.
    std::vector<PartitionOffset> moved;
    std::vector<PartitionRecords> unprocessed; ///< Audited: held records that this commit has passed.
    /// The bookmark that this commit has moved back, where it was.
    std::optional<PartitionOffset> overwritten;
    std::optional<StuckLag> stuck; ///< Audited.
    bool isNews = false; ///< Audited: it has one of those three, and the group's last such commit is a while ago.
    /// Every bookmark in `moved` was there before, and has gone forward.
    bool onlyAdvances = true;
    /// One of them is the group's first on its partition.
    bool isFirst = false;

    Importance importance() const
    {
        const bool isTheBeat =
            trigger == Trigger::Application || trigger == Trigger::Transaction || trigger == Trigger::Async;
        return moved.empty() ? Importance::Silent : notableIf(!isTheBeat || isNews);
    }
    bool operator==(const Committed&) const = default;
};

struct CommitRefused {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    ClientException exception{};
    std::vector<PartitionOffset> offsets;
    /// It took its partitions with assign(), and the group has members.
    bool isOutsider = false;
    bool willRetry = false;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const CommitRefused&) const = default;
};

/// The reply to a consumer's next commit will be late.
struct ReplyHeld {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    /// `never` if it will be lost.
    Millis delay{};
    Millis timeout{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const ReplyHeld&) const = default;
};

struct Sought {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    TopicPartition partition;
    std::optional<Offset> from;
    Offset to{};
    Importance importance() const { return Importance::Milestone; }
    bool operator==(const Sought&) const = default;
};

struct BookmarkMoved {
    static constexpr bool isAudited = true;

    GroupId group{};
    /// Several where one reset moves them together.
    std::vector<BookmarkMove> moves;
    /// The consumer that sought and committed; none for kafka-consumer-groups.
    std::optional<ConsumerId> by;

    MoveCost cost() const
    {
        MoveCost total;
        for (const BookmarkMove& move : moves) {
            total += move.cost;
        }
        return total;
    }

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const BookmarkMoved&) const = default;
};

struct MoveWaiting {
    static constexpr bool isAudited = false;

    GroupId group{};
    TopicPartition partition;
    Offset to{};
    MoveWait reason{};
    Importance importance() const { return Importance::Notable; }
    bool operator==(const MoveWaiting&) const = default;
};

} // namespace event

using OffsetEvents =
    Family<event::Resumed, event::PositionReset, event::PositionTruncated, event::NothingThatRecent, event::Committed,
           event::CommitRefused, event::ReplyHeld, event::Sought, event::BookmarkMoved, event::MoveWaiting>;

} // namespace offsetlab
