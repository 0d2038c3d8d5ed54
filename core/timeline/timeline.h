#pragma once

#include "core/timeline/checkpoints.h"
#include "core/timeline/landmarks.h"
#include "core/timeline/revision.h"

#include <limits>
#include <set>

namespace offsetlab {

/// One run of a scenario, and the only owner of time travel. Nothing runs backwards: to get to an earlier moment, it
/// takes the checkpoint before it and replays the actions.
class Timeline {
public:
    /// With Keep::Nothing there are no checkpoints, landmarks or undo either.
    using Keep = Playback::Keep;

    /// Whether anyone has set the clock going yet. A scene that starts by itself is past time 0 by then.
    enum class Phase : std::uint8_t { Preparing, Playing };

    /// Starts at time 0, whatever the scenario's clock says.
    explicit Timeline(Scenario scenario, Keep keep = Keep::History);

    /// The same for another scenario, which stays in place even if memory runs out.
    void replace(Scenario scenario);
    /// For when memory has run out part of the way through a step. Gives back what the run held, and stands before
    /// anything has happened. The scenario and undo stay.
    void abandonRun();

    /// Plays forward. The state at a time includes everything due at that time.
    void advanceTo(Millis time);
    /// The same with a bounded amount of work, so it may stop short.
    void strideTowards(Millis time);
    /// Goes to any time, and leaves the future as it is.
    void seek(Millis time);

    /// Carries out a gesture now, and adds it to the scenario. In the past, it takes the place of the later gestures.
    void perform(Action action, Phase phase = Phase::Playing);
    /// Several gestures as one step of undo.
    void performAll(const std::vector<Action>& actions, Phase phase = Phase::Playing);
    /// Replaces the scenario, and replays it up to the same moment.
    void revise(Scenario scenario, Edit edit);
    /// Drops the gestures that lie ahead, and makes this moment the present.
    void forgetFuture();
    /// Back to time 0 without the gestures made since the scene was opened, except those that built it or set it up.
    void restart();
    /// Returns to the scenario and the clock as they were before the last edit.
    void undo() { swapWith(m_undo, m_redo); }
    void redo() { swapWith(m_redo, m_undo); }
    const Edit* nextUndo() const { return m_undo.empty() ? nullptr : &m_undo.back().edit(); }
    const Edit* nextRedo() const { return m_redo.empty() ? nullptr : &m_redo.back().edit(); }

    /// Bounds the work of one seek or survey, for a caller that must stay responsive.
    void setWorkLimit(std::int64_t work) { m_patience = work; }
    /// Where a seek that ran out of patience was going. Seeking there again carries on.
    std::optional<Millis> destination() const { return m_destination; }
    /// Plays ahead out of sight, to find the landmarks up to reached().
    void survey();
    bool isSurveyed() const { return m_surveyed >= m_reached; }

    /// Whether acting now would drop this action. What a file scripts stays, and so does what has never been played.
    bool isLaterGesture(const TimedAction& timed) const
    {
        return timed.after && timed.at > now() && timed.at <= m_reached;
    }

    /// The tick of the next event of at least this importance, if a bounded look ahead finds one.
    std::optional<Millis> nextEventTime(Importance least) const;
    /// The first cue of these kinds that comes after `after` and by `limit`.
    std::optional<Cue> nextCue(const std::set<Cue::Kind>& kinds, Millis after, Millis limit) const;

    Millis now() const { return m_playback.now(); }
    /// The furthest that the run has been played: its present. Anything earlier is the past.
    Millis reached() const { return m_reached; }
    /// With the gestures, and without a clock.
    const Scenario& scenario() const { return m_scenario; }
    /// With its clock, as it is saved.
    Scenario snapshot() const;
    const Playback& playback() const { return m_playback; }
    const World& world() const { return m_playback.world(); }
    const History& history() const { return m_playback.history(); }
    const ActionLog& actions() const { return m_log; }
    std::span<const TimedAction> actionsAhead() const
    {
        return {std::ranges::upper_bound(m_log, now(), {}, &TimedAction::at), m_log.end()};
    }
    /// Every event::Refused so far.
    const std::vector<Event>& refusals() const { return m_playback.refusals(); }
    const std::vector<Landmark>& landmarks() const { return m_landmarks.all(); }
    const Checkpoints& checkpoints() const { return m_checkpoints; }

private:
    static constexpr std::int64_t noLimit = std::numeric_limits<std::int64_t>::max();

    /// How far a playback has come since the last checkpoint behind it.
    struct Trail {
        Millis since{};
        std::int64_t work = 0;
    };

    Clock clock() const { return {m_destination.value_or(now()), m_reached}; }
    Scenario withoutFuture() const;
    void remember(Edit edit, const Scenario& next);
    void swapWith(std::vector<Revision>& from, std::vector<Revision>& to);
    void adopt(Scenario scenario, Clock clock);
    void forgetFrom(Millis time);
    void restore(Millis time);
    void play(Playback& playback, Trail& trail, Millis time, std::int64_t patience);

    Scenario m_scenario;
    Keep m_keep;
    ActionLog m_log;
    Playback m_playback;
    Trail m_trail;
    Millis m_reached{0};
    std::optional<Millis> m_destination;
    std::int64_t m_patience = noLimit;

    Checkpoints m_checkpoints;
    Landmarks m_landmarks;
    /// The landmarks are complete up to here, and no checkpoint lies beyond.
    Millis m_surveyed{-1};
    std::optional<Playback> m_surveyor;
    Trail m_surveyorTrail;
    std::vector<Revision> m_undo;
    std::vector<Revision> m_redo;
};

} // namespace offsetlab
