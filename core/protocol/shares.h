#pragma once

#include "core/base/range_set.h"
#include "core/protocol/record.h"

#include <vector>

namespace offsetlab {

/// Of one record, for one share group.
enum class ShareState : std::uint8_t { Available, Acquired, Acknowledged, Archived };
enum class AcknowledgeType : std::uint8_t { Accept, Release, Reject };

struct AcquiredRecord {
    TopicPartition partition;
    Record record;
    TopicLife life{};
    LeaderEpoch epoch{};

    bool operator==(const AcquiredRecord&) const = default;
};

struct ShareAcknowledgeResponse {
    /// INVALID_RECORD_STATE: the member no longer held them.
    RangeSet refused;
    /// Released for the last time that the delivery limit allows.
    RangeSet archived;

    bool operator==(const ShareAcknowledgeResponse&) const = default;
};

} // namespace offsetlab
