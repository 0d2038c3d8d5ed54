#pragma once

#include "core/broker/broker.h"

namespace offsetlab {

/// The check at which the first of a group's offsets will expire if nobody joins it, or `never`.
inline Millis offsetsExpiry(const Broker& broker, GroupId group)
{
    const BrokerSettings& settings = broker.settings();
    const Millis oldEnough =
        broker.coordinator(group).offsetsExpireAt(std::chrono::minutes{settings.offsetsRetentionMinutes});
    return oldEnough == never ? never
                              : roundUp(oldEnough, std::min(settings.offsetsRetentionCheckInterval, 2 * longestRun));
}

} // namespace offsetlab
