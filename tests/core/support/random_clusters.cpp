#include "core/settings/settings_table.h"
#include "tests/core/support/random_extras.h"

namespace offsetlab::test {

using namespace std::chrono_literals;

namespace {

void addSendSettings(ProducerSettings& producer, Dice& dice)
{
    producer.acks = dice.pick({Acks::All, Acks::All, Acks::All, Acks::Leader, Acks::None});
    producer.retries = dice.pick<std::int64_t>({producer.retries, producer.retries, 2, 0});
    producer.mostInFlight = dice.pick({1, 4});
    producer.wantsIdempotence = producer.acks == Acks::All && producer.retries > 0 && !dice.oneIn(3);
    producer.requestTimeout = dice.pick({1500ms, 30'000ms});
    producer.linger = dice.pick({producer.linger, producer.linger, 400ms});
    producer.deliveryTimeout = producer.requestTimeout + dice.pick({2000ms, 60'000ms});
    producer.resends = dice.oneIn(4);
}

void makeShareGroup(GroupSpec& group, Dice& dice)
{
    group.settings.type = GroupType::Share;
    group.settings.shareReset = dice.pick({ResetPolicy::Earliest, ResetPolicy::Latest});
    group.settings.lockDuration = dice.pick({1000ms, 4000ms, 30'000ms});
    group.settings.deliveryLimit = dice.between(2, 5);
    group.settings.mostLocks = dice.pick({3, 2000});
    group.settings.shareSessionTimeout = 6s;
    group.settings.shareHeartbeatInterval = 1s;
    group.bookmarks.clear();
    // As a file has it, without what a share consumer rejects.
    group.consumer = runnableIn(GroupType::Share, group.consumer);
    group.consumer.isShare = false;
    group.consumer.commit = ConsumerSettings().commit;
    group.consumer.acknowledgement = dice.pick({Acknowledgement::Implicit, Acknowledgement::Explicit});
    group.consumer.acquireMode = dice.pick({AcquireMode::BatchOptimized, AcquireMode::RecordLimit});
}

Action clusterAction(const Scenario& scenario, Dice& dice)
{
    switch (dice.between(0, 5)) {
    case 0: return action::LoseAck{dice.oneIn(8) ? "nobody" : dice.anyOf(scenario.producers).name};
    case 1:
        return action::ElectLeader{dice.anyOf(scenario.topics).name,
                                   dice.oneIn(2) ? std::optional(PartitionId{0}) : std::nullopt,
                                   dice.pick({ElectionType::Preferred, ElectionType::Unclean})};
    default: return brokerFault(scenario.broker.count, dice);
    }
}

} // namespace

Action brokerFault(std::int64_t brokers, Dice& dice)
{
    const BrokerId broker{dice.between(1, brokers)};
    switch (dice.between(0, 7)) {
    case 0: return action::CrashBroker{broker};
    case 1: return action::StopBroker{broker};
    case 2:
    case 3: return action::FreezeBroker{broker, dice.pick({0ms, 1500ms, 6000ms, 20'000ms})};
    default: return action::StartBroker{broker};
    }
}

Scenario withCluster(Scenario scenario)
{
    Dice dice(scenario.run.seed, "cluster");
    BrokerSettings& broker = scenario.broker;
    broker.count = dice.pick({1, 2, 3, 3, 3, 4});
    broker.replicaLagTime = dice.pick({2000ms, 30'000ms});
    broker.sessionTimeout = dice.pick({3000ms, 9000ms});
    broker.imbalanceCheckSeconds = dice.pick({20, 300});
    for (TopicSpec& topic : scenario.topics) {
        topic.settings.replicationFactor = std::min<std::int64_t>(broker.count, dice.pick({1, 2, 3, 3}));
        topic.settings.minInSync = dice.between(1, 2);
        topic.settings.electsUnclean = dice.oneIn(3);
    }
    for (ProducerSpec& producer : scenario.producers) {
        addSendSettings(producer.settings, dice);
    }
    for (GroupSpec& group : scenario.groups) {
        if (dice.oneIn(3)) {
            makeShareGroup(group, dice);
        }
    }
    for (int count = 0; count < 30; ++count) {
        scenario.actions.push_back({500ms * dice.between(0, 180), dice.oneIn(2), clusterAction(scenario, dice)});
    }
    return scenario;
}

} // namespace offsetlab::test
