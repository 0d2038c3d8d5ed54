#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/protocol/record.h"
#include "core/protocol/transactions.h"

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

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Produced&) const = default;
};

/// A compacted topic has begun to turn away a producer's records, which have no key.
struct RecordRejected {
    static constexpr bool isAudited = false;

    ProducerId producer{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const RecordRejected&) const = default;
};

} // namespace event

using ProducerEvents = Family<event::Produced, event::RecordRejected>;

} // namespace offsetlab
