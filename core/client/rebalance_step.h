#pragma once

#include "core/events/failure.h"
#include "core/settings/limits.h"
#include "core/settings/settings.h"

#include <vector>

namespace offsetlab {

/// The client never asks again sooner than retry.backoff.ms.
inline Millis metadataInterval(const ConsumerSettings& settings)
{
    return std::clamp(settings.metadataMaxAge, Millis{100}, longestRun);
}

/// What a rebalance next asks of a consumer, inside its poll and in this order.
struct RebalanceStep {
    bool autoCommit = false;
    /// What it owns from now on, sorted.
    std::optional<std::vector<TopicPartition>> owns;
    /// What it no longer owns has gone to others already, so it is too late to commit there.
    bool lost = false;
    /// `owns` is a new assignment.
    bool assigned = false;
    std::optional<ClientException> failure;
};

} // namespace offsetlab
