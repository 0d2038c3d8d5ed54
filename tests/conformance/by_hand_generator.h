#pragma once

#include "core/scenario/scenario.h"

namespace offsetlab::conformance {

/// A by-hand group and one random action a second, within what Kafka itself does the same way every time.
Scenario randomByHandScenario(std::int64_t seed);

} // namespace offsetlab::conformance
