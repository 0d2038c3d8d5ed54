#pragma once

#include "core/base/family.h"
#include "core/events/importance.h"
#include "core/protocol/shares.h"
#include "core/settings/settings.h"

namespace offsetlab {

// What a share group does with single records.

namespace event {

/// share.auto.offset.reset chose a start offset.
struct ShareStarted {
    static constexpr bool isAudited = true;

    GroupId group{};
    TopicPartition partition;
    Offset offset{};
    /// The records before it.
    std::int64_t passedOver = 0;

    Importance importance() const { return notableIf(passedOver > 0); }
    bool operator==(const ShareStarted&) const = default;
};

struct Acknowledged {
    static constexpr bool isAudited = false;

    ConsumerId consumer{};
    TopicPartition partition;
    RangeSet offsets;
    AcknowledgeType type{};
    ShareAcknowledgeResponse outcome;

    Importance importance() const { return notableIf(type != AcknowledgeType::Accept || !outcome.refused.empty()); }
    bool operator==(const Acknowledged&) const = default;
};

/// The broker has taken records back from a member.
struct LocksEnded {
    static constexpr bool isAudited = true;

    enum class Cause : std::uint8_t { TimedOut, Disconnected, LeaderLost };

    GroupId group{};
    ConsumerId holder{};
    TopicPartition partition;
    Cause cause{};
    RangeSet available;
    /// They have reached the delivery limit.
    RangeSet archived;
    RangeSet repeats; ///< Audited: those of the available ones that have been processed already.

    Importance importance() const { return Importance::Notable; }
    bool operator==(const LocksEnded&) const = default;
};

} // namespace event

using ShareEvents = Family<event::ShareStarted, event::Acknowledged, event::LocksEnded>;

} // namespace offsetlab
