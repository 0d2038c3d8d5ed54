#include "core/views/health.h"

#include "core/views/directory.h"
#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

GroupHealth healthOf(const World& world, GroupId group)
{
    const ConsumerSettings& settings = settingsOf(world, group);
    GroupHealth health{groupStatus(world, group)};
    health.isSteady = health.state == GroupState::Stable && !health.hasUnnoticedCrash;
    health.effectsMatter =
        health.outcome.effects != health.outcome.processed || health.outcome.repeatedEffects > health.outcome.duplicates
        || std::ranges::any_of(groupIds(world), [&world](GroupId each) {
               return settingsOf(world, each).idempotent || settingsOf(world, each).commitPolicy().isTransactional;
           });
    health.hasBug = settings.bug || std::ranges::any_of(consumersOf(world, group), [&world](ConsumerId each) {
                        return settingsOf(world, each).bug;
                    });
    if (const Millis left = world.broker().offsetsExpiry(group) - world.now(); left < std::chrono::hours(1)) {
        health.bookmarksExpireIn = left;
    }
    const std::optional<GroupProtocol> inUse = world.broker().coordinator(group).protocol();
    health.protocol = health.members > 0 ? inUse.value_or(GroupProtocol::Classic) : settings.protocol;
    health.hasOwnAssignor =
        health.protocol == GroupProtocol::Classic && settings.assignors != ConsumerSettings().assignors;
    return health;
}

} // namespace offsetlab
