#pragma once

#include "core/protocol/record.h"
#include "core/protocol/replication.h"

#include <vector>

namespace offsetlab {

class World;

// Brokers, and the copies of a partition that they keep.

struct BrokerStatus {
    /// A crash is unnoticed until the controller fences the broker. One that is starting waits for that too.
    enum class State : std::uint8_t { Up, Slowed, CrashedUnnoticed, Starting, Crashed, Stopped };

    BrokerId id{};
    State state = State::Up;
    /// Until it thaws or is fenced.
    Millis wait{};

    bool isUp() const { return state == State::Up || state == State::Slowed; }
    bool operator==(const BrokerStatus&) const = default;
};
BrokerStatus brokerStatus(const World& world, BrokerId broker);
/// Whether any topic has more than one copy.
bool isReplicated(const World& world);
/// Whether a broker has ever been crashed, stopped or slowed.
bool hasHadFailures(const World& world);

struct Copy {
    BrokerStatus broker;
    /// It leads, or was the last to.
    bool leads = false;
    bool isInSync = false;
    bool isEligible = false;
    OffsetRange offsets;
    /// From here on, it has records that the leader has not; or, as a leader that is down, that its successor has not.
    Offset strandedFrom = farEnd;

    bool operator==(const Copy&) const = default;
};

struct Copies {
    /// In the order of their assignment.
    std::vector<Copy> copies;
    std::optional<BrokerId> leader;
    LeaderEpoch epoch{};
    Offset highWatermark{};
    Readiness readiness{};
    std::int64_t minimum = 1;
    /// The followers for which the high watermark waits.
    std::vector<BrokerId> awaited;

    bool operator==(const Copies&) const = default;
};
Copies copiesOf(const World& world, TopicPartition partition);
/// In one broker's copy.
std::optional<Record> recordOn(const World& world, BrokerId broker, PartitionOffset place);
/// Whether an election has cut off the record that was read at this place under this epoch.
bool wasCutOff(const World& world, PartitionOffset place, LeaderEpoch epoch);
bool canElect(const World& world, TopicPartition partition, ElectionType type);

} // namespace offsetlab
