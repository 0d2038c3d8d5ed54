#pragma once

#include "core/client/poll_loop.h"

namespace offsetlab {

/// A named consumer, which outlives the processes that run as it.
struct Consumer {
    enum class Exit : std::uint8_t { NeverStarted, Stopped, Crashed, Failed };

    ConsumerIdentity identity;
    ConsumerSettings settings;
    std::optional<PollLoop> process;
    /// How the last process ended.
    Exit exit = Exit::NeverStarted;
    std::optional<ConsumerFailure> failure;
    /// It ended while it was working on a record, and not while it was waiting in a poll.
    bool endedInHandler = false;
    bool removed = false;
    /// What it changes to when its process has finished its batch, or ends sooner.
    std::optional<CommitMode> nextCommitMode;

    bool operator==(const Consumer&) const = default;
};

} // namespace offsetlab
