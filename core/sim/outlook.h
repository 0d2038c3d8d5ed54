#pragma once

#include "core/sim/world.h"

namespace offsetlab {

/// Where a group is heading if nobody does anything.
struct Outlook {
    enum class Kind : std::uint8_t {
        KeepingUp,
        /// It will have caught up by `at`.
        CatchingUp,
        /// By `perSecond` records. Retention will overtake it at `at`, if that is set.
        FallingBehind,
        /// It neither gains nor loses ground.
        Level,
        /// It has members and records to read, and gets nowhere.
        Stuck,
        /// Nobody polls by themselves. Retention will overtake it at `at`, if that is set.
        Unattended,
    };

    Kind kind{};
    std::optional<Millis> at;
    /// `at` lies beyond what was played ahead, and follows from the trend.
    bool isEstimate = false;
    double perSecond = 0;
};

/// For every group. It plays a copy of the world ahead, for a bounded amount of work.
std::map<GroupId, Outlook> outlooks(const World& world);

} // namespace offsetlab
