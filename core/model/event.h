#pragma once

#include "core/model/action.h"
#include "core/model/range_set.h"
#include "core/model/record.h"

namespace offsetlab {

/// The exceptions of Kafka's Java client that a consumer here can meet.
enum class ClientException : std::uint8_t { NoOffsetForPartition, OffsetOutOfRange, CommitFailed };

constexpr std::string_view nameOf(ClientException exception)
{
    switch (exception) {
    case ClientException::NoOffsetForPartition: return "NoOffsetForPartitionException";
    case ClientException::OffsetOutOfRange: return "OffsetOutOfRangeException";
    case ClientException::CommitFailed: return "CommitFailedException";
    }
    return {};
}

struct ConsumerFailure {
    ClientException exception{};
    TopicPartition partition;
    std::optional<Offset> offset;
};

struct PartitionRecords {
    TopicPartition partition;
    RangeSet offsets;
};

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
};

/// What moving a bookmark does, counted in records.
struct MoveCost {
    std::int64_t replayed = 0;
    std::int64_t skipped = 0;
    /// Passed over earlier, and now to be read for the first time.
    std::int64_t recovered = 0;

    bool operator==(const MoveCost&) const = default;
};

/// Why a dropped bookmark has not been applied yet.
enum class MoveWait : std::uint8_t { RecordInHand, OwnerCrashed, Rebalance };

enum class Delivery : std::uint8_t { First, Duplicate, Replay };

struct Refusal {
    enum class Reason : std::uint8_t {
        UnknownName,
        NoSuchPartition,
        NotRunning,
        AlreadyRunning,
        NotByHand,
        NothingHeld,
        NotAssigned,
        NotSubscribed,
        GroupNotEmpty,
        NoCommitToShift,
        GroupFull,
        BadSetting,
        HeartbeatTooSlow,
    };

    Reason reason{};
    /// The name of whatever stood in the way, and a second name where the reason has one.
    std::string subject;
    std::string detail;
};

/// Fields marked "audited" say what Kafka cannot know. The world fills them in from the ledger.
namespace event {

/// Records sent by a produce action. A producer's steady flow raises no events.
struct Produced {
    TopicPartition partition;
    OffsetRange offsets;
    /// Set where the hash of this one key chose the partition.
    Payload hashedKey;
};

struct Expired {
    enum class Limit : std::uint8_t { Time, Size };
    struct Unread {
        GroupId group{};
        RangeSet offsets;
    };

    TopicPartition partition;
    OffsetRange offsets;
    Limit limit{};
    std::vector<Unread> unread; ///< Audited.
};

struct Started {
    ConsumerId consumer{};
    /// How long the group must still wait for a crashed member's session to end.
    std::optional<Millis> blockedFor;
};

struct Crashed {
    ConsumerId consumer{};
    CommitMode mode{};
    std::optional<Millis> noticedIn;
    std::vector<RestartCost> costs; ///< Audited; one for each partition that it held.
    /// It died waiting in a join, where a session does not run down.
    bool whileJoining = false;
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
};

struct Failed {
    ConsumerId consumer{};
    ConsumerFailure failure;
};

struct PollIntervalExceeded {
    ConsumerId consumer{};
    Millis limit{};
};

struct MemberExpired {
    GroupId group{};
    std::string clientId;
    Millis silentFor{};
    bool wasLast = false;
};

struct RebalanceStarted {
    enum class Cause : std::uint8_t { Joined, Left, Expired };

    GroupId group{};
    Cause cause{};
    std::string clientId;
};

struct RebalanceFinished {
    struct Share {
        std::string clientId;
        std::vector<TopicPartition> partitions;
    };

    GroupId group{};
    std::int32_t generation = 0;
    std::vector<Share> shares;
};

/// A new owner takes up its partitions at their commits.
struct Resumed {
    struct Place {
        TopicPartition partition;
        Offset offset{};
        RangeSet repeats; ///< Audited.
    };

    ConsumerId consumer{};
    std::vector<Place> places;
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
};

struct Polled {
    ConsumerId consumer{};
    std::vector<PartitionRecords> records;
};

struct Processed {
    ConsumerId consumer{};
    TopicPartition partition;
    Offset offset{};
    Delivery delivery = Delivery::First; ///< Audited.
};

struct Committed {
    enum class Trigger : std::uint8_t { Application, Interval, Rebalance, Close };

    ConsumerId consumer{};
    Trigger trigger{};
    /// Only the offsets that differ from those stored before.
    std::vector<PartitionOffset> moved;
    std::vector<PartitionRecords> unprocessed; ///< Audited: held records that this commit has passed.
};

struct CommitRefused {
    ConsumerId consumer{};
    ClientException exception{};
};

struct Sought {
    ConsumerId consumer{};
    TopicPartition partition;
    std::optional<Offset> from;
    Offset to{};
};

struct BookmarkMoved {
    GroupId group{};
    TopicPartition partition;
    /// What the group would have processed next.
    std::optional<Offset> from;
    Offset to{};
    /// The consumer that sought and committed; none for kafka-consumer-groups.
    std::optional<ConsumerId> by;
    MoveCost cost; ///< Audited.
};

struct MoveWaiting {
    GroupId group{};
    TopicPartition partition;
    Offset to{};
    MoveWait reason{};
};

struct SettingsChanged {
    action::Set change;
    bool restarted = false;
};

struct Refused {
    std::string_view verb;
    Refusal refusal;
};

} // namespace event

using EventBody = std::variant<event::Produced, event::Expired, event::Started, event::Crashed, event::Stopped,
                               event::Failed, event::PollIntervalExceeded, event::MemberExpired,
                               event::RebalanceStarted, event::RebalanceFinished, event::Resumed, event::PositionReset,
                               event::Polled, event::Processed, event::Committed, event::CommitRefused, event::Sought,
                               event::BookmarkMoved, event::MoveWaiting, event::SettingsChanged, event::Refused>;

/// Where the broker and the clients put what they have to report.
using Outbox = std::vector<EventBody>;

struct Event {
    Millis at{};
    /// Raised by an action itself, and not by what followed from it.
    bool fromAction = false;
    EventBody body;
};

} // namespace offsetlab
