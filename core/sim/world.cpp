#include "core/sim/world.h"

#include "core/broker/broker_connection.h"
#include "core/client/offset_reset.h"
#include "core/sim/action_runner.h"
#include "core/sim/bookkeeper.h"

namespace offsetlab {

World::World(const Scenario& scenario)
    : m_seed(scenario.run.seed)
    , m_broker(scenario.broker)
{
    const auto declare = [this](const auto& spec) { add(spec); };
    std::ranges::for_each(scenario.topics, declare);
    std::ranges::for_each(scenario.producers, declare);
    std::ranges::for_each(scenario.groups, declare);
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
    const ClientContext context{m_now, connection, outbox, m_database};
    ActionRunner(*this, context).run(action);
    publish(outbox, true, sink);
    for (Consumer& each : m_consumers) {
        endIfFailed(each, context);
    }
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
    const ClientContext context{m_now, connection, outbox, m_database};

    m_broker.runTimers(m_now, outbox);
    applyMovesOfEmptyGroups(context);
    publish(outbox, false, sink);
    for (Producer& each : m_producers) {
        each.run(context);
    }
    publish(outbox, false, sink);
    const auto changes = [this] { return std::pair(m_broker.groupTransitions(), m_broker.appends()); };
    const auto before = changes();
    for (Consumer& each : m_consumers) {
        if (each.process) {
            each.process->run(context, m_groups[indexOf(each.identity.group)].pendingMoves);
            // What ending a process costs depends on what it has only just processed.
            publish(outbox, false, sink);
            endIfFailed(each, context);
            publish(outbox, false, sink);
        }
    }
    // A later consumer may have released the answer, or written the record, that an earlier one is waiting for.
    m_unsettled = changes() != before;
}

void World::endIfFailed(Consumer& consumer, const ClientContext& context)
{
    if (consumer.process && consumer.process->failure()) {
        ActionRunner(*this, context).endFailed(consumer);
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
