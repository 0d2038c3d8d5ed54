#pragma once

#include "core/events/cue.h"
#include "core/events/importance.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace offsetlab {

struct CallReply;

constexpr std::int64_t noWorkLimit = std::numeric_limits<std::int64_t>::max();

/// Cues and history are taken tick by tick, which a run that keeps nothing can skip.
enum class Keep : std::uint8_t { History, Cues, Nothing };

/// A bounded stretch of play, and what happened in it.
struct Stride {
    Millis reached{};
    Importance weightiest = Importance::Silent;
    std::vector<Cue> cues;
    /// About proportional to the time that it took.
    std::int64_t work = 1;
    /// To the last of the real clients' calls, if there was one.
    std::shared_ptr<CallReply> reply;
};

} // namespace offsetlab
