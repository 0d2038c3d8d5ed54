#include "core/views/history.h"

#include "core/views/status.h"
#include "core/world/world.h"

#include <span>

namespace offsetlab {
namespace {

constexpr std::size_t mostEvents = 1000;
constexpr std::size_t mostOutputs = 200;
constexpr std::int64_t bookmarksOfALargeScene = 500;
constexpr std::size_t largeScenesShare = 5;
constexpr Millis largeScenesSampling{2000};
constexpr std::size_t pointsOfAllPartitions = 40'000;
constexpr std::size_t fewestPoints = 48;

/// The ring grows as it is needed, since every checkpoint has a copy.
template <typename Item>
void keep(Latest<Item>& latest, Item item, std::size_t most)
{
    if (latest.capacity() > most || (latest.full() && latest.size() < most)) {
        latest.rset_capacity(std::min(most, 2 * latest.capacity() + 8));
    }
    latest.push_back(std::move(item));
}

void sample(std::span<LagSeries> series, const PartitionLag::Measures& measures, Millis now, Millis previousTick,
            std::size_t capacity)
{
    for (std::size_t index = 0; index < measures.size(); ++index) {
        if (const std::optional<std::int64_t> behind = measures.at(index)) {
            series[index].record(now, previousTick, *behind, capacity);
        } else {
            series[index].suspend(now);
        }
    }
}

void noteCorrection(Latest<Output>& outputs, const event::Processed& run)
{
    if (run.wasWrong && !run.wrong && run.effect == Effect::Applied) {
        for (Output& each : outputs) {
            each.corrected = each.corrected || (each.run.partition == run.partition && each.run.offset == run.offset);
        }
    }
}

void addTo(PartitionLag::Measures& totals, const PartitionLag::Measures& more)
{
    for (const LagMeasure measure : lagMeasures) {
        std::optional<std::int64_t>& total = totals.at(indexOf(measure));
        if (const std::optional<std::int64_t> behind = more.at(indexOf(measure))) {
            total = measure == LagMeasure::Seconds ? std::max(total, behind) : total.value_or(0) + *behind;
        }
    }
}

} // namespace

void EventLog::add(Event&& event, std::size_t capacity)
{
    keep(m_events, std::move(event), capacity);
    ++m_added;
}

void History::add(Event&& event, const World& world)
{
    noteOutputs(event, world);
    const Importance importance = importanceOf(event);
    if (importance >= Importance::Milestone) {
        m_milestones.add(Event(event), mostEvents);
    }
    if (importance >= Importance::Notable) {
        m_notable.add(Event(event), shareOf(mostEvents));
    }
    if (importance >= Importance::Routine) {
        m_routine.add(std::move(event), shareOf(mostEvents));
    }
}

void History::sampleLag(const World& world, Millis tick)
{
    const Millis now = world.now();
    const Millis previousTick = roundUp(now, tick) - tick;
    const std::int64_t bookmarks = world.sceneSize().bookmarks;
    m_isLarge = bookmarks >= bookmarksOfALargeScene;
    const std::size_t capacity =
        m_isLarge ? fewestPoints : std::min(pointsOfAllPartitions / indexOf(bookmarks + 1), LagSeries::fullCapacity);
    // So few points would otherwise cover no more than a moment.
    const bool samplesPartitions = !m_isLarge || now % largeScenesSampling < tick;
    for (const Group& group : world.groups()) {
        if (group.removed) {
            continue;
        }
        GroupPast& entry = m_groups[group.id];
        entry.stalled = stalled(group.id, now);
        entry.sampledAt = now;
        entry.stalledPartitions = 0;
        PartitionLag::Measures totals;
        auto place = entry.partitionLag.begin();
        for (const PartitionLag& each : lagsOf(world, group.id)) {
            entry.stalledPartitions += each.isStalled ? 1 : 0;
            if (samplesPartitions) {
                place = entry.partitionLag.try_emplace(place, each.partition);
                // What it was in between is not known, so the line runs straight from one sample to the next.
                sample(place++->second, each.measures, now, m_isLarge ? Millis{0} : previousTick, capacity);
            }
            addTo(totals, each.measures);
        }
        sample(entry.lag, totals, now, previousTick, LagSeries::fullCapacity / (m_isLarge ? 2 : 1));
    }
}

const EventLog& History::events(Importance least) const
{
    if (least == Importance::Milestone) {
        return m_milestones;
    }
    return least == Importance::Notable ? m_notable : m_routine;
}

const LagSeries& History::lag(GroupId group, LagMeasure measure) const
{
    return past(group).lag.at(indexOf(measure));
}

const LagSeries& History::lag(GroupId group, TopicPartition partition, LagMeasure measure) const
{
    static const LagSeries none;
    const auto found = past(group).partitionLag.find(partition);
    return found == past(group).partitionLag.end() ? none : found->second.at(indexOf(measure));
}

Millis History::stalled(GroupId group, Millis now) const
{
    const GroupPast& entry = past(group);
    return entry.stalled + entry.stalledPartitions * (now - entry.sampledAt);
}

std::size_t History::bytes() const
{
    std::size_t lagBytes = 0;
    const auto count = [&lagBytes](const LagSeries& series) { lagBytes += series.bytes(); };
    for (const auto& [group, entry] : m_groups) {
        std::ranges::for_each(entry.lag, count);
        for (const auto& [partition, lags] : entry.partitionLag) {
            std::ranges::for_each(lags, count);
        }
    }
    // An event's lists take about as much again as the event.
    const std::size_t events = m_routine.events().size() + m_notable.events().size() + m_milestones.events().size();
    return lagBytes + events * 2 * sizeof(Event) + m_groups.size() * shareOf(mostOutputs) * sizeof(Output);
}

std::size_t History::shareOf(std::size_t capacity) const
{
    return m_isLarge ? capacity / largeScenesShare : capacity;
}

const History::GroupPast& History::past(GroupId group) const
{
    static const GroupPast none;
    const auto found = m_groups.find(group);
    return found == m_groups.end() ? none : found->second;
}

void History::noteOutputs(const Event& event, const World& world)
{
    const auto outputsOf = [&](ConsumerId consumer) -> Latest<Output>& {
        return m_groups[world.consumer(consumer).identity.group].outputs;
    };
    if (const auto* run = std::get_if<event::Processed>(&event.body)) {
        Latest<Output>& outputs = outputsOf(run->consumer);
        noteCorrection(outputs, *run);
        keep(outputs, {event.at, *run}, shareOf(mostOutputs));
    } else if (const auto* ended = std::get_if<event::TransactionEnded>(&event.body); ended != nullptr && ended->by) {
        const Effect result =
            ended->cause == event::TransactionEnded::Cause::Committed ? Effect::Applied : Effect::Undone;
        for (Output& each : outputsOf(*ended->by)) {
            if (each.run.consumer == ended->by && each.run.effect == Effect::Pending) {
                each.run.effect = result;
                noteCorrection(outputsOf(*ended->by), each.run);
            }
        }
    }
}

} // namespace offsetlab
