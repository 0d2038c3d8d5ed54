#include "core/world/world.h"

#include "core/broker/broker_connection.h"
#include "core/client/offset_reset.h"
#include "core/world/action_runner.h"
#include "core/world/bookkeeper.h"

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
    if (m_limitReached) {
        sink({m_now, true, event::Refused{verbOf(action), {Refusal::Reason::RunHalted}}});
        return;
    }
    Outbox outbox;
    BrokerConnection connection(m_broker, m_now, outbox);
    const ClientContext context{m_now, connection, outbox, m_database};
    const std::int64_t appends = m_broker.appends();
    ActionRunner(*this, context).run(action);
    publish(outbox, true, sink);
    for (Consumer& each : m_consumers) {
        endIfFailed(each, context);
    }
    publish(outbox, true, sink);
    applyMovesOfEmptyGroups(context);
    publish(outbox, false, sink);
    checkStorage(appends);
    m_unsettled = true;
    m_nextDue = m_now;
}

void World::runThrough(Millis time, const EventSink& sink)
{
    Outbox outbox;
    for (std::int64_t workAtOnce = 0; nextDue() <= time;) {
        workAtOnce = m_nextDue > m_now ? 0 : workAtOnce;
        m_now = std::max(m_now, m_nextDue);
        const std::int64_t appends = m_broker.appends();
        workAtOnce += 1 + runMoment(outbox, sink);
        workAtOnce += m_broker.appends() - appends;
        checkStorage(appends);
        if (workAtOnce > mostWorkAtOnce) {
            m_limitReached = RunLimit::WorkAtOnce;
        }
    }
}

// Ties run broker, producers, then consumers, each in declaration order.
std::int64_t World::runMoment(Outbox& outbox, const EventSink& sink)
{
    BrokerConnection connection(m_broker, m_now, outbox);
    const ClientContext context{m_now, connection, outbox, m_database};
    const std::int64_t transitions = m_broker.groupTransitions();
    if (m_unsettled || m_brokerDue <= m_now) {
        m_broker.runTimers(m_now, outbox);
    }
    applyMovesOfEmptyGroups(context);
    m_unsettled = m_unsettled || !outbox.empty() || m_broker.groupTransitions() != transitions;
    std::int64_t events = publish(outbox, false, sink);

    m_nextDue = never;
    for (Producer& each : m_producers) {
        each.run(context);
        m_nextDue = std::min(m_nextDue, each.nextDue());
    }
    events += publish(outbox, false, sink);

    const std::int64_t transitionsSoFar = m_broker.groupTransitions();
    events += runConsumers(context, sink);
    // A later consumer may have released the answer, or written the record, that an earlier one is waiting for.
    m_unsettled = m_broker.groupTransitions() != transitionsSoFar;
    m_brokerDue = m_broker.nextDue();
    m_nextDue = m_unsettled || m_broker.news() != PartitionMask() ? m_now : std::min(m_nextDue, m_brokerDue);
    return events;
}

std::int64_t World::runConsumers(const ClientContext& context, const EventSink& sink)
{
    const PartitionMask news = m_broker.takeNews();
    std::int64_t events = 0;
    m_alarms.resize(m_consumers.size());
    for (std::size_t index = 0; index < m_consumers.size(); ++index) {
        Alarm& alarm = m_alarms[index];
        if (m_unsettled || alarm.awaitsBroker || alarm.due <= m_now || alarm.awaited.meets(news)
            || alarm.awaited.meets(m_broker.news())) {
            Consumer& each = m_consumers[index];
            alarm = each.process ? each.process->run(context, m_groups[indexOf(each.identity.group)].pendingMoves)
                                 : Alarm();
            // What ending a process costs depends on what it has only just processed.
            events += publish(context.outbox, false, sink);
            if (endIfFailed(each, context)) {
                events += publish(context.outbox, false, sink);
                alarm = each.process ? alarm : Alarm();
            } else if (each.process && each.process->isDone()) {
                ActionRunner(*this, context).restartFinished(each);
                events += publish(context.outbox, false, sink);
                alarm = {.due = m_now};
            }
        }
        m_nextDue = std::min(m_nextDue, alarm.due);
    }
    return events;
}

// Counting is too slow for every moment, so it waits for a round number of appends.
void World::checkStorage(std::int64_t appendsBefore)
{
    constexpr std::int64_t interval = 10'000;
    if (appendsBefore / interval != m_broker.appends() / interval && m_broker.storedRecords() > mostStoredRecords) {
        m_limitReached = RunLimit::StoredRecords;
    }
}

bool World::endIfFailed(Consumer& consumer, const ClientContext& context)
{
    const bool hasFailed = consumer.process && consumer.process->failure();
    if (hasFailed) {
        ActionRunner(*this, context).endFailed(consumer);
    }
    return hasFailed;
}

void World::applyMovesOfEmptyGroups(const ClientContext& context)
{
    for (Group& each : m_groups) {
        std::erase_if(each.pendingMoves, [&](const auto& move) {
            return resetOffsets(context, each.id, {&move.first, 1}, move.second).has_value();
        });
    }
}

std::int64_t World::publish(Outbox& outbox, bool fromAction, const EventSink& sink)
{
    for (EventBody& body : outbox) {
        keepBooks(*this, m_ledger, body);
        sink({m_now, fromAction, std::move(body)});
    }
    const std::int64_t events = std::ssize(outbox);
    outbox.clear();
    return events;
}

} // namespace offsetlab
