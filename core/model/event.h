#pragma once

#include "core/model/action.h"
#include "core/model/costs.h"
#include "core/model/failure.h"
#include "core/model/range_set.h"
#include "core/model/record.h"

namespace offsetlab {

struct PartitionRecords {
    TopicPartition partition;
    RangeSet offsets;
    bool operator==(const PartitionRecords&) const = default;
};

/// Why a dropped bookmark has not been applied yet.
enum class MoveWait : std::uint8_t { RecordInHand, OwnerCrashed, Rebalance };

enum class Delivery : std::uint8_t { First, Duplicate, Replay };

/// What a handler's run did to the world outside.
enum class Effect : std::uint8_t {
    Applied,
    /// It counts only once its transaction commits.
    Pending,
    /// An idempotent handler knew the record, and did nothing.
    Suppressed,
    /// Its transaction was aborted.
    Undone,
};

/// Why a consumer that has read everything still shows lag.
struct StuckLag {
    enum class Cause : std::uint8_t { OffByOne, Marker };

    TopicPartition partition;
    Cause cause{};
    Offset committed{};
    Offset logEnd{};

    bool operator==(const StuckLag&) const = default;
};

/// Fields marked "audited" say what Kafka cannot know. The world fills them in from the ledger.
namespace event {

/// Records sent by a produce action. A producer's steady flow raises no events.
struct Produced {
    TopicPartition partition;
    OffsetRange offsets;
    /// Set where the hash of this one key chose the partition.
    Payload hashedKey;
    bool poison = false;
    bool tombstone = false;
    std::optional<TransactionEnd> transaction;

    bool operator==(const Produced&) const = default;
};

struct Expired {
    enum class Limit : std::uint8_t { Time, Size, Request };
    struct Unread {
        GroupId group{};
        RangeSet offsets;
        bool operator==(const Unread&) const = default;
    };

    TopicPartition partition;
    OffsetRange offsets;
    Limit limit{};
    std::vector<Unread> unread; ///< Audited.
    bool operator==(const Expired&) const = default;
};

struct Started {
    ConsumerId consumer{};
    /// How long the group must still wait for a crashed member's session to end.
    std::optional<Millis> blockedFor;
    RebalanceStyle style{};
    /// It is a static member, whose place the coordinator still keeps.
    bool returning = false;
    /// Those of its group's partitions whose bookmarks lie outside their logs, and whether any has none.
    std::vector<TopicPartition> outOfRange;
    bool lacksBookmark = false;
    /// Its join is about to be refused.
    bool lacksCommonAssignor = false;

    bool operator==(const Started&) const = default;
};

struct Crashed {
    ConsumerId consumer{};
    CommitMode mode{};
    std::optional<Millis> noticedIn;
    std::vector<RestartCost> costs; ///< Audited; one for each partition that it held.
    /// It died waiting in a join, where a session does not run down.
    bool whileJoining = false;
    bool isStatic = false;
    /// Set where on_error brought it down.
    std::optional<ConsumerFailure> failure;

    bool operator==(const Crashed&) const = default;
};

struct Stopped {
    ConsumerId consumer{};
    CommitMode mode{};
    bool forNewSettings = false;
    std::vector<RestartCost> costs; ///< Audited.
    /// Whether an auto-commit went through on the way out.
    bool committed = false;
    /// How long the group must still wait for a crashed member's session to end.
    std::optional<Millis> blockedFor;
    /// It did not tell the coordinator, being a static member.
    bool keptItsPlace = false;
    /// Set where on_error closed it.
    std::optional<ConsumerFailure> failure;

    bool operator==(const Stopped&) const = default;
};

struct Failed {
    ConsumerId consumer{};
    ConsumerFailure failure;
    bool operator==(const Failed&) const = default;
};

struct PollIntervalExceeded {
    ConsumerId consumer{};
    Millis limit{};
    /// How many records its last poll returned.
    std::int64_t polled = 0;
    bool isStatic = false;
    Millis processing{}; ///< Audited.
    bool frozen = false; ///< Audited.

    bool operator==(const PollIntervalExceeded&) const = default;
};

struct MemberExpired {
    GroupId group{};
    std::string clientId;
    Millis silentFor{};
    bool wasLast = false;
    bool operator==(const MemberExpired&) const = default;
};

struct RebalanceStarted {
    enum class Cause : std::uint8_t { Joined, Rejoined, Left, Expired, PartitionsAdded };

