#pragma once

#include "core/sim/lag_series.h"
#include "core/sim/world.h"

#include <deque>

namespace offsetlab {

enum class Importance : std::uint8_t {
    /// A commit that changed nothing.
    Silent,
    /// The steady beat of polling, processing and committing.
    Routine,
    Notable,
    /// A crash, a finished rebalance or a moved bookmark.
    Milestone,
};

Importance importanceOf(const Event& event);

/// The latest events up to a cap. Each keeps its number, counted from the start of the run, as older ones go.
class EventLog {
public:
    void add(Event event);

    std::int64_t firstNumber() const { return m_dropped; }
    std::int64_t nextNumber() const { return m_dropped + std::ssize(m_events); }
    const Event& at(std::int64_t number) const { return m_events.at(static_cast<std::size_t>(number - m_dropped)); }
    const std::deque<Event>& events() const { return m_events; }

    bool operator==(const EventLog&) const = default;

private:
    static constexpr std::size_t capacity = 1000;

    std::deque<Event> m_events;
    std::int64_t m_dropped = 0;
};

/// What the window shows of the past. All of it is bounded, and replaying the actions rebuilds it.
class History {
public:
    void add(Event&& event);
    void sampleLag(const World& world, Millis tick);

    /// The events of at least this importance. Each level has its own cap, so routine cannot push out a crash.
    const EventLog& events(Importance least) const;
    const LagSeries& lag(GroupId group) const;
    const LagSeries& lag(GroupId group, TopicPartition partition) const;
    /// Roughly what a copy takes in memory.
    std::size_t bytes() const;

    bool operator==(const History&) const = default;

private:
    EventLog m_routine;
    EventLog m_notable;
    EventLog m_milestones;
    std::vector<LagSeries> m_groupLag;
    std::map<std::pair<GroupId, TopicPartition>, LagSeries> m_partitionLag;
};

} // namespace offsetlab
