#include "core/world/ownership.h"

#include <algorithm>

namespace offsetlab {

const Consumer* runningAs(const World& world, GroupId group, const GroupMember& member)
{
    for (const ConsumerId id : world.group(group).consumers) {
        const Consumer& consumer = world.consumer(id);
        if (consumer.process && consumer.process->client().membership().credentials().member == member.id) {
            return &consumer;
        }
    }
    return nullptr;
}

const Consumer* realAs(const World& world, GroupId group, const MemberId& member)
{
    for (const ConsumerId id : world.group(group).consumers) {
        if (const Consumer& consumer = world.consumer(id); consumer.real && consumer.real->member == member) {
            return &consumer;
        }
    }
    return nullptr;
}

const Consumer* connectedAs(const World& world, GroupId group, const GroupMember& member)
{
    const Consumer* consumer = realAs(world, group, member.id);
    return consumer != nullptr && consumer->real->isConnected ? consumer : nullptr;
}

const Consumer* realOwnerOf(const World& world, GroupId group, TopicPartition partition)
{
    const GroupMember* owner =
        world.group(group).hasHadRealClients ? world.broker().coordinator(group).owner(partition) : nullptr;
    return owner != nullptr ? connectedAs(world, group, *owner) : nullptr;
}

bool isAlive(const World& world, GroupId group, const GroupMember& member)
{
    return runningAs(world, group, member) != nullptr || connectedAs(world, group, member) != nullptr;
}

bool isEntitled(const World& world, const Consumer& consumer)
{
    return consumer.settings.assignsItself()
           || world.broker()
                      .coordinator(consumer.identity.group)
                      .member(consumer.process->client().membership().credentials().member)
                  != nullptr;
}

const Consumer* readerOf(const World& world, GroupId group, TopicPartition partition)
{
    for (const ConsumerId id : world.group(group).consumers) {
        const Consumer& consumer = world.consumer(id);
        if (consumer.process && consumer.process->client().fetcher().isAssigned(partition)
            && isEntitled(world, consumer)) {
            return &consumer;
        }
    }
    return nullptr;
}

std::optional<Millis> sessionEnd(const World& world, const Consumer& consumer)
{
    const GroupCoordinator& coordinator = world.broker().coordinator(consumer.identity.group);
    std::optional<Millis> end;
    for (const GroupMember& member : coordinator.members()) {
        if (member.clientId == consumer.identity.name && coordinator.removalTime(member) != never) {
            end = coordinator.removalTime(member);
        }
    }
    return end;
}

std::optional<Millis> untilSessionsEnd(const World& world, GroupId group)
{
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    bool anyCrashed = false;
    Millis untilJoinEnds{0};
    // One that died waiting in a join has its whole session still to come after that.
    Millis afterJoin{0};
    for (const auto& member : coordinator.members()) {
        if (isAlive(world, group, member)) {
            continue;
        }
        anyCrashed = true;
        if (const Millis removal = coordinator.removalTime(member); removal == never) {
            afterJoin = std::max(afterJoin, member.sessionTimeout);
        } else {
            untilJoinEnds = std::max(untilJoinEnds, removal - world.now());
        }
    }
    return anyCrashed ? std::optional(untilJoinEnds + afterJoin) : std::nullopt;
}

} // namespace offsetlab
