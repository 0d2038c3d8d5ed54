#pragma once

#include "core/events/event.h"
#include "core/protocol/connection.h"

#include <map>

namespace offsetlab {

/// The records that idempotent handlers have dealt with. It lies outside Kafka, and outlasts any crash.
using Database = std::map<std::pair<GroupId, TopicPartition>, RangeSet>;

/// All that a client sees of the world while it runs.
struct ClientContext {
    Millis now;
    Connection& broker;
    Outbox& outbox;
    Database& database;
};

} // namespace offsetlab
