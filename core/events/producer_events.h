#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/protocol/messages.h"
#include "core/protocol/record.h"
#include "core/protocol/transactions.h"
#include "core/settings/settings.h"

#include <optional>

namespace offsetlab {

// What becomes of records that are sent.

/// Records that an application sent together. They keep this name through every retry and resend.
struct BatchName {
    SenderId sender{};
    std::int64_t serial = 0;

    std::optional<ProducerId> producer() const
    {
        return number(sender) < 0 ? std::nullopt : std::optional(ProducerId{number(sender)});
    }
    auto operator<=>(const BatchName&) const = default;
};

namespace event {

/// Records sent by a produce action. A producer's steady flow raises no events.
struct Produced {
    static constexpr bool isAudited = false;

    TopicPartition partition;
    OffsetRange offsets;
    /// Set where the hash of this one key chose the partition.
    Payload hashedKey;
    bool poison = false;
    bool tombstone = false;
    std::optional<TransactionEnd> transaction;
    std::int64_t failures = 0;
    /// Of the producer's clock; and whether the broker has stamped them with its own instead.
    Millis skew{0};
    bool isRestamped = false;
    KeyHash hash{};
    /// Where another of the topic's producers, with the other hash, puts that key, if not here.
    std::optional<PartitionId> elsewhere;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Produced&) const = default;
};

/// The broker has begun to turn away a producer's records.
struct RecordRejected {
    static constexpr bool isAudited = false;

    enum class Cause : std::uint8_t { NoKey, BadTimestamp, NoTopic };

    ProducerId producer{};
    Cause cause{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const RecordRejected&) const = default;
};

/// A leader has taken a batch that could not be sent and acknowledged in one go.
struct BatchWritten {
    static constexpr bool isAudited = true;

    BatchName batch;
    TopicPartition partition;
    OffsetRange offsets;
    LeaderEpoch epoch{};
    Acks acks{};
    /// The leader had it already, and wrote nothing.
    bool wasKnown = false;
    bool isResend = false;
    /// A batch that was made after it has been written since it was first sent.
    bool isOutOfOrder = false;
    /// The reply waits for a follower.
    bool awaitsFollowers = false;
    /// The first few.
    std::vector<Payload> keys;
    std::optional<OffsetRange> original; ///< Audited: where the log has the same records already.

    Importance importance() const
    {
        return original ? Importance::Milestone : notableIf(wasKnown || isOutOfOrder || awaitsFollowers);
    }
    bool operator==(const BatchWritten&) const = default;
};

/// What a producer makes of such a batch.
struct BatchReported {
    static constexpr bool isAudited = true;

    enum class Outcome : std::uint8_t { Waits, Retries, Acknowledged, Failed, Resent };

    BatchName batch;
    TopicPartition partition;
    std::int64_t records = 0;
    Outcome outcome{};
    ErrorCode error = ErrorCode::None;
    /// Of a retry.
    Millis backoff{};
    bool isIdempotent = false;
    /// Its last batch fared otherwise.
    bool isNews = false;
    bool isInTheLog = false; ///< Audited.

    Importance importance() const { return notableIf(isNews); }
    bool operator==(const BatchReported&) const = default;
};

/// A producer's next acknowledgement will be lost.
struct AckDoomed {
    static constexpr bool isAudited = false;

    ProducerId producer{};
    Acks acks{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const AckDoomed&) const = default;
};

} // namespace event

using ProducerEvents =
    Family<event::Produced, event::RecordRejected, event::BatchWritten, event::BatchReported, event::AckDoomed>;

} // namespace offsetlab
