#pragma once

#include "core/model/event.h"
#include "core/protocol/connection.h"

namespace offsetlab {

/// All that a client sees of the world while it runs.
struct ClientContext {
    Millis now;
    Connection& broker;
    Outbox& outbox;
};

} // namespace offsetlab
