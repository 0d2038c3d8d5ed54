#pragma once

#include "core/events/cluster_events.h"
#include "core/events/group_events.h"
#include "core/events/log_events.h"
#include "core/events/share_events.h"

#include <functional>

namespace offsetlab {

using BrokerEvent = VariantOf<LogEvents, GroupEvents, ClusterEvents, ShareEvents>;

/// The moment at which the broker acts, and where it reports what it does.
struct BrokerContext {
    Millis now{};
    std::function<void(BrokerEvent&&)> raise;

    /// For setting up what is new, which is no news.
    static BrokerContext unheard(Millis now)
    {
        return {now, [](BrokerEvent&&) { }};
    }
};

} // namespace offsetlab
