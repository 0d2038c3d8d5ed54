#pragma once

#include "core/scenario/scenario.h"

namespace offsetlab::conformance {

struct TypedCommand {
    std::string line;
    /// What is then typed into the console producer.
    std::vector<std::string> input;
};

/// A scenario that is played on Kafka and in the simulator.
struct Case {
    std::string name;
    /// Its topics and groups have names that no other case has, so that cases can share a broker.
    Scenario scenario;
    /// How much sooner or later than in the simulator something may happen on Kafka.
    Millis margin{};
    /// Typed into a terminal after the scenario has ended. A case that has any gets a broker of its own.
    std::vector<TypedCommand> commands;

    /// It is played on several brokers, which may be harmed.
    bool hasCluster() const { return brokersFor(scenario.broker, scenario.topics) > 1; }
    /// When the two are compared, in order.
    std::vector<Millis> moments() const;
    /// Whether chance decides which partition fares how. Under the consumer protocol the broker goes by random member
    /// ids, unless it deals ranges to static members; and a small poll takes from whichever partition comes first.
    bool hasArbitraryPartitions(const std::string& group) const;
    /// A producer that ignores keys sticks to a partition that it draws at random.
    bool hasArbitraryLogs() const;
    /// Classic members that start together, with no initial delay, take one rebalance or several.
    bool startsWithARace(const std::string& group) const;
};

/// The files of the cases folder, and then the random by-hand scenarios.
const std::vector<Case>& allCases();

} // namespace offsetlab::conformance
