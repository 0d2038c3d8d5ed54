#pragma once

#include "core/events/event.h"

#include <exception>

namespace offsetlab {

/// Never leaves ActionRunner::run.
struct RefusedAction : std::exception {
    explicit RefusedAction(Refusal why)
        : refusal(std::move(why))
    {
    }

    Refusal refusal;
};

inline void require(bool condition, Refusal::Reason reason, const std::string& subject, const std::string& detail = {})
{
    if (!condition) {
        throw RefusedAction({reason, subject, detail});
    }
}

} // namespace offsetlab
