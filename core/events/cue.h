#pragma once

#include "core/base/types.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace offsetlab {

/// Something that a class may want to stop at or go back to.
struct Cue {
    enum class Kind : std::uint8_t { Commit, Rebalance, Duplicate, Loss, Expiry, Crash, BookmarkMove, ActionTaken };

    Kind kind{};
    Millis at{};
    /// The consumer of a crash; otherwise the group or topic, or what an action is about.
    std::string subject;
    /// Of an action.
    std::string_view verb;

    bool operator==(const Cue&) const = default;
};

/// A cue, or a run of like ones close together.
struct Landmark {
    Cue first;
    Millis until{};

    bool operator==(const Landmark&) const = default;
};

} // namespace offsetlab
