#pragma once

#include "core/settings/settings.h"
#include "core/views/status.h"

#include <optional>

namespace offsetlab {

/// How a group is doing, and which of its figures are worth a look.
struct GroupHealth : GroupStatus {
    /// Stable, with no member that has crashed unnoticed.
    bool isSteady = false;
    /// Once one group's effects can differ from its deliveries, this holds for every group, for comparison.
    bool effectsMatter = false;
    /// In one of its consumers, or in the next to be added.
    bool hasBug = false;
    /// Set within the last hour before its first bookmark expires.
    std::optional<Millis> bookmarksExpireIn;
    /// What its members speak, or else what the next one will.
    GroupProtocol protocol = GroupProtocol::Classic;
    /// Its clients assign the partitions, and not as they do by default.
    bool hasOwnAssignor = false;
};

GroupHealth healthOf(const World& world, GroupId group);

} // namespace offsetlab
