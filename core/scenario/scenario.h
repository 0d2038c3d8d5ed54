#pragma once

#include "core/scenario/action.h"
#include "core/scenario/journal.h"

namespace offsetlab {

/// A value in the report: null, a number, a name or a list of brokers.
using ReportValue = std::variant<std::monostate, std::int64_t, std::string, std::vector<std::int64_t>>;

/// Fields of the report, and the values that they should have at some time.
struct Expectation {
    struct Check {
        std::string field;
        ReportValue value;
        std::uint32_t line = 0;

        bool operator==(const Check& other) const { return field == other.field && value == other.value; }
    };

    Millis at{};
    std::optional<std::string> group;
    /// Set together with `partition`.
    std::optional<std::string> topic;
    std::optional<PartitionId> partition;
    std::vector<Check> checks;
    /// In place of the others.
    std::optional<std::string> producer;

    bool operator==(const Expectation&) const = default;
};

/// Where a run stands, and the furthest that it has been played.
struct Clock {
    Millis now{};
    Millis reached{};

    bool operator==(const Clock&) const = default;
};

struct Scenario {
    RunSettings run;
    BrokerSettings broker;
    std::vector<TopicSpec> topics;
    std::vector<ProducerSpec> producers;
    std::vector<GroupSpec> groups;
    /// In the order of the file, and then in the order in which they were made.
    std::vector<TimedAction> actions;
    std::vector<Expectation> expectations;
    /// Only saved work has one.
    std::optional<Clock> clock;
    Journal journal;

    bool operator==(const Scenario&) const = default;
};

} // namespace offsetlab
