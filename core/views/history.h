#pragma once

#include "core/events/event.h"
#include "core/views/lag.h"
#include "core/views/lag_series.h"

#include <boost/circular_buffer.hpp>
#include <boost/container/flat_map.hpp>

#include <map>

namespace offsetlab {

class World;

/// The latest items, oldest first. A busy scene turns it over all the time, which a ring does without allocating.
template <typename Item>
using Latest = boost::circular_buffer<Item>;

/// The latest events up to a cap. Each keeps its number, counted from the start of the run, as older ones go.
class EventLog {
public:
    void add(Event&& event, std::size_t capacity);

    std::int64_t firstNumber() const { return m_added - std::ssize(m_events); }
    std::int64_t nextNumber() const { return m_added; }
    const Event& at(std::int64_t number) const { return m_events.at(indexOf(number - firstNumber())); }
    const Latest<Event>& events() const { return m_events; }

    bool operator==(const EventLog&) const = default;

private:
    Latest<Event> m_events;
    std::int64_t m_added = 0;
};

/// One run of a handler, and what has become of it since.
struct Output {
    Millis at{};
    /// Its effect is no longer pending once its transaction has ended.
    event::Processed run;
    /// It was wrong, and the record has since been processed without the bug.
    bool corrected = false;

    bool operator==(const Output&) const = default;
};

/// What the window shows of the past. All of it is bounded, and replaying the actions rebuilds it.
class History {
public:
    void add(Event&& event, const World& world);
    void sampleLag(const World& world, Millis tick);

    /// The events of at least this importance. Each level has its own cap, so routine cannot push out a crash.
    const EventLog& events(Importance least) const;
    /// Records add up over the partitions; seconds are those of the partition that is furthest behind.
    const LagSeries& lag(GroupId group, LagMeasure measure = LagMeasure::Commit) const;
    const LagSeries& lag(GroupId group, TopicPartition partition, LagMeasure measure = LagMeasure::Commit) const;
    /// The latest ones, oldest first.
    const Latest<Output>& outputs(GroupId group) const { return past(group).outputs; }
    /// How long its partitions have stood without a reader while it had members, added up.
    Millis stalled(GroupId group, Millis now) const;
    /// Roughly what a copy takes in memory.
    std::size_t bytes() const;

    bool operator==(const History&) const = default;

private:
    using Lags = std::array<LagSeries, lagMeasures.size()>;

    struct GroupPast {
        Lags lag;
        boost::container::flat_map<TopicPartition, Lags> partitionLag;
        Latest<Output> outputs;
        Millis stalled{0};
        std::int64_t stalledPartitions = 0;
        Millis sampledAt{0};

        bool operator==(const GroupPast&) const = default;
    };

    std::size_t shareOf(std::size_t capacity) const;
    const GroupPast& past(GroupId group) const;
    void noteOutputs(const Event& event, const World& world);

    /// Lists turn over too fast to be read in such a scene, and their size decides how many checkpoints it can have.
    bool m_isLarge = false;
    EventLog m_routine;
    EventLog m_notable;
    EventLog m_milestones;
    std::map<GroupId, GroupPast> m_groups;
};

} // namespace offsetlab
