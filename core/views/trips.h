#pragma once

#include "core/base/range_set.h"
#include "core/protocol/record.h"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace offsetlab {

class History;
class World;

/// Something that has gone from one place to another.
struct Trip {
    enum class Kind : std::uint8_t {
        /// From a producer to its log.
        Produce,
        /// From a log to a consumer.
        Poll,
        /// From a consumer to the world.
        Process,
        /// From a consumer to a bookmark.
        Commit,
        /// A consumer has given a partition up, even if it had it back a moment later.
        Revoke,
        /// Someone has put a bookmark in its place by hand.
        Move,
    };

    Kind kind{};
    TopicPartition partition;
    /// The records; for a commit, the offset committed.
    OffsetRange offsets;
    std::optional<ProducerId> producer;
    std::optional<ConsumerId> consumer;
    /// Of the first record.
    Payload key;
};

/// Tells what has travelled between one look at a run and the next.
class TripWatcher {
public:
    /// The first look finds nothing.
    std::vector<Trip> look(const World& world, const History& history);

private:
    std::optional<std::int64_t> m_nextEvent;
    std::map<TopicPartition, Offset> m_logEnds;
};

} // namespace offsetlab
