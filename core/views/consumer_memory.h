#pragma once

#include "core/events/failure.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

class History;
class World;

/// What a consumer's process is in the middle of, or else how it ended.
struct ConsumerMemory {
    /// The records that its handlers are working on.
    std::vector<PartitionOffset> inHand;
    bool isRunning = false;
    bool isFrozen = false;
    /// It waits in a poll, as it can while workers handle its records.
    bool isPolling = false;
    bool isJoining = false;

    // Only while it is down.
    bool hasCrashed = false;
    std::optional<ClientException> thrown;
    bool endedInHandler = false;

    bool isHandling() const { return isFrozen || !inHand.empty(); }
    bool isDead() const { return hasCrashed || thrown; }
};
ConsumerMemory memoryOf(const World& world, ConsumerId consumer);

enum class LoopStep : std::uint8_t { None, Poll, Handle, Commit };

/// By hand, the last step that a consumer took. Otherwise a commit, which takes no time, for long enough to be seen.
LoopStep latestStep(const World& world, const History& history, ConsumerId consumer);

} // namespace offsetlab
