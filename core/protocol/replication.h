#pragma once

#include "core/base/types.h"

#include <optional>
#include <variant>

namespace offsetlab {

/// What a write to a partition would meet now.
enum class Readiness : std::uint8_t {
    /// Every copy in sync takes it at once.
    Steady,
    /// One of them has stalled, and the high watermark waits for it.
    Lagging,
    /// There are fewer of them than min.insync.replicas.
    TooFewInSync,
    /// It has no leader, or one that is down.
    Unled,
};

constexpr bool takesWrites(Readiness readiness)
{
    return readiness == Readiness::Steady || readiness == Readiness::Lagging;
}

/// A write whose reply waits until the high watermark has passed it.
struct PendingWrite {
    /// A group stands for its partition of __consumer_offsets.
    std::variant<TopicPartition, GroupId> log;
    Offset end{};
    LeaderEpoch epoch{};
    TopicLife life{};

    bool operator==(const PendingWrite&) const = default;
};

enum class WriteFate : std::uint8_t { Waiting, Replicated, LeaderLost };

/// Kafka's producer id. Those of consoles are negative.
enum class SenderId : std::int32_t { };

/// What an idempotent producer stamps on a batch.
struct BatchSequence {
    SenderId sender{};
    std::int32_t epoch = 0;
    std::int64_t first = 0;

    bool operator==(const BatchSequence&) const = default;
};

/// As kafka-leader-election has them.
enum class ElectionType : std::uint8_t { Preferred, Unclean };

} // namespace offsetlab
