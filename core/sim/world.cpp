#include "core/sim/world.h"

#include "core/broker/broker_connection.h"
#include "core/client/offset_reset.h"
#include "core/sim/action_runner.h"
#include "core/sim/bookkeeper.h"

namespace offsetlab {

World::World(const Scenario& scenario)
    : m_broker(scenario)
{
    for (const ProducerSpec& spec : scenario.producers) {
        m_producers.emplace_back(idAt<ProducerId>(m_producers.size()), spec, scenario.run.seed);
    }
    for (const TopicSpec& topic : scenario.topics) {
        const ProducerSpec console{"console for " + topic.name, idAt<TopicId>(m_consoles.size()), {.rate = 0}};
        m_consoles.emplace_back(std::nullopt, console, scenario.run.seed);
    }
    for (const GroupSpec& spec : scenario.groups) {
        Group& added =
            m_groups.emplace_back(Group{idAt<GroupId>(m_groups.size()), spec.name, spec.topics, spec.consumer});
        for (std::int64_t i = 0; i < spec.settings.consumers; ++i) {
            Consumer& member = addConsumer(added);
            if (spec.settings.running) {
                member.process.emplace(member.identity, member.settings);
            }
        }
    }
}

void World::advanceTo(Millis time, const EventSink& sink)
{
    runThrough(time, sink);
    m_now = std::max(m_now, time);
}

void World::approach(Millis time, const EventSink& sink)
{
    runThrough(time - Millis{1}, sink);
    m_now = std::max(m_now, time);
}

void World::apply(const Action& action, const EventSink& sink)
{
    Outbox outbox;
    BrokerConnection connection(m_broker, m_now, outbox);
    const ClientContext context{m_now, connection, outbox};
    ActionRunner(*this, context).run(action);
    publish(outbox, true, sink);
    applyMovesOfEmptyGroups(context);
    publish(outbox, false, sink);
    m_unsettled = true;
}

Millis World::nextDue() const
{
    Millis due = m_unsettled ? m_now : m_broker.nextDue();
    for (const Producer& each : m_producers) {
        due = std::min(due, each.nextDue());
    }
    for (const Consumer& each : m_consumers) {
        if (each.process) {
            due = std::min(due, each.process->nextDue());
        }
    }
    return due;
}

std::vector<TopicPartition> World::partitionsOf(TopicId topic) const
{
    std::vector<TopicPartition> partitions(m_broker.topic(topic).partitions.size());
    for (std::size_t i = 0; i < partitions.size(); ++i) {
        partitions[i] = {topic, idAt<PartitionId>(i)};
    }
    return partitions;
}

std::vector<TopicPartition> World::partitionsOf(GroupId group) const
{
    std::vector<TopicPartition> partitions;
    for (const TopicId topic : this->group(group).topics) {
        std::ranges::copy(partitionsOf(topic), std::back_inserter(partitions));
    }
    return partitions;
}

Consumer& World::addConsumer(Group& group)
{
    const auto id = idAt<ConsumerId>(m_consumers.size());
    group.consumers.push_back(id);
    const ConsumerIdentity identity{id, consumerName(group.name, std::ssize(group.consumers)), group.id, group.topics};
    return m_consumers.emplace_back(Consumer{identity, group.settings});
}

void World::runThrough(Millis time, const EventSink& sink)
{
    for (Millis due = nextDue(); due <= time; due = nextDue()) {
        m_now = std::max(m_now, due);
        runMoment(sink);
    }
}

// Ties run broker, producers, then consumers, each in declaration order.
void World::runMoment(const EventSink& sink)
{
    Outbox outbox;
    BrokerConnection connection(m_broker, m_now, outbox);
    const ClientContext context{m_now, connection, outbox};

    m_broker.runTimers(m_now, outbox);
    applyMovesOfEmptyGroups(context);
    publish(outbox, false, sink);
    for (Producer& each : m_producers) {
        each.run(context);
    }
    const std::int64_t transitions = m_broker.groupTransitions();
    for (Consumer& each : m_consumers) {
        if (each.process) {
            each.process->run(context, m_groups[indexOf(each.identity.group)].pendingMoves);
            closeIfFailed(each, context);
            publish(outbox, false, sink);
        }
    }
    // A later consumer's request may have released the answer that an earlier one is waiting for.
    m_unsettled = m_broker.groupTransitions() != transitions;
}

void World::closeIfFailed(Consumer& consumer, const ClientContext& context)
{
    if (const std::optional<ConsumerFailure> failure = consumer.process->failure()) {
        context.outbox.emplace_back(event::Failed{consumer.identity.id, *failure});
        consumer.process->close(context);
        consumer.process.reset();
        consumer.exit = Consumer::Exit::Failed;
        consumer.failure = failure;
    }
}

void World::applyMovesOfEmptyGroups(const ClientContext& context)
{
    for (Group& each : m_groups) {
        std::erase_if(each.pendingMoves, [&](const auto& move) {
            return resetOffsets(context, each.id, {&move.first, 1}, move.second).has_value();
        });
    }
}

void World::publish(Outbox& outbox, bool fromAction, const EventSink& sink)
{
    for (EventBody& body : outbox) {
        keepBooks(*this, m_ledger, body);
        sink({m_now, fromAction, std::move(body)});
    }
    outbox.clear();
}

} // namespace offsetlab
