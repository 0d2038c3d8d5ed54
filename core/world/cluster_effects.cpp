#include "core/world/actions.h"
#include "core/world/world_editor.h"

#include <algorithm>

namespace offsetlab {
namespace {

const Controller::Node& nodeOf(const WorldEditor& editor, BrokerId broker)
{
    const Broker& cluster = editor.world().broker();
    require(number(broker) >= 1 && number(broker) <= cluster.settings().count, Refusal::Reason::NoSuchBroker,
            std::to_string(number(broker)));
    return cluster.controller().node(broker);
}

BrokerId runningBroker(const WorldEditor& editor, BrokerId broker)
{
    require(nodeOf(editor, broker).isUp(), Refusal::Reason::BrokerDown, std::to_string(number(broker)));
    return broker;
}

void carryOut(WorldEditor& editor, const action::CrashBroker& crash)
{
    editor.broker().crash(runningBroker(editor, crash.broker), editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::StopBroker& stop)
{
    editor.broker().stop(runningBroker(editor, stop.broker), editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::StartBroker& start)
{
    const Controller::Node& node = nodeOf(editor, start.broker);
    require(!node.isUp() && !node.awaitsItsSession, Refusal::Reason::BrokerUp, std::to_string(number(start.broker)));
    editor.broker().start(start.broker, editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::FreezeBroker& freeze)
{
    editor.broker().freeze(runningBroker(editor, freeze.broker), freeze.duration, editor.asBroker());
}

void carryOut(WorldEditor& editor, const action::ElectLeader& elect)
{
    const Broker& cluster = editor.world().broker();
    std::vector<TopicPartition> partitions = editor.partitionsNamed(elect.topic, elect.partition);
    std::erase_if(partitions, [&](TopicPartition each) {
        const ReplicaSet& copies = cluster.replicas(each);
        return elect.election == ElectionType::Unclean ? copies.leader().has_value()
                                                       : copies.leader() == copies.replicas().front().broker;
    });
    require(!partitions.empty(), Refusal::Reason::ElectionNotNeeded, elect.topic);
    std::erase_if(partitions, [&](TopicPartition each) { return !cluster.canElect(each, elect.election); });
    require(!partitions.empty(), Refusal::Reason::NoCandidate, elect.topic);
    for (const TopicPartition partition : partitions) {
        editor.broker().elect(partition, elect.election, editor.asBroker());
    }
}

void carryOut(WorldEditor& editor, const action::LoseAck& lose)
{
    Producer& producer = editor.producerNamed(lose.producer);
    if (producer.settings().acks != Acks::None) {
        producer.loseNextAck();
    }
    editor.raise(event::AckDoomed{editor.world().findProducer(lose.producer).value(), producer.settings().acks});
}

} // namespace

void perform(WorldEditor& editor, const Action& action, ClusterActions /*family*/)
{
    ClusterActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
