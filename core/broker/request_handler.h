#pragma once

#include "core/broker/broker.h"

namespace offsetlab {

/// Has the broker carry out a request, and fills in its reply unless the broker holds that back.
void handle(Broker& broker, AnyExchange& exchange, const BrokerContext& context);

} // namespace offsetlab
