#pragma once

#include "core/teaching/script.h"

namespace offsetlab {

/// Something that a step could ask, with the simulation's answer.
struct Prediction {
    Asking asking{};
    Reading reading;
    Reply answer;
    /// By the step. Otherwise the answer can be read off the stage.
    bool isChanged = false;
};

/// What an author can choose from for a step.
struct Suggestions {
    /// Those that the step changes come first, and then they go by the way of asking.
    std::vector<Prediction> predictions;
    /// Each is met for good by what the step does, and not by just letting its time pass.
    std::vector<Condition> goals;
    /// How long the step plays, without which most predictions cannot be made.
    /// The answer to the question that it has already.
    Reply outcome;
    Millis length{0};
};

Suggestions suggestionsFor(const Script& script, std::size_t step);

} // namespace offsetlab
