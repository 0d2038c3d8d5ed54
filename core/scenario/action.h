#pragma once

#include "core/settings/settings_table.h"
#include "core/scenario/specs.h"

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
    /// Sends as this producer, with its keys, values and partitioner, and to its topic in place of `topic`.
    std::optional<std::string> producer;
    std::int64_t count = 1;
    std::optional<std::string> key;
    /// One record each, in place of `count` and `key`.
    std::vector<std::string> keys;
    std::optional<std::string> value;
    std::optional<PartitionId> partition;
    bool poison = false;
    /// Sends a null value.
    bool tombstone = false;
    std::optional<TransactionEnd> transaction;

    bool operator==(const Produce&) const = default;
};

struct Crash {
    static constexpr std::string_view verb = "crash";
    std::string consumer;
    bool operator==(const Crash&) const = default;
};

struct Stop {
    static constexpr std::string_view verb = "stop";
    std::string consumer;
    bool operator==(const Stop&) const = default;
};

struct Start {
    static constexpr std::string_view verb = "start";
    std::string consumer;
    bool operator==(const Start&) const = default;
};

struct AddConsumer {
    static constexpr std::string_view verb = "add-consumer";
    std::string group;
    bool operator==(const AddConsumer&) const = default;
};

struct Poll {
    static constexpr std::string_view verb = "poll";
    std::string consumer;
    bool operator==(const Poll&) const = default;
};

struct Process {
    static constexpr std::string_view verb = "process";
    std::string consumer;
    std::int64_t count = 1;
    bool operator==(const Process&) const = default;
};

struct Commit {
    static constexpr std::string_view verb = "commit";
    std::string consumer;
    bool operator==(const Commit&) const = default;
};

struct Seek {
    static constexpr std::string_view verb = "seek";
    std::string consumer;
    std::string topic;
    PartitionId partition{};
    Offset offset{};
    bool operator==(const Seek&) const = default;
};

struct MoveBookmark {
    static constexpr std::string_view verb = "move-bookmark";
    std::string group;
    std::string topic;
    PartitionId partition{};
    Offset offset{};
    bool operator==(const MoveBookmark&) const = default;
};

struct ResetOffsets {
    struct ToEarliest {
        bool operator==(const ToEarliest&) const = default;
    };
    struct ToLatest {
        bool operator==(const ToLatest&) const = default;
    };
    struct ShiftBy {
        std::int64_t records = 0;
        bool operator==(const ShiftBy&) const = default;
    };
    struct ByDuration {
        Millis duration{};
        bool operator==(const ByDuration&) const = default;
    };
    using Target = std::variant<ToEarliest, ToLatest, Offset, ShiftBy, Millis, ByDuration>;

    static constexpr std::string_view verb = "reset-offsets";
    std::string group;
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    Target target;
    bool operator==(const ResetOffsets&) const = default;
};

struct Set {
    using Scope = offsetlab::Scope;

    static constexpr std::string_view verb = "set";
    Scope scope = Scope::Topic;
    std::string name;
    std::vector<SettingChange> changes;
    /// For a change of commit mode alone: each consumer finishes its batch before it restarts.
    bool finishBatch = false;
    bool operator==(const Set&) const = default;
};

struct AddTopic {
    static constexpr std::string_view verb = "add-topic";
    TopicSpec spec;
    bool operator==(const AddTopic&) const = default;
};

struct AddProducer {
    static constexpr std::string_view verb = "add-producer";
    ProducerSpec spec;
    bool operator==(const AddProducer&) const = default;
};

struct AddGroup {
    static constexpr std::string_view verb = "add-group";
    GroupSpec spec;
    bool operator==(const AddGroup&) const = default;
};

struct AddPartitions {
    static constexpr std::string_view verb = "add-partitions";
    std::string topic;
    std::int64_t total = 1;
    bool operator==(const AddPartitions&) const = default;
};

struct RemoveTopic {
    static constexpr std::string_view verb = "remove-topic";
    std::string topic;
    bool operator==(const RemoveTopic&) const = default;
};

struct RemoveProducer {
    static constexpr std::string_view verb = "remove-producer";
    std::string producer;
    bool operator==(const RemoveProducer&) const = default;
};

struct RemoveGroup {
    static constexpr std::string_view verb = "remove-group";
    std::string group;
    bool operator==(const RemoveGroup&) const = default;
};

struct RemoveConsumer {
    static constexpr std::string_view verb = "remove-consumer";
    std::string consumer;
    bool operator==(const RemoveConsumer&) const = default;
};

struct Freeze {
    static constexpr std::string_view verb = "freeze";
    std::string consumer;
    Millis duration{};

    bool operator==(const Freeze&) const = default;
};

struct DeleteRecords {
    static constexpr std::string_view verb = "delete-records";
    /// For `before`: the end of the log.
    static constexpr Offset all{-1};
    std::string topic;
    /// Every partition of the topic when left out.
    std::optional<PartitionId> partition;
    Offset before{};

    bool operator==(const DeleteRecords&) const = default;
};

/// Ends the transaction that produce actions have left open on a topic.
struct EndTransaction {
    static constexpr std::string_view verb = "end-transaction";
    std::string topic;
    TransactionEnd transaction = TransactionEnd::Commit;

    bool operator==(const EndTransaction&) const = default;
};

} // namespace action

using Action = std::variant<action::Produce, action::Crash, action::Stop, action::Start, action::AddConsumer,
                            action::Poll, action::Process, action::Commit, action::Seek, action::MoveBookmark,
                            action::ResetOffsets, action::Set, action::AddTopic, action::AddProducer, action::AddGroup,
                            action::AddPartitions, action::RemoveTopic, action::RemoveProducer, action::RemoveGroup,
                            action::RemoveConsumer, action::Freeze, action::DeleteRecords, action::EndTransaction>;

inline std::string_view verbOf(const Action& action)
{
    return std::visit([](const auto& alternative) { return alternative.verb; }, action);
}

struct TimedAction {
    Millis at{};
    /// Runs after everything else due at that time, as a gesture does, rather than before it.
    bool after = false;
    Action action;
    /// Made since the scene was opened, so restarting the scene forgets it. Files do not keep this.
    bool isNew = false;
    /// Made before anyone set the clock going, so restarting the scene keeps it after all. Nor do files keep this.
    bool isEarly = false;

    bool operator==(const TimedAction& other) const
    {
        return at == other.at && after == other.after && action == other.action;
    }
};

} // namespace offsetlab
