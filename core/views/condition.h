#pragma once

#include "core/events/failure.h"
#include "core/views/status.h"

#include <cstdint>

namespace offsetlab {

class World;

/// The one thing most worth knowing about what a consumer is doing, or why it is not.
struct ConsumerCondition {
    enum class Kind : std::uint8_t {
        NeverStarted,
        Stopped,
        Crashed,
        Failed,
        Joining,
        Evicted,
        AwaitingHandover,
        /// It has no partition, though another member has several.
        DealtNothing,
        NoPartitionLeft,
        NoTopic,
        Frozen,
        /// Then it restarts in another commit mode.
        FinishingBatch,
        Rejoining,
        /// The application has paused some of its partitions.
        Paused,
        HeldBack,
        AwaitingReply,
        FeedingWorkers,
        ByHand,
        Retrying,
        Reading,
    };

    Kind kind{};
    ClientException failedWith{};
    Millis frozenFor{};
    /// At the record in hand, counted from 1.
    std::int64_t attempt = 1;
    std::vector<TopicPartition> paused;
};

ConsumerCondition conditionOf(const World& world, ConsumerId consumer, const ConsumerStatus& status);

} // namespace offsetlab
