#pragma once

#include "core/protocol/record.h"

#include <vector>

namespace offsetlab {

class World;

// What producers were told, beside what became of their records.

/// In records.
struct SendOutcome {
    std::int64_t acknowledged = 0;
    std::int64_t failed = 0;
    std::int64_t acknowledgedLost = 0;
    std::int64_t writtenTwice = 0;
    /// In its memory, with no outcome yet.
    std::int64_t waiting = 0;
    bool willLoseAck = false;

    bool operator==(const SendOutcome&) const = default;
};
SendOutcome sendOutcomeOf(const World& world, ProducerId producer);
/// Of all that write to it.
SendOutcome sendOutcomeOf(const World& world, TopicId topic);
std::vector<ProducerId> producersOf(const World& world, TopicId topic);

struct SendMark {
    enum class State : std::uint8_t { Acknowledged, Unasked, Waiting, Failed, Lost, Copy };

    /// Where it lies, or lay. One that is not written yet stands beyond the log end.
    Offset offset{};
    Payload key;
    State state{};

    bool operator==(const SendMark&) const = default;
};
/// By offset. What is lost comes before whatever has its offset now.
std::vector<SendMark> sendMarks(const World& world, TopicPartition partition, OffsetRange window);
/// Where the log had this record first, if a retry or a resend has written it again here.
std::optional<Offset> originalOf(const World& world, PartitionOffset record);

} // namespace offsetlab
