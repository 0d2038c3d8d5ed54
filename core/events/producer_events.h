#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/protocol/record.h"
#include "core/protocol/transactions.h"
#include "core/settings/settings.h"

#include <optional>

namespace offsetlab {

// What becomes of records that are sent.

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

} // namespace event

using ProducerEvents = Family<event::Produced, event::RecordRejected>;

} // namespace offsetlab
