#pragma once

#include "core/protocol/messages.h"

namespace offsetlab {

/// Kafka's RangeAssignor: each topic's partitions go out in consecutive runs, the first members getting one extra.
/// Every member appears in the result, with nothing if there are too few partitions to go round.
Assignment assignByRange(std::vector<Subscription> members, const std::map<TopicId, std::int32_t>& partitionCounts);

/// Kafka's RoundRobinAssignor: all partitions are dealt in turn, passing over members that do not read the topic.
Assignment assignByRoundRobin(std::vector<Subscription> members, const TopicSizes& topics);

/// Kafka's sticky assignment: as balanced as the subscriptions allow, and moving as little as it can.
Assignment assignStickily(std::vector<Subscription> members, const TopicSizes& topics);

/// The cooperative one leaves out each partition that must move, until its owner has given it up.
Assignment assign(Assignor assignor, const std::vector<Subscription>& members, const TopicSizes& topics);

} // namespace offsetlab
