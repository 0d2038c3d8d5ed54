#pragma once

#include "core/events/handler_events.h"
#include "core/events/membership_events.h"
#include "core/events/offset_events.h"
#include "core/events/producer_events.h"
#include "core/protocol/connection.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace offsetlab {

/// Kafka's request.timeout.ms.
inline constexpr Millis requestTimeout = std::chrono::seconds{30};

using ClientEvent = VariantOf<ProducerEvents, MembershipEvents, OffsetEvents, HandlerEvents>;

/// All that a client sees of the world while it runs.
struct ClientContext {
    Millis now;
    Connection& broker;
    std::vector<ClientEvent>& outbox;
};

struct ConsumerIdentity {
    ConsumerId id{};
    /// Also its client.id, which decides the order of assignment; and its group.instance.id if it is static and has no
    /// other.
    std::string name;
    GroupId group{};
    std::vector<TopicId> topics;

    bool operator==(const ConsumerIdentity&) const = default;
};

/// The records that idempotent handlers have dealt with. It lies outside Kafka, and outlasts any crash.
using Database = std::map<std::pair<GroupId, TopicPartition>, RangeSet>;

struct ConsumerContext : ClientContext {
    const ConsumerIdentity& identity;
    /// No part of a process keeps a copy. Those that need a restart do not change while it runs.
    const ConsumerSettings& settings;
    Database& database;
};

} // namespace offsetlab
