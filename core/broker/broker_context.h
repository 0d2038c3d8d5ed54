#pragma once

#include "core/events/group_events.h"
#include "core/events/log_events.h"

#include <functional>

namespace offsetlab {

using BrokerEvent = VariantOf<LogEvents, GroupEvents>;

/// The moment at which the broker acts, and where it reports what it does.
struct BrokerContext {
    Millis now{};
    std::function<void(BrokerEvent&&)> raise;
};

} // namespace offsetlab
