#pragma once

#include "core/base/copy_on_write.h"
#include "core/events/handler_events.h"
#include "core/events/membership_events.h"
#include "core/events/offset_events.h"
#include "core/events/producer_events.h"
#include "core/events/share_events.h"
#include "core/protocol/connection.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace offsetlab {

using ClientEvent = VariantOf<ProducerEvents, MembershipEvents, OffsetEvents, HandlerEvents, ShareEvents>;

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
    /// Sorted. With a pattern, those that match it now, which a running process may not know yet.
    std::vector<TopicId> topics;
    /// Empty for none.
    std::string pattern;

    bool operator==(const ConsumerIdentity&) const = default;
};

/// What applications keep outside Kafka. It outlasts any crash.
struct Database {
    using Key = std::pair<GroupId, TopicPartition>;

    /// The records that idempotent handlers have dealt with.
    std::map<Key, RangeSet> seen;
    /// The next to read, stored with each effect.
    std::map<Key, Offset> offsets;
    /// How often the service behind the handlers has failed on a record.
    CopyOnWrite<std::map<std::tuple<Key, TopicLife, Offset>, std::int64_t>> failures;

    std::optional<Offset> offset(GroupId group, TopicPartition partition) const
    {
        const auto found = offsets.find({group, partition});
        return found == offsets.end() ? std::nullopt : std::optional(found->second);
    }

    bool operator==(const Database&) const = default;
};

struct ConsumerContext : ClientContext {
    const ConsumerIdentity& identity;
    /// No part of a process keeps a copy. Those that need a restart do not change while it runs.
    const ConsumerSettings& settings;
    Database& database;
};

} // namespace offsetlab
