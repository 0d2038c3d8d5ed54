#pragma once

#include "core/base/range_set.h"
#include "core/protocol/record.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace offsetlab {

class World;

/// A record in a consumer's memory.
struct HeldRecord {
    enum class State : std::uint8_t { FetchedAhead, Waiting, InHand };

    ConsumerId holder{};
    TopicPartition partition;
    /// Of one that is only fetched ahead and has left the log, only the offset is known.
    Record record;
    State state = State::Waiting;
    /// How far its handler has got, from 0 to 1.
    double done = 0;

    bool operator==(const HeldRecord&) const = default;
};

/// The first few that a consumer has polled and not yet processed, in the order in which it will.
std::vector<HeldRecord> nextRecordsOf(const World& world, ConsumerId consumer, std::size_t most);

/// Those among `offsets` that any of a group's consumers holds. One that has lost the partition may still be at work on
/// them. What is only fetched ahead counts where the log no longer has it.
std::vector<HeldRecord> heldRecords(const World& world, GroupId group, TopicPartition partition,
                                    const RangeSet& offsets);

} // namespace offsetlab
