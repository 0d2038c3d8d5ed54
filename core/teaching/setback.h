#pragma once

#include "core/events/event.h"
#include "core/teaching/judge.h"

namespace offsetlab {

/// Where an attempt at a challenge went wrong.
struct Setback {
    std::size_t run = 0;
    /// The first that is missed in that run.
    Goal goal;
    /// From when it stayed missed, and its figure then. None for a goal that was never met.
    std::optional<Millis> at;
    std::int64_t value = 0;
    /// What repeated or lost the record that passed the bound; for other goals, the last turn of events before it.
    std::optional<Event> cause;
    /// It is the first of those two.
    bool isCauseCertain = false;
};

/// `verdict` must be the attempt's, and have a run that failed. The judge must outlive the task.
Task<Setback> setbackOf(const Judge& judge, Attempt attempt, Verdict verdict);

} // namespace offsetlab
