#pragma once

#include "core/model/settings_table.h"

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace offsetlab {

/// Everything that a person, a scenario file or a test can do to a run. Actions name their targets as files do.
namespace action {

struct Produce {
    static constexpr std::string_view verb = "produce";
    std::string topic;
    /// Sends as this producer, with its keys, values and partitioner.
    std::optional<std::string> producer;
    std::int64_t count = 1;
    std::optional<std::string> key;
    /// One record each, in place of `count` and `key`.
    std::vector<std::string> keys;
    std::optional<std::string> value;
    std::optional<PartitionId> partition;
};

struct Crash {
    static constexpr std::string_view verb = "crash";
    std::string consumer;
};

struct Stop {
    static constexpr std::string_view verb = "stop";
    std::string consumer;
};

struct Start {
    static constexpr std::string_view verb = "start";
    std::string consumer;
};

struct AddConsumer {
    static constexpr std::string_view verb = "add-consumer";
    std::string group;
};

struct Poll {
    static constexpr std::string_view verb = "poll";
    std::string consumer;
};

struct Process {
    static constexpr std::string_view verb = "process";
    std::string consumer;
    std::int64_t count = 1;
};

struct Commit {
    static constexpr std::string_view verb = "commit";
    std::string consumer;
};

struct Seek {
    static constexpr std::string_view verb = "seek";
    std::string consumer;
    std::string topic;
    PartitionId partition{};
    Offset offset{};
};

struct MoveBookmark {
    static constexpr std::string_view verb = "move-bookmark";
    std::string group;
    std::string topic;
    PartitionId partition{};
    Offset offset{};
};

struct ResetOffsets {
    struct ToEarliest {};
    struct ToLatest {};
    struct ShiftBy {
        std::int64_t records = 0;
    };
    using Target = std::variant<ToEarliest, ToLatest, Offset, ShiftBy, Millis>;

    static constexpr std::string_view verb = "reset-offsets";
    std::string group;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    Target target;
};

struct Set {
    enum class Scope : std::uint8_t { Topic, Producer, Group, Consumer };

    static constexpr std::string_view verb = "set";
    Scope scope = Scope::Topic;
    std::string name;
    std::vector<SettingChange> changes;
};

} // namespace action

using Action = std::variant<action::Produce, action::Crash, action::Stop, action::Start, action::AddConsumer,
                            action::Poll, action::Process, action::Commit, action::Seek, action::MoveBookmark,
                            action::ResetOffsets, action::Set>;

inline std::string_view verbOf(const Action& action)
{
    return std::visit([](const auto& alternative) { return alternative.verb; }, action);
}

struct TimedAction {
    Millis at{};
    /// Runs after everything else due at that time, as a gesture does, rather than before it.
    bool after = false;
    Action action;
};

} // namespace offsetlab