    GroupId group{};
    Cause cause{};
    std::string clientId;
    bool operator==(const RebalanceStarted&) const = default;
};

struct RebalanceFinished {
    struct Share {
        std::string clientId;
        std::vector<TopicPartition> partitions;
        bool operator==(const Share&) const = default;
    };

    GroupId group{};
    std::int32_t generation = 0;
    std::vector<Share> shares;
    RebalanceStyle style{};
    /// Those that have a new owner.
    std::vector<TopicPartition> moved;
    /// Those that nobody gets until their old owners have given them up.
    std::vector<TopicPartition> withheld;
    Assignor assignor{};

    bool operator==(const RebalanceFinished&) const = default;
};

/// A new owner takes up its partitions at their commits.
struct Resumed {
    struct Place {
        TopicPartition partition;
        Offset offset{};
        RangeSet repeats; ///< Audited.
        bool isKnown = false; ///< Audited: an idempotent handler will ignore those repeats.
        bool wasUndone =
            false; ///< Audited: their first runs had no effect, being in a transaction that never committed.
        bool handedOver = false; ///< Audited: its last owner auto-commits, and gave it up in a cooperative rebalance.
        bool operator==(const Place&) const = default;
    };

    ConsumerId consumer{};
    std::vector<Place> places;
    bool operator==(const Resumed&) const = default;
};

/// auto.offset.reset chose a position.
struct PositionReset {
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

    bool operator==(const PositionReset&) const = default;
};

struct Polled {
    ConsumerId consumer{};
    ShortList<PartitionRecords> records;
    bool operator==(const Polled&) const = default;
};

struct Processed {
    ConsumerId consumer{};
    TopicPartition partition;
    Offset offset{};
    Delivery delivery = Delivery::First; ///< Audited.
    Payload key;
    Payload value;
    Effect effect = Effect::Applied;
    bool wrong = false;
    bool repeatsEffect = false; ///< Audited.
    bool wasWrong = false; ///< Audited: the record's effect had been wrong until now.
    bool isNews = false; ///< Audited: it is wrong, put right or suppressed, and nothing like that was lately.

    bool operator==(const Processed&) const = default;
};

struct Committed {
    enum class Trigger : std::uint8_t { Application, Interval, Rebalance, Close, Timer, Revocation, Transaction };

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

    bool operator==(const Committed&) const = default;
};

struct CommitRefused {
    ConsumerId consumer{};
    ClientException exception{};
    std::vector<PartitionOffset> offsets;

    bool operator==(const CommitRefused&) const = default;
};

struct Sought {
    ConsumerId consumer{};
    TopicPartition partition;
    std::optional<Offset> from;
    Offset to{};
    bool operator==(const Sought&) const = default;
};

struct BookmarkMoved {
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

    bool operator==(const BookmarkMoved&) const = default;
};

struct MoveWaiting {
    GroupId group{};
    TopicPartition partition;
    Offset to{};
    MoveWait reason{};
    bool operator==(const MoveWaiting&) const = default;
};

struct SettingsChanged {
    action::Set change;
    bool restarted = false;
    /// Some consumers restart only once they have finished their batches.
    bool waitsForBatches = false;
    std::vector<RestartCost> costs; ///< Audited: of closing all that restarted.
    bool operator==(const SettingsChanged&) const = default;
};

struct Added {
    Subject subject;
    /// What a producer writes to, or a group reads.
    std::vector<std::string> topics;
    bool operator==(const Added&) const = default;
};

struct Removed {
    Subject subject;
    /// The producers and groups that had no other topic.
    std::vector<std::string> alongWith;
    bool operator==(const Removed&) const = default;
};

struct PartitionsAdded {
    struct Notice {
        GroupId group{};
        Millis in{};
        bool operator==(const Notice&) const = default;
    };
    TopicId topic{};
    std::int64_t before = 0;
    std::int64_t total = 0;
    /// When each running group's leader will next look at the topic.
    std::vector<Notice> notices;
    bool operator==(const PartitionsAdded&) const = default;
};

/// A group's leader has refreshed its metadata, and seen more partitions than it shared out.
struct PartitionsFound {
    ConsumerId consumer{};
    bool operator==(const PartitionsFound&) const = default;
};

struct Refused {
    std::string_view verb;
    Refusal refusal;
    bool operator==(const Refused&) const = default;
};

/// auto.offset.reset = by_duration found no record that young, so the partition is left without a position.
struct NothingThatRecent {
    ConsumerId consumer{};
    TopicPartition partition;
    Millis duration{};
    Millis retryAt{};

