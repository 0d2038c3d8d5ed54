#pragma once

#include "core/base/types.h"

#include <vector>

namespace offsetlab {

class World;

/// One broker's share of the topics. Traffic counts from the start of the run, and goes with a partition's lead.
struct BrokerLoad {
    /// Those that it leads.
    std::vector<TopicPartition> partitions;
    std::int64_t bytesStored = 0;
    std::int64_t bytesIn = 0;
    std::int64_t bytesOut = 0;
};

/// The first is broker 1's.
std::vector<BrokerLoad> brokerLoads(const World& world);

} // namespace offsetlab
