#include "core/views/copies.h"

#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

BrokerStatus brokerStatus(const World& world, BrokerId broker)
{
    using enum BrokerStatus::State;
    const Controller::Node& node = world.broker().controller().node(broker);
    if (node.isUp()) {
        return node.fetches() ? BrokerStatus{broker} : BrokerStatus{broker, Slowed, node.thawsAt - world.now()};
    }
    if (!node.isFenced) {
        return {broker, node.awaitsItsSession ? Starting : CrashedUnnoticed, node.fencedAt - world.now()};
    }
    return {broker, node.process == Controller::Node::Process::Crashed ? Crashed : Stopped};
}

bool isReplicated(const World& world)
{
    return std::ranges::any_of(
        world.topicIds(), [&world](TopicId each) { return world.broker().topic(each).settings.replicationFactor > 1; });
}

bool hasHadFailures(const World& world)
{
    return !world.broker().controller().isUntroubled();
}

Copies copiesOf(const World& world, TopicPartition partition)
{
    const PartitionLog& log = world.broker().log(partition);
    const ReplicaSet& replicas = world.broker().replicas(partition);
    Copies result{.leader = replicas.leader(),
                  .epoch = replicas.epoch(),
                  .highWatermark = log.highWatermark(),
                  .readiness = replicas.readiness(),
                  .minimum = replicas.minimum(world.broker().topic(partition.topic).settings)};
    for (const ReplicaSet::Replica& each : replicas.replicas()) {
        const PartitionLog& own = each.own ? *each.own : log;
        const bool leads = each.broker == replicas.lastLeader();
        const Offset strandedFrom =
            leads && !replicas.isLed() ? replicas.replicatedUpTo(log).value_or(farEnd) : own.divergenceFrom(log);
        result.copies.push_back(
            {brokerStatus(world, each.broker), leads, each.isInSync, each.isEligible, own.offsets(), strandedFrom});
        if (each.isInSync && each.own && !leads) {
            result.awaited.push_back(each.broker);
        }
    }
    return result;
}

std::optional<Record> recordOn(const World& world, BrokerId broker, PartitionOffset place)
{
    const auto replicas = world.broker().replicas(place.partition).replicas();
    const auto replica = std::ranges::find(replicas, broker, &ReplicaSet::Replica::broker);
    if (replica == replicas.end()) {
        return std::nullopt;
    }
    const Record* record = (replica->own ? *replica->own : world.broker().log(place.partition)).find(place.offset);
    return record != nullptr ? std::optional(*record) : std::nullopt;
}

bool wasCutOff(const World& world, PartitionOffset place, LeaderEpoch epoch)
{
    return !world.broker().log(place.partition).wasWritten(place.offset, epoch);
}

bool canElect(const World& world, TopicPartition partition, ElectionType type)
{
    return world.broker().has(partition) && world.broker().canElect(partition, type);
}

} // namespace offsetlab
