#pragma once

#include "core/protocol/messages.h"

namespace offsetlab {

/// Kafka's RangeAssignor: each topic's partitions go out in consecutive runs, the first members getting one extra.
/// Every member appears in the result, with nothing if there are too few partitions to go round.
Assignment assignByRange(std::vector<Subscription> members, const std::map<TopicId, std::int32_t>& partitionCounts);

} // namespace offsetlab
