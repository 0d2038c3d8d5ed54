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
            const ReplicaSet& replicas = broker.replicas(partition);
            for (const ReplicaSet::Replica& each : replicas.replicas()) {
                BrokerLoad& keeper = loads[indexOf(number(each.broker) - 1)];
                if (each.broker == replicas.leader()) {
                    keeper.partitions.push_back(partition);
                }
                keeper.bytesStored += (each.own ? *each.own : topic.partitions[p]).bytes();
            }
            BrokerLoad& load = loads[indexOf(number(replicas.lastLeader()) - 1)];
            load.bytesIn += topic.traffic[p].bytesIn;
            load.bytesOut += topic.traffic[p].bytesOut;
        }
    }
    return loads;
}

} // namespace offsetlab
