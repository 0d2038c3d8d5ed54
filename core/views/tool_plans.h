#pragma once

#include "core/events/event.h"
#include "core/scenario/action.h"
#include "core/scenario/refusal.h"

#include <tl/expected.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace offsetlab {

class World;

// What Kafka's command-line tools would do. Each plan tries its action once, on a copy of the world.

struct PlannedReset {
    /// Where the tool could not do quite what was asked, it warns.
    enum class Caveat : std::uint8_t { None, KeptWithinLog, NothingThatRecent };

    BookmarkMove move;
    Caveat caveat = Caveat::None;
};
/// One for each partition.
tl::expected<std::vector<PlannedReset>, Refusal> planReset(const World& world, const action::ResetOffsets& reset);

/// What has to be done around a reset. Only one of the two is ever offered.
struct GroupSwitch {
    /// For each consumer that is running.
    std::vector<Action> stop;
    /// For all of them, once none is.
    std::vector<Action> start;
};
GroupSwitch switchOf(const World& world, GroupId group);

struct DeletionPlan {
    /// Empty if the request is refused, or finds nothing to delete.
    OffsetRange deleted;
    /// The deletion or the refusal, to be told.
    Event event;
};
/// For a request that names one partition.
DeletionPlan planDeletion(const World& world, const action::DeleteRecords& request);

/// Where a single record would land. Nowhere yet, if its producer must wait.
tl::expected<std::optional<PartitionOffset>, Refusal> planSend(const World& world, const action::Produce& produce);

/// The partitioner's sum for a key.
struct KeySum {
    std::int64_t hash = 0;
    std::int32_t partitions = 0;
    PartitionId partition{};
};
KeySum sumFor(const World& world, TopicId topic, std::string_view key, KeyHash hash);

} // namespace offsetlab
