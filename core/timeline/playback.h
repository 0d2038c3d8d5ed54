#pragma once

#include "core/timeline/stride.h"
#include "core/views/history.h"
#include "core/world/world.h"

namespace offsetlab {

/// A world part of the way through a log of actions, with what it has been through. One copy is a checkpoint.
/// Its state depends on the time that it has reached, and never on the steps that it took to get there.
class Playback {
public:
    Playback(const Scenario& scenario, Keep keep);

    /// Plays to the next tick in which anything is due, or to `limit` if that is sooner. It stops short of either after
    /// much work, and at a limit of the run.
    /// `observer` sees every event, however many the history keeps.
    Stride step(const ActionLog& log, Millis limit, const std::function<void(const Event&)>& observer = {});
    /// `journal` must begin with the calls that have been played so far.
    void follow(const Journal& journal);
    /// A copy without the history, for looking ahead.
    Playback scout() const;

    Millis now() const { return m_world.now(); }
    const World& world() const { return m_world; }
    const History& history() const { return m_history; }
    const std::vector<Event>& refusals() const { return m_refusals; }

    /// Roughly what a copy can keep in memory.
    std::size_t bytes() const;

    bool operator==(const Playback&) const = default;

private:
    Playback(World world, Millis tick, Keep keep);

    void run(const TimedAction& timed, const EventSink& sink, Stride& step);
    void runCall(const EventSink& sink, Stride& step);
    Millis nextDue(const ActionLog& log) const;
    void note(Event&& event, Stride& step);
    void takeStock(Stride& step);

    World m_world;
    Millis m_tick;
    Keep m_keep;
    std::size_t m_nextAction = 0;
    Journal m_journal;
    Journal::Place m_nextCall = 0;
    Millis m_nextCallAt = never;
    /// The end of a busy tick that a step stopped short of.
    Millis m_unfinishedTick = never;
    /// Each group's losses, which are costly to count and only change with a notable event or a group's state.
    std::vector<std::int64_t> m_lost;
    bool m_recount = false;
    std::int64_t m_transitions = 0;
    History m_history;
    std::vector<Event> m_refusals;
};

} // namespace offsetlab
