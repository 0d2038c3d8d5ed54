#pragma once

#include "core/base/task.h"
#include "core/base/types.h"

#include <map>
#include <optional>

namespace offsetlab {

class World;

/// Where a group is heading if nobody does anything.
struct Outlook {
    enum class Kind : std::uint8_t {
        KeepingUp,
        /// It has no backlog only because auto.offset.reset is about to pass over that.
        Skipping,
        /// It will have caught up by `at`.
        CatchingUp,
        /// The same, after first falling further behind.
        CatchingUpLater,
        /// By `perSecond` records. Retention will overtake it at `at`, if that is set.
        FallingBehind,
        /// It neither gains nor loses ground.
        Level,
        /// From `stuckFrom` it has members and records to read, and gets nowhere. `at` is as for FallingBehind.
        Stuck,
        /// Nobody polls by themselves. Retention will overtake it at `at`, if that is set.
        Unattended,
    };

    Kind kind{};
    std::optional<Millis> at;
    /// `at` lies beyond what was played ahead, and follows from the trend.
    bool isEstimate = false;
    double perSecond = 0;
    Millis stuckFrom{};
    /// It holds only if things stay as they are: it is an estimate, or the scenario does something before then.
    bool isConditional = false;
};

using Outlooks = std::map<GroupId, Outlook>;

/// For every group. It plays a copy of the world ahead, for a bounded amount of work.
Task<Outlooks> outlooks(const World& world, Millis nextAction = never);

} // namespace offsetlab
