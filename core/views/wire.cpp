#include "core/views/wire.h"

#include "core/world/ownership.h"

namespace offsetlab {

Wire wireOf(const World& world, GroupId group, TopicPartition partition)
{
    if (const Consumer* reader = readerOf(world, group, partition)) {
        return {Wire::State::Live, reader->identity.id};
    }
    if (const Consumer* reader = realOwnerOf(world, group, partition)) {
        return {Wire::State::Live, reader->identity.id};
    }
    const GroupMember* owner = world.broker().coordinator(group).owner(partition);
    if (owner == nullptr || runningAs(world, group, *owner) != nullptr) {
        return {};
    }
    const std::optional<ConsumerId> gone = world.findConsumer(owner->clientId);
    return gone ? Wire{Wire::State::Broken, gone} : Wire();
}

std::vector<ConsumerId> fellowReadersOf(const World& world, GroupId group, TopicPartition partition)
{
    if (!world.group(group).settings.isShare) {
        return {};
    }
    std::vector<ConsumerId> readers = world.group(group).consumers;
    std::erase_if(readers, [&, first = readerOf(world, group, partition)](ConsumerId id) {
        const Consumer& each = world.consumer(id);
        return &each == first || !each.process || !each.process->client().fetcher().isAssigned(partition);
    });
    return readers;
}

std::vector<TopicPartition> assignedTo(const World& world, ConsumerId consumer)
{
    const auto& identity = world.consumer(consumer).identity;
    std::vector<TopicPartition> partitions = world.partitionsOf(identity.group);
    std::erase_if(partitions, [&](TopicPartition each) {
        const GroupMember* owner = world.broker().coordinator(identity.group).owner(each);
        return owner == nullptr || owner->clientId != identity.name;
    });
    return partitions;
}

std::optional<ConsumerId> keeperOf(const World& world, GroupId group, TopicPartition partition)
{
    if (const Wire wire = wireOf(world, group, partition); wire.consumer) {
        return wire.consumer;
    }
    const std::vector<ConsumerId>& consumers = world.group(group).consumers;
    const std::string_view lastOwner = world.broker().coordinator(group).lastOwner(partition);
    for (const ConsumerId each : consumers) {
        if (world.consumer(each).identity.name == lastOwner) {
            return each;
        }
    }
    return consumers.empty() ? std::nullopt : std::optional(consumers.front());
}

} // namespace offsetlab
