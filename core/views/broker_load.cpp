#include "core/views/broker_load.h"

#include "core/world/world.h"

namespace offsetlab {

std::vector<BrokerLoad> brokerLoads(const World& world)
{
    const Broker& broker = world.broker();
    std::vector<BrokerLoad> loads(indexOf(broker.settings().count));
    for (std::size_t t = 0; t < broker.topics().size(); ++t) {
        const Topic& topic = broker.topics()[t];
        for (std::size_t p = 0; p < topic.partitions.size(); ++p) {
            const TopicPartition partition{idAt<TopicId>(t), idAt<PartitionId>(p)};
            BrokerLoad& load = loads[indexOf(broker.leaderOf(partition) - 1)];
            load.partitions.push_back(partition);
            load.bytesStored += topic.partitions[p].bytes();
            load.bytesIn += topic.traffic[p].bytesIn;
            load.bytesOut += topic.traffic[p].bytesOut;
        }
    }
    return loads;
}

} // namespace offsetlab
