#include "core/world/world.h"

#include "core/world/actions.h"
#include "core/world/bookkeeper.h"
#include "core/world/processes.h"
#include "core/world/real_clients.h"

#include <algorithm>
#include <cstdint>

namespace offsetlab {

World::World(const Scenario& scenario)
    : m_seed(scenario.run.seed)
    , m_broker(scenario.broker, scenario.topics)
{
    const auto declare = [this](const auto& spec) { add(spec); };
    std::ranges::for_each(scenario.topics, declare);
    std::ranges::for_each(scenario.producers, declare);
    std::ranges::for_each(scenario.groups, declare);
}

std::int64_t World::advanceTo(Millis time, const EventSink& sink)
{
    const std::int64_t events = runThrough(time, sink);
    m_now = std::max(m_now, time);
    return events;
}

std::int64_t World::approach(Millis time, const EventSink& sink)
{
    const std::int64_t events = runThrough(time - Millis{1}, sink);
    m_now = std::max(m_now, time);
    return events;
}

std::int64_t World::apply(const Action& action, const EventSink& sink)
{
    if (m_limitReached) {
        m_events.raise(event::Refused{verbOf(action), {Refusal::Reason::RunHalted}});
        return publish(true, sink);
    }
    const std::int64_t appends = m_broker.appends();
    WorldEditor actor(*this);
    perform(actor, action);
    std::int64_t events = publish(true, sink);
    // The action may have changed what a connection finds.
    WorldEditor editor(*this);
    for (Consumer& each : m_consumers) {
        endIfFailed(editor, each);
    }
    events += publish(true, sink);
    applyMovesOfEmptyGroups(editor);
    events += publish(false, sink);
    checkStorage(appends);
    m_unsettled = true;
    m_nextDue = m_now;
    return events;
}

std::int64_t World::receive(const Call& call, CallReply& reply, const EventSink& sink)
{
    if (m_limitReached) {
        reply = {ErrorCode::RequestTimedOut};
        return 0;
    }
    const std::int64_t appends = m_broker.appends();
    WorldEditor editor(*this);
    reply = answer(editor, call);
    checkStorage(appends);
    m_unsettled = true;
    m_nextDue = m_now;
    return publish(false, sink);
}

std::int64_t World::runThrough(Millis time, const EventSink& sink)
{
    std::int64_t events = 0;
    for (std::int64_t workAtOnce = 0; nextDue() <= time;) {
        workAtOnce = m_nextDue > m_now ? 0 : workAtOnce;
        m_now = std::max(m_now, m_nextDue);
        const std::int64_t appends = m_broker.appends();
        const std::int64_t raised = runMoment(sink);
        events += raised;
        workAtOnce += 1 + raised + m_broker.appends() - appends;
        checkStorage(appends);
        if (workAtOnce > mostWorkAtOnce) {
            m_limitReached = RunLimit::WorkAtOnce;
        }
    }
    return events;
}

// Ties run broker, producers, then consumers, each in declaration order.
std::int64_t World::runMoment(const EventSink& sink)
{
    WorldEditor editor(*this);
    const std::int64_t transitions = m_broker.transitions();
    if (m_unsettled || m_brokerDue <= m_now) {
        m_broker.runTimers(editor.asBroker());
    }
    applyMovesOfEmptyGroups(editor);
    const std::int64_t transitionsSoFar = m_broker.transitions();
    m_unsettled = m_unsettled || !m_events.empty() || transitionsSoFar != transitions;
    std::int64_t events = publish(false, sink);

    m_nextDue = never;
    for (Producer& each : m_producers) {
        each.run(editor.asClient());
        m_nextDue = std::min(m_nextDue, each.nextDue());
    }
    for (Producer& each : m_consoles) {
        if (!each.sender().isIdle()) {
            each.run(editor.asClient());
            m_nextDue = std::min(m_nextDue, each.nextDue());
        }
    }
    events += publish(false, sink);
    events += runConsumers(editor, sink);

    // A later consumer may have released the answer, or written the record, that an earlier one is waiting for.
    m_unsettled = m_broker.transitions() != transitionsSoFar;
    m_brokerDue = m_broker.nextDue();
    m_nextDue = m_unsettled || m_broker.news() != PartitionMask()
                    ? m_now
                    : std::min({m_nextDue, m_brokerDue, m_network.nextArrivalAfter(m_now)});
    return events;
}

std::int64_t World::runConsumers(WorldEditor& editor, const EventSink& sink)
{
    const PartitionMask news = m_broker.takeNews();
    std::int64_t events = 0;
    m_wakeUps.resize(m_consumers.size());
    for (std::size_t index = 0; index < m_wakeUps.size(); ++index) {
        WakeUp& wakeUp = m_wakeUps[index];
        if (m_unsettled || wakeUp.awaitsBroker || wakeUp.due <= m_now || wakeUp.awaited.meets(news)
            || wakeUp.awaited.meets(m_broker.news())) {
            Consumer& each = m_consumers[index];
            wakeUp = each.process ? each.process->run(editor.as(each), editor.groupOf(each).pendingMoves) : WakeUp();
            // What ending a process costs depends on what it has only just processed.
            events += publish(false, sink);
            if (endIfFailed(editor, each)) {
                events += publish(false, sink);
                wakeUp = {};
            } else if (each.process && each.process->isDone()) {
                closeForRestart(editor, each, each.settings, MembershipOperation::Default);
                launch(editor, each);
                events += publish(false, sink);
                wakeUp = {.due = m_now};
            }
        }
        m_nextDue = std::min(m_nextDue, wakeUp.due);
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

std::int64_t World::publish(bool fromAction, const EventSink& sink)
{
    Bookkeeper bookkeeper(*this, m_ledger);
    return m_events.drain([&]<typename Kind>(Kind& body) {
        if constexpr (Kind::isAudited) {
            bookkeeper.enter(body);
        }
        if (sink) {
            sink({m_now, fromAction, std::move(body)});
        }
    });
}

} // namespace offsetlab
