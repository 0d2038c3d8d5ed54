#pragma once

#include "core/base/family.h"
#include "core/events/costs.h"
#include "core/events/failure.h"
#include "core/events/importance.h"
#include "core/settings/settings.h"

#include <optional>
#include <vector>

namespace offsetlab {

// The start and the end of a consumer's process.

namespace event {

struct Started {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    /// How long the group must still wait for a crashed member's session to end.
    std::optional<Millis> blockedFor;
    RebalanceStyle style{};
    /// It is a static member, whose place the coordinator still keeps.
    bool returning = false;
    /// Those of its group's partitions whose bookmarks lie outside their logs, and whether any has none.
    std::vector<TopicPartition> outOfRange;
    bool lacksBookmark = false;
    /// Its join is about to be refused.
    bool lacksCommonAssignor = false;
    /// It takes its partitions with assign(); and the group whose name it uses has members.
    bool assignsItself = false;
    bool groupHasMembers = false;
    /// A running consumer with the same group.instance.id.
    std::optional<ConsumerId> twin;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Started&) const = default;
};

struct Crashed {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    CommitMode mode{};
    std::optional<Millis> noticedIn;
    std::vector<RestartCost> costs; ///< Audited; one for each partition that it held.
    /// It died waiting in a join, where a session does not run down.
    bool whileJoining = false;
    bool isStatic = false;
    /// Set where on_error brought it down.
    std::optional<ConsumerFailure> failure;
    bool assignedItself = false;

    Importance importance() const { return Importance::Milestone; }
    bool operator==(const Crashed&) const = default;
};

struct Stopped {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    CommitMode mode{};
    bool forNewSettings = false;
    std::vector<RestartCost> costs; ///< Audited.
    /// Whether an auto-commit went through on the way out.
    bool committed = false;
    /// How long the group must still wait for a crashed member's session to end.
    std::optional<Millis> blockedFor;
    /// It did not tell the coordinator, being a static member.
    bool keptItsPlace = false;
    /// Set where on_error closed it.
    std::optional<ConsumerFailure> failure;
    /// It is no static member, and chose not to tell the coordinator, which will go on counting on it for this long.
    std::optional<Millis> remainsFor;
    bool assignedItself = false;

    Importance importance() const { return Importance::Notable; }
    bool operator==(const Stopped&) const = default;
};

struct Failed {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    ConsumerFailure failure;
    Importance importance() const { return Importance::Notable; }
    bool operator==(const Failed&) const = default;
};

} // namespace event

using ProcessEvents = Family<event::Started, event::Crashed, event::Stopped, event::Failed>;

} // namespace offsetlab