    bool operator==(const NothingThatRecent&) const = default;
};

struct HandlerFailed {
    ConsumerId consumer{};
    ConsumerFailure failure;
    OnError response{};
    /// How many times in a row this process has failed on the record.
    std::int64_t attempt = 1;

    bool operator==(const HandlerFailed&) const = default;
};

struct Frozen {
    ConsumerId consumer{};
    Millis until{};
    /// When it will leave its group for not polling, if that comes first.
    std::optional<Millis> evictedAt;
    bool hasWorkers = false;

    bool operator==(const Frozen&) const = default;
};

/// A consumer has given up partitions, or found that it has lost them.
struct Revoked {
    ConsumerId consumer{};
    std::vector<TopicPartition> partitions;
    std::vector<TopicPartition> kept;
    RebalanceStyle style{};
    bool lost = false;
    std::optional<ConsumerId> heldUpBy; ///< Audited: a busy member that an eager one must now wait for.

    bool operator==(const Revoked&) const = default;
};

struct StaticMemberReturned {
    GroupId group{};
    std::string clientId;
    std::vector<TopicPartition> partitions;
    std::int32_t generation = 0;

    bool operator==(const StaticMemberReturned&) const = default;
};

struct TransactionEnded {
    enum class Cause : std::uint8_t { Committed, Aborted, TimedOut, Superseded };
    struct Part {
        TopicPartition partition;
        RangeSet records;
        Offset marker{};

        bool operator==(const Part&) const = default;
    };

    /// None for a transaction of produce actions.
    std::optional<ConsumerId> by;
    Cause cause{};
    std::vector<Part> parts;

    bool operator==(const TransactionEnded&) const = default;
};

struct Compacted {
    TopicPartition partition;
    RangeSet removed;
    /// Of those, the tombstones whose time was up.
    std::int64_t tombstones = 0;
    /// Where the cleaner had to stop.
    Offset cleanedUpTo{};

    bool operator==(const Compacted&) const = default;
};

/// The cleaner has been through a partition of __consumer_offsets.
struct OffsetsCompacted {
    PartitionId partition{};
    std::int64_t removed = 0;
    std::int64_t left = 0;

    bool operator==(const OffsetsCompacted&) const = default;
};

struct OffsetsExpired {
    GroupId group{};
    std::vector<PartitionOffset> offsets;
    Millis retention{};
    /// Of __consumer_offsets, where the tombstones went.
    PartitionId partition{};
    /// The time ran from when a classic group emptied, and not from each commit.
    bool sinceEmptied = false;

    bool operator==(const OffsetsExpired&) const = default;
};

/// A compacted topic has begun to turn away a producer's records, which have no key.
struct RecordRejected {
    ProducerId producer{};

    bool operator==(const RecordRejected&) const = default;
};

} // namespace event

using EventBody =
    std::variant<event::Produced, event::Expired, event::Started, event::Crashed, event::Stopped, event::Failed,
                 event::PollIntervalExceeded, event::MemberExpired, event::RebalanceStarted, event::RebalanceFinished,
                 event::Resumed, event::PositionReset, event::Polled, event::Processed, event::Committed,
                 event::CommitRefused, event::Sought, event::BookmarkMoved, event::MoveWaiting, event::SettingsChanged,
                 event::Refused, event::Added, event::Removed, event::PartitionsAdded, event::PartitionsFound,
                 event::HandlerFailed, event::Frozen, event::Revoked, event::StaticMemberReturned,
                 event::TransactionEnded, event::Compacted, event::OffsetsCompacted, event::OffsetsExpired,
                 event::RecordRejected, event::NothingThatRecent>;

/// Where the broker and the clients put what they have to report.
using Outbox = std::vector<EventBody>;

struct Event {
    Millis at{};
    /// Raised by an action itself, and not by what followed from it.
    bool fromAction = false;
    EventBody body;
    bool operator==(const Event&) const = default;
};

} // namespace offsetlab
