#pragma once

#include "core/client/poll_loop.h"

namespace offsetlab {

/// All that the broker knows of a consumer that runs outside the simulator.
struct RealClient {
    std::string clientId;
    MemberId member;
    bool isConnected = true;
    /// It has said so, and not merely fallen silent.
    bool hasLeft = false;
    /// Where each of its fetches has ended.
    std::map<TopicPartition, Offset> fetched;

    bool operator==(const RealClient&) const = default;
};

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
    /// Such a one never has a process, and its settings mean nothing.
    std::optional<RealClient> real;

    bool operator==(const Consumer&) const = default;
};

} // namespace offsetlab
