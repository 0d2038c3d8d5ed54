#pragma once

#include "core/events/cluster_events.h"
#include "core/events/group_events.h"
#include "core/events/handler_events.h"
#include "core/events/log_events.h"
#include "core/events/membership_events.h"
#include "core/events/offset_events.h"
#include "core/events/process_events.h"
#include "core/events/producer_events.h"
#include "core/events/real_client_events.h"
#include "core/events/scene_events.h"
#include "core/events/share_events.h"

namespace offsetlab {

/// Fields marked "audited" say what Kafka cannot know. Where a kind has `isAudited`, the ledger takes note of it and
/// fills them in.
using EventBody = VariantOf<LogEvents, GroupEvents, ProducerEvents, MembershipEvents, OffsetEvents, HandlerEvents,
                            ProcessEvents, SceneEvents, ClusterEvents, ShareEvents, RealClientEvents>;

struct Event {
    Millis at{};
    /// Raised by an action itself, and not by what followed from it.
    bool fromAction = false;
    EventBody body;

    bool operator==(const Event&) const = default;
};

Importance importanceOf(const Event& event);

} // namespace offsetlab
