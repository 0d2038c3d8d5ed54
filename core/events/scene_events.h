#pragma once

#include "core/base/family.h"
#include "core/events/costs.h"
#include "core/events/importance.h"
#include "core/scenario/refusal.h"
#include "core/scenario/setting_action.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace offsetlab {

// Changes to the scene itself.

namespace event {

struct SettingsChanged {
    static constexpr bool isAudited = false;

    action::Set change;
    bool restarted = false;
    /// Some consumers restart only once they have finished their batches.
    bool waitsForBatches = false;
    std::vector<RestartCost> costs; ///< Audited: of closing all that restarted.
    Importance importance() const { return Importance::Notable; }
    bool operator==(const SettingsChanged&) const = default;
};

/// How soon a running group will next look at its topics.
struct Notice {
    GroupId group{};
    Millis in{};
    bool operator==(const Notice&) const = default;
};

struct Subscribed {
    static constexpr bool isAudited = false;

    Subject who;
    Interest interest;
    GroupId group{};
    /// Those that it has a bookmark on, and that none of the group subscribes to any more.
    std::vector<TopicId> abandoned;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Subscribed&) const = default;
};

struct Added {
    static constexpr bool isAudited = false;

    Subject subject;
    /// What a producer writes to, or a group reads.
    std::vector<std::string> topics;
    /// For the groups whose pattern a topic matches.
    std::vector<Notice> notices;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Added&) const = default;
};

struct Removed {
    static constexpr bool isAudited = false;

    Subject subject;
    /// The producers and groups that had no other topic.
    std::vector<std::string> alongWith;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Removed&) const = default;
};

struct PartitionsAdded {
    static constexpr bool isAudited = false;

    TopicId topic{};
    std::int64_t before = 0;
    std::int64_t total = 0;
    /// When each running group's leader will next look at the topic.
    std::vector<Notice> notices;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const PartitionsAdded&) const = default;
};

struct Refused {
    static constexpr bool isAudited = false;

    std::string_view verb;
    Refusal refusal;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Refused&) const = default;
};

} // namespace event

using SceneEvents = Family<event::SettingsChanged, event::Subscribed, event::Added, event::Removed,
                           event::PartitionsAdded, event::Refused>;

} // namespace offsetlab
