#pragma once

#include "core/teaching/lesson.h"

namespace offsetlab {

/// What the window draws attention to.
struct Pointing {
    std::vector<Spot> spots;
    /// What the student is to do next.
    std::optional<Action> task;
    /// Fades the rest of the window.
    bool veils = false;
    Spoilers withheld;

    bool operator==(const Pointing&) const = default;
};

} // namespace offsetlab
