#pragma once

#include "core/sim/history.h"

namespace offsetlab {

/// One run of a scenario: its log of actions, and the world that they have led to so far.
/// Every change to a world goes through here, so replaying the log always gives the same world again.
class Timeline {
public:
    enum class Keep : std::uint8_t { History, Nothing };

    explicit Timeline(Scenario scenario, Keep keep = Keep::History);

    /// Plays forward. The state at a time includes everything due at that time.
    void advanceTo(Millis time);
    /// Adds a gesture to the log at the present moment, and carries it out.
    void perform(Action action);

    /// The tick of the next event of at least this importance, if a bounded look ahead finds one.
    std::optional<Millis> nextEventTime(Importance least) const;

    Millis now() const { return m_playhead.world.now(); }
    const Scenario& scenario() const { return m_scenario; }
    const World& world() const { return m_playhead.world; }
    const History& history() const { return m_history; }
    /// The scenario's actions and the gestures, in the order in which they run.
    const std::vector<TimedAction>& actions() const { return m_actions; }
    /// Every event::Refused so far.
    const std::vector<Event>& refusals() const { return m_refusals; }

private:
    struct Playhead {
        World world;
        std::size_t nextAction = 0;
    };

    void play(Playhead& playhead, Millis time, const EventSink& sink) const;
    Millis nextBusyTick(const Playhead& playhead) const;
    void playAndRecord(Millis time);

    Scenario m_scenario;
    Keep m_keep;
    std::vector<TimedAction> m_actions;
    Playhead m_playhead;
    History m_history;
    std::vector<Event> m_refusals;
};

} // namespace offsetlab
