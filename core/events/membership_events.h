#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/settings/settings.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

// What a consumer does about its place in its group.

namespace event {

struct PollIntervalExceeded {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    Millis limit{};
    /// How many records its last poll returned.
    std::int64_t polled = 0;
    bool isStatic = false;
    Millis processing{}; ///< Audited.
    bool frozen = false; ///< Audited.

    Importance importance() const { return Importance::Notable; }
    bool operator==(const PollIntervalExceeded&) const = default;
};

/// A consumer has refreshed its metadata, and will rejoin for what it has seen.
struct MetadataChanged {
    static constexpr bool isAudited = false;

    /// Only a leader acts on any but the last.
    enum class Finding : std::uint8_t { MorePartitions, TopicGone, TopicBack, TopicMatches };

    ConsumerId consumer{};
    Finding finding{};
    TopicId topic{};

    Importance importance() const { return Importance::Notable; }
    bool operator==(const MetadataChanged&) const = default;
};

/// A consumer has given up partitions, or found that it has lost them.
struct Revoked {
    static constexpr bool isAudited = true;

    ConsumerId consumer{};
    std::vector<TopicPartition> partitions;
    std::vector<TopicPartition> kept;
    RebalanceStyle style{};
    bool lost = false;
    std::optional<ConsumerId> heldUpBy; ///< Audited: a busy member that an eager one must now wait for.
    /// Those that it had paused, and that nobody will get paused.
    std::vector<TopicPartition> unpaused;

    Importance importance() const
    {
        return notableIf(lost || heldUpBy || style != RebalanceStyle::Eager || !unpaused.empty());
    }
    bool operator==(const Revoked&) const = default;
};

} // namespace event

using MembershipEvents = Family<event::PollIntervalExceeded, event::MetadataChanged, event::Revoked>;

} // namespace offsetlab
