#pragma once

#include "core/scenario/scenario.h"
#include "tests/core/support/dice.h"

// The settings and actions that lie beyond a plain log and a plain poll loop.
namespace offsetlab::test {

void addExtras(BrokerSettings& broker, Dice& dice);
void addExtras(TopicSettings& topic, Dice& dice);
/// It may come to write to `topic`.
void addExtras(ConsumerSettings& consumer, const std::string& topic, Dice& dice);

struct Targets {
    std::string topic;
    std::string group;
    std::string consumer;
};

Action extraAction(const Targets& targets, Dice& dice);

// What applications do beyond a plain loop, and what is done to topics.
Action incidentAction(const Targets& targets, Dice& dice);
/// Every third scenario with extras gets this. It draws from the scenario's seed.
Scenario withIncidents(Scenario scenario);

/// A crash, stop, start or freeze of one of the first `brokers`.
Action brokerFault(std::int64_t brokers, Dice& dice);
/// Copies, brokers' faults, producers' settings and share groups. Two in seven scenarios with extras get this.
Scenario withCluster(Scenario scenario);

/// The four classic assignors, and then the two of the consumer protocol.
inline constexpr std::int64_t waysToRebalance = 6;
void rebalanceBy(std::int64_t way, ConsumerSettings& consumer);

} // namespace offsetlab::test
