#pragma once

#include "ui/session/listener.h"

namespace offsetlab {

/// Empty in a build without real clients.
Listener::Factory listenerFactory();

} // namespace offsetlab
