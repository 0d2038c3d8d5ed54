#pragma once

#include "core/teaching/lesson.h"

namespace offsetlab {

/// A prediction that is made on a log.
struct StageAnswer {
    Asking asking{};
    /// Empty if it is about the log alone.
    std::string group;
    std::string topic;
    PartitionId partition{};
    /// A pin marks a record, and not the place before it where a flag stands.
    bool isOnRecord = false;
    std::optional<Reply> given;
    /// Once the step has played.
    std::optional<Reply> outcome;
    /// A click changes it.
    bool isOpen = false;

    bool operator==(const StageAnswer&) const = default;
};

/// What the window draws attention to.
struct Pointing {
    std::vector<Spot> spots;
    /// What the student is to do next.
    std::optional<Action> task;
    /// Fades the rest of the window.
    bool veils = false;
    Spoilers withheld;
    std::optional<StageAnswer> answer;
    /// A click chooses a part to point at, and does nothing else.
    bool picksSpots = false;

    bool operator==(const Pointing&) const = default;
};

} // namespace offsetlab
