#include "core/views/real_clients.h"

#include "core/world/ownership.h"

namespace offsetlab {

bool isReal(const World& world, ConsumerId consumer)
{
    return world.consumer(consumer).real.has_value();
}

std::optional<RealStatus> realStatusOf(const World& world, ConsumerId consumer)
{
    using enum RealStatus::Standing;
    const std::optional<RealClient>& client = world.consumer(consumer).real;
    if (!client) {
        return std::nullopt;
    }
    const GroupMember* member =
        world.broker().coordinator(world.consumer(consumer).identity.group).member(client->member);
    if (member == nullptr || client->hasLeft) {
        return RealStatus{client->hasLeft ? Left : Expired};
    }
    const RealStatus::Standing ifConnected = member->phase == GroupMember::Phase::Active ? Member : Joining;
    RealStatus status{client->isConnected ? ifConnected : Silent};
    for (const auto& [partition, offset] : client->fetched) {
        if (std::ranges::binary_search(member->assignment, partition) && world.broker().has(partition)) {
            status.fetched.push_back({partition, offset});
        }
    }
    return status;
}

bool hasHadRealClients(const World& world, GroupId group)
{
    return world.group(group).hasHadRealClients;
}

bool isWhollyReal(const World& world, GroupId group)
{
    return hasHadRealClients(world, group) && world.group(group).consumersEver == 0;
}

std::vector<ConsumerId> simulatedConsumersOf(const World& world, GroupId group)
{
    std::vector<ConsumerId> consumers = world.group(group).consumers;
    std::erase_if(consumers, [&world](ConsumerId each) { return isReal(world, each); });
    return consumers;
}

} // namespace offsetlab
