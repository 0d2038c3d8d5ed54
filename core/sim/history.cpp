#include "core/sim/history.h"

#include "core/model/overloaded.h"
#include "core/sim/status.h"

namespace offsetlab {
namespace {

const LagSeries& noLag()
{
    static const LagSeries none;
    return none;
}

} // namespace

Importance importanceOf(const Event& event)
{
    using enum Importance;
    const Importance byKind =
        std::visit(Overloaded{
                       [](const event::Polled&) { return Routine; },
                       [](const event::Processed&) { return Routine; },
                       [](const event::Committed& committed) {
                           if (committed.moved.empty()) {
                               return Silent;
                           }
                           return committed.trigger == event::Committed::Trigger::Application ? Routine : Notable;
                       },
                       [](const event::Crashed&) { return Milestone; },
                       [](const event::RebalanceFinished&) { return Milestone; },
                       [](const event::BookmarkMoved&) { return Milestone; },
                       [](const event::Sought&) { return Milestone; },
                       [](const auto&) { return Notable; },
                   },
                   event.body);
    return event.fromAction ? std::max(byKind, Notable) : byKind;
}

void EventLog::add(Event event)
{
    if (m_events.size() == capacity) {
        m_events.pop_front();
        ++m_dropped;
    }
    m_events.push_back(std::move(event));
}

void History::add(Event&& event)
{
    const Importance importance = importanceOf(event);
    if (importance >= Importance::Milestone) {
        m_milestones.add(event);
    }
    if (importance >= Importance::Notable) {
        m_notable.add(event);
    }
    if (importance >= Importance::Routine) {
        m_routine.add(std::move(event));
    }
}

void History::sampleLag(const World& world, Millis tick)
{
    const Millis now = world.now();
    const Millis previousTick = roundUp(now, tick) - tick;
    m_groupLag.resize(world.groups().size());
    for (const Group& group : world.groups()) {
        std::optional<std::int64_t> total;
        for (const TopicPartition partition : world.partitionsOf(group.id)) {
            if (const std::optional<std::int64_t> behind = offsetlab::lag(world, group.id, partition)) {
                m_partitionLag[{group.id, partition}].record(now, previousTick, *behind);
                total = total.value_or(0) + *behind;
            }
        }
        if (total) {
            m_groupLag[indexOf(group.id)].record(now, previousTick, *total);
        }
    }
}

const EventLog& History::events(Importance least) const
{
    if (least == Importance::Milestone) {
        return m_milestones;
    }
    return least == Importance::Notable ? m_notable : m_routine;
}

const LagSeries& History::lag(GroupId group) const
{
    return indexOf(group) < m_groupLag.size() ? m_groupLag[indexOf(group)] : noLag();
}

const LagSeries& History::lag(GroupId group, TopicPartition partition) const
{
    const auto found = m_partitionLag.find({group, partition});
    return found == m_partitionLag.end() ? noLag() : found->second;
}

std::size_t History::bytes() const
{
    std::size_t points = 0;
    for (const LagSeries& series : m_groupLag) {
        points += series.size();
    }
    for (const auto& [key, series] : m_partitionLag) {
        points += series.size();
    }
    // An event's lists take about as much again as the event.
    const std::size_t events = m_routine.events().size() + m_notable.events().size() + m_milestones.events().size();
    return points * sizeof(LagPoint) + events * 2 * sizeof(Event);
}

} // namespace offsetlab
