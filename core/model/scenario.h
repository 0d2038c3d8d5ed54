#pragma once

#include "core/model/action.h"
#include "core/model/settings.h"

namespace offsetlab {

struct TopicSpec {
    std::string name;
    TopicSettings settings;
};

struct ProducerSpec {
    std::string name;
    TopicId topic{};
    ProducerSettings settings;
};

struct GroupSpec {
    std::string name;
    /// In ascending order.
    std::vector<TopicId> topics;
    GroupSettings settings;
    ConsumerSettings consumer;
};

/// A value in the report: null, a number or a name.
using ReportValue = std::variant<std::monostate, std::int64_t, std::string>;

/// One field of the report, and the value that it should have at some time.
struct Expectation {
    Millis at{};
    std::optional<GroupId> group;
    std::optional<TopicPartition> partition;
    std::string field;
    ReportValue value;
    std::uint32_t line = 0;
};

struct Scenario {
    RunSettings run;
    BrokerSettings broker;
    std::vector<TopicSpec> topics;
    std::vector<ProducerSpec> producers;
    std::vector<GroupSpec> groups;
    std::vector<TimedAction> actions;
    std::vector<Expectation> expectations;
};

inline std::string consumerName(const std::string& group, std::int64_t ordinal)
{
    return group + "-" + std::to_string(ordinal);
}

} // namespace offsetlab
