#pragma once

#include "core/scenario/scenario.h"

namespace offsetlab::conformance {

/// A by-hand group and one random action a second, within what Kafka itself does the same way every time.
/// The later seeds add assign(), pauses, subscriptions, a database, timestamps and deleted bookmarks.
Scenario randomByHandScenario(std::int64_t seed);

} // namespace offsetlab::conformance
