#pragma once

#include "core/world/world.h"

#include <optional>

namespace offsetlab {

// Matches the coordinator's members with the processes that are really running.

/// The consumer whose running process is this member, or null if that process has died.
const Consumer* runningAs(const World& world, GroupId group, const GroupMember& member);

/// The real consumer that is or was this member, or null.
const Consumer* realAs(const World& world, GroupId group, const MemberId& member);
/// The same, while its connection is open.
const Consumer* connectedAs(const World& world, GroupId group, const GroupMember& member);
/// The same, for the member that has a partition.
const Consumer* realOwnerOf(const World& world, GroupId group, TopicPartition partition);
/// Running, or real and connected.
bool isAlive(const World& world, GroupId group, const GroupMember& member);

/// Whether the coordinator still knows its running process, or that needs no coordinator.
bool isEntitled(const World& world, const Consumer& consumer);
/// The consumer that has this partition and is entitled to it, or null: then the partition stands still.
const Consumer* readerOf(const World& world, GroupId group, TopicPartition partition);

/// When the session of a consumer that is down will end, if the coordinator is counting.
std::optional<Millis> sessionEnd(const World& world, const Consumer& consumer);
/// How long until the sessions of a group's crashed members have all ended; none if it has no such member.
std::optional<Millis> untilSessionsEnd(const World& world, GroupId group);

} // namespace offsetlab
