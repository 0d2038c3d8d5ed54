#pragma once

#include "core/base/indirect.h"
#include "core/base/task.h"
#include "core/timeline/edited_scenario.h"
#include "core/timeline/stride.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace offsetlab {

class Checkpoints;
class History;
class Playback;
class Replay;
class World;
struct Call;
struct Event;

/// One run of a scenario that can be edited, and the only owner of time travel.
class Timeline {
public:
    /// With Keep::Nothing there are no checkpoints or landmarks either.
    using Keep = offsetlab::Keep;

    /// Starts at time 0, whatever the scenario's clock says.
    explicit Timeline(Scenario scenario, Keep keep = Keep::History);
    Timeline(const Timeline& other);
    Timeline(Timeline&& other) noexcept;
    Timeline& operator=(const Timeline& other);
    Timeline& operator=(Timeline&& other) noexcept;
    ~Timeline();

    /// The same for another scenario, which stays in place even if memory runs out.
    void replace(Scenario scenario);
    /// The same, but it stands at the scenario's clock, and keeps the checkpoints from before the two runs part.
    void restage(Scenario scenario);
    /// For when memory has run out part of the way through a step. Gives back what the run held, and stands before
    /// anything has happened. The scenario and undo stay.
    void abandonRun();

    /// Plays forward. The state at a time includes everything due at that time.
    void advanceTo(Millis time);
    /// The same with a bounded amount of work, which it returns. It may stop short.
    std::int64_t strideTowards(Millis time);
    /// Goes to any time, and leaves the future as it is.
    void seek(Millis time);

    /// Many gestures can be made in one paused moment. Until the next move or edit, world() and history() leave out
    /// those of this moment that came after `event`.
    void showUpTo(const Event& event);
    /// Edits the scenario, and seeks to where the edit says.
    void edit(const Editing& editing);
    /// Carries out gestures now, as one step of undo.
    void performAll(const std::vector<Action>& actions, Phase phase = Phase::Playing);
    void perform(const Action& action, Phase phase = Phase::Playing) { performAll({action}, phase); }
    /// Goes to the present, and there journals and plays a real client's call. That may take a millisecond.
    CallReply receive(const Call& call);
    const Edit* nextUndo() const { return m_edited.nextUndo(); }
    const Edit* nextRedo() const { return m_edited.nextRedo(); }
    bool isLaterGesture(const TimedAction& timed) const
    {
        return EditedScenario::isLaterGesture(timed, {now(), reached()});
    }

    /// Bounds the work of one seek or survey, for a caller that must stay responsive.
    void setWorkLimit(std::int64_t work) { m_workLimit = work; }
    /// Where a seek that reached that limit was going. Seeking there again carries on.
    std::optional<Millis> destination() const { return m_destination; }
    /// Plays ahead out of sight, to find the landmarks up to reached(); and frees what an edit has left behind.
    void survey();
    bool isSurveyed() const;

    /// Plays a copy ahead by one stride at each call, to the next tick in which anything is due or to `limit`.
    std::function<Stride(Millis limit)> scout() const;
    /// The tick of the next event of at least this importance, if a bounded look ahead finds one.
    Task<std::optional<Millis>> nextEventTime(Importance least) const;
    /// The first cue of these kinds that comes after `after` and by `limit`.
    std::optional<Cue> nextCue(const std::set<Cue::Kind>& kinds, Millis after, Millis limit) const;

    Millis now() const;
    /// The furthest that the run has been played: its present. Anything earlier is the past.
    Millis reached() const;
    /// As it will be once any seek has arrived.
    Clock clock() const { return {m_destination.value_or(now()), reached()}; }
    const Scenario& scenario() const { return m_edited.scenario(); }
    /// With its clock, as it is saved.
    Scenario snapshot() const;
    const World& world() const;
    const History& history() const;
    const ActionLog& actions() const;
    std::span<const TimedAction> actionsAhead() const;
    /// Every event::Refused so far.
    const std::vector<Event>& refusals() const;
    const std::vector<Landmark>& landmarks() const;
    const Playback& playback() const;
    const Checkpoints& checkpoints() const;

private:
    /// Gives up a seek, and shows the whole of the present moment.
    void standStill();

    EditedScenario m_edited;
    Indirect<Replay> m_replay;
    std::optional<Millis> m_destination;
    std::int64_t m_workLimit = noWorkLimit;
};

} // namespace offsetlab
