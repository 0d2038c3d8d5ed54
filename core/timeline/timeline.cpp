#include "core/timeline/timeline.h"

#include "core/scenario/editing.h"
#include "core/scenario/roster.h"

namespace offsetlab {
namespace {

template <typename... Kinds>
bool isOneOf(const Action& action)
{
    return (std::holds_alternative<Kinds>(action) || ...);
}

bool changesTheCast(const Action& action)
{
    using namespace action;
    return isOneOf<AddTopic, AddProducer, AddGroup, RemoveTopic, RemoveProducer, RemoveGroup>(action);
}

bool shareAName(Action one, Action other)
{
    bool shared = false;
    forEachName(one, [&](Scope scope, const std::string& name) {
        forEachName(other, [&](Scope otherScope, const std::string& otherName) {
            shared = shared || (scope == otherScope && name == otherName);
        });
    });
    return shared;
}

bool sets(const Action& action, std::string_view setting)
{
    const auto* set = std::get_if<action::Set>(&action);
    return set != nullptr && std::ranges::count(set->changes, setting, &SettingChange::name) > 0;
}

/// Building counts at any time, and with it the settings made at the same moment. Before the clock is set going, so
/// does any setting; and at time 0, so does everything up to the first crash or step by hand.
std::vector<TimedAction> withoutWhatWasPlayed(const std::vector<TimedAction>& actions)
{
    using namespace action;
    std::vector<TimedAction> kept;
    std::optional<Millis> lastBuilt;
    bool playHasBegun = false;
    for (const TimedAction& each : actions) {
        const bool builds = changesTheCast(each.action) || sets(each.action, "output");
        const bool configures = isOneOf<Set, AddPartitions, AddConsumer, RemoveConsumer>(each.action);
        const bool isPrepared = lastBuilt == each.at || (each.isEarly && !sets(each.action, "bug"));
        if (each.isNew) {
            lastBuilt = builds ? each.at : lastBuilt;
            playHasBegun = playHasBegun || isOneOf<Crash, Freeze, Poll, Process, Commit, Seek>(each.action);
        }
        if (!each.isNew || builds || (configures && isPrepared)
            || (each.at == Millis{0} && (configures || !playHasBegun))) {
            kept.push_back(each);
        }
    }
    return kept;
}

/// New actions keep their order and move to time 0, or else to when the file adds or removes what they name.
void bringForward(std::vector<TimedAction>& actions)
{
    Millis earliest{0};
    for (TimedAction& each : actions) {
        if (!each.isNew) {
            continue;
        }
        for (const TimedAction& old : actions) {
            if (!old.isNew && old.at <= each.at && changesTheCast(old.action) && shareAName(old.action, each.action)) {
                earliest = std::max(earliest, old.at);
            }
        }
        each.at = earliest;
    }
}

/// The first moment at which two runs can differ.
Millis partingOf(const Scenario& one, const ActionLog& oneLog, const Scenario& other, const ActionLog& otherLog)
{
    const auto setUp = [](const Scenario& each) {
        return std::tie(each.run.seed, each.run.tick, each.broker, each.topics, each.producers, each.groups);
    };
    if (setUp(one) != setUp(other)) {
        return Millis{0};
    }
    const auto [inOne, inOther] = std::ranges::mismatch(oneLog, otherLog);
    return std::min(inOne == oneLog.end() ? never : inOne->at, inOther == otherLog.end() ? never : inOther->at);
}

} // namespace

Timeline::Timeline(Scenario scenario, Keep keep)
    : m_keep(keep)
    , m_playback({}, keep)
{
    replace(std::move(scenario));
}

void Timeline::replace(Scenario scenario)
{
    m_scenario = std::move(scenario);
    m_reached = std::exchange(m_scenario.clock, std::nullopt).value_or(Clock{}).reached;
    for (TimedAction& each : m_scenario.actions) {
        each.isNew = false;
    }
    m_log = inRunningOrder(m_scenario.actions);
    m_undo.clear();
    m_redo.clear();
    m_destination.reset();
    forgetFrom(Millis{0});
    restore(Millis{0});
    play(m_playback, m_trail, Millis{0}, noLimit);
}

void Timeline::abandonRun()
{
    m_surveyor.reset();
    m_checkpoints.dropFrom(Millis{0});
    m_destination.reset();
    // What the run held must go before anything is allocated.
    std::ignore = Playback(std::move(m_playback));
    restore(Millis{0});
    // Surveying would only run out again.
    m_surveyed = m_reached;
}

void Timeline::advanceTo(Millis time)
{
    m_destination.reset();
    if (time > now()) {
        play(m_playback, m_trail, time, noLimit);
    }
}

void Timeline::strideTowards(Millis time)
{
    m_destination.reset();
    if (time > now()) {
        play(m_playback, m_trail, time, 1);
    }
}

void Timeline::seek(Millis time)
{
    time = std::clamp(time, Millis{0}, longestRun);
    const Playback* checkpoint = m_checkpoints.latestBy(time);
    if (time < now() || (checkpoint != nullptr && checkpoint->now() > now())) {
        restore(time);
    }
    play(m_playback, m_trail, time, m_patience);
    m_destination = now() < time ? std::optional(time) : std::nullopt;
}

void Timeline::perform(Action action, Phase phase)
{
    m_destination.reset();
    const Millis moment = now();
    const TimedAction gesture{moment, true, std::move(action), true, phase == Phase::Preparing};
    Scenario next = withoutFuture();
    Scenario acted = next;
    acted.actions.push_back(gesture);
    remember({Edit::Kind::Gesture, subjectOf(gesture.action).name, verbOf(gesture.action)}, acted);

    // Once the old future is gone, the present world needs no replay: the gesture simply comes next.
    adopt(std::move(next), {moment, moment});
    advanceTo(moment);
    m_scenario = std::move(acted);
    m_log = inRunningOrder(m_scenario.actions);
    m_checkpoints.dropFrom(moment);
    for (const Cue& cue : m_playback.step(m_log, moment).cues) {
        m_landmarks.add(cue);
    }
}

// Each gesture only adds to the scenario, so the revision from before the first still fits after the last.
void Timeline::performAll(const std::vector<Action>& actions, Phase phase)
{
    const auto steps = std::ssize(m_undo) + 1;
    for (const Action& action : actions) {
        perform(action, phase);
    }
    m_undo.erase(m_undo.begin() + std::min(steps, std::ssize(m_undo)), m_undo.end());
}

void Timeline::revise(Scenario scenario, Edit edit)
{
    scenario.clock.reset();
    remember(std::move(edit), scenario);
    adopt(std::move(scenario), clock());
}

void Timeline::forgetFuture()
{
    Scenario next = withoutFuture();
    remember({Edit::Kind::ForgetFuture}, next);
    adopt(std::move(next), {now(), now()});
}

void Timeline::restart()
{
    Scenario next = m_scenario;
    next.actions = withoutWhatWasPlayed(next.actions);
    bringForward(next.actions);
    dropDangling(next);
    remember({Edit::Kind::Restart}, next);

    // Gestures that came with the file stay ahead as a known future, so that they do not return unannounced.
    Clock start;
    for (const TimedAction& each : next.actions) {
        start.reached = std::max(start.reached, each.after && each.at <= m_reached ? each.at : Millis{0});
    }
    adopt(std::move(next), start);
}

void Timeline::survey()
{
    if (isSurveyed()) {
        return;
    }
    if (!m_surveyor) {
        const Playback* checkpoint = m_checkpoints.latestBy(m_surveyed);
        m_surveyor = checkpoint != nullptr && checkpoint->now() > now() ? *checkpoint : m_playback;
        m_surveyorTrail = {m_surveyor->now()};
    }
    play(*m_surveyor, m_surveyorTrail, m_reached, m_patience);
    if (isSurveyed()) {
        m_surveyor.reset();
    }
}

std::optional<Millis> Timeline::nextEventTime(Importance least) const
{
    // Heartbeats and producers go on for ever, so a scene in which nothing else happens needs limits.
    constexpr int mostBusyTicks = 20'000;
    std::int64_t patience = 500'000;
    Playback scout = m_playback.scout();
    for (int i = 0; i < mostBusyTicks && scout.now() < longestRun && patience > 0; ++i) {
        const Playback::Step step = scout.step(m_log, longestRun);
        if (step.weightiest >= least) {
            return scout.now();
        }
        patience -= step.work;
    }
    return std::nullopt;
}

std::optional<Cue> Timeline::nextCue(const std::set<Cue::Kind>& kinds, Millis after, Millis limit) const
{
    for (Playback scout = m_playback.scout(); scout.now() < limit;) {
        for (const Cue& cue : scout.step(m_log, limit).cues) {
            if (cue.at > after && kinds.contains(cue.kind)) {
                return cue;
            }
        }
    }
    return std::nullopt;
}

Scenario Timeline::snapshot() const
{
    Scenario saved = m_scenario;
    saved.clock = clock();
    saved.clock->reached = std::max(m_reached, saved.clock->now);
    return saved;
}

Scenario Timeline::withoutFuture() const
{
    Scenario next = m_scenario;
    if (std::erase_if(next.actions, std::bind_front(&Timeline::isLaterGesture, this)) > 0) {
        dropDangling(next);
    }
    return next;
}

void Timeline::remember(Edit edit, const Scenario& next)
{
    if (m_keep == Keep::History) {
        m_undo.emplace_back(std::move(edit), m_scenario, clock(), next);
        m_redo.clear();
    }
}

void Timeline::swapWith(std::vector<Revision>& from, std::vector<Revision>& to)
{
    if (from.empty()) {
        return;
    }
    const Revision revision = std::move(from.back());
    from.pop_back();
    Scenario scenario = revision.scenario(m_scenario);
    to.emplace_back(revision.edit(), m_scenario, clock(), scenario);
    adopt(std::move(scenario), revision.clock());
}

void Timeline::adopt(Scenario scenario, Clock clock)
{
    ActionLog log = inRunningOrder(scenario.actions);
    const Millis parting = std::min(partingOf(m_scenario, m_log, scenario, log), clock.reached + Millis{1});
    m_scenario = std::move(scenario);
    m_log = std::move(log);
    m_reached = clock.reached;
    forgetFrom(parting);
    if (now() >= parting) {
        restore(clock.now);
    }
    seek(clock.now);
}

void Timeline::forgetFrom(Millis time)
{
    m_checkpoints.dropFrom(time);
    m_landmarks.dropFrom(time);
    m_surveyed = std::min(m_surveyed, time - Millis{1});
    m_surveyor.reset();
}

void Timeline::restore(Millis time)
{
    const Playback* checkpoint = m_checkpoints.latestBy(time);
    m_playback = checkpoint != nullptr ? *checkpoint : Playback(m_scenario, m_keep);
    m_trail = {now()};
}

// It takes one step at least, because a new playback has yet to run what is due at time 0.
void Timeline::play(Playback& playback, Trail& trail, Millis time, std::int64_t patience)
{
    do {
        const Playback::Step step = playback.step(m_log, time);
        for (const Cue& cue : step.cues) {
            if (cue.at > m_surveyed) {
                m_landmarks.add(cue);
            }
        }
        m_surveyed = std::max(m_surveyed, playback.now());
        patience -= step.work;
        trail.work += step.work;
        if (m_keep == Keep::History && trail.work >= Checkpoints::spacing(playback)) {
            const Playback* passed = m_checkpoints.latestBy(playback.now());
            if (passed == nullptr || passed->now() <= trail.since) {
                m_checkpoints.add(playback);
            }
            trail = {playback.now()};
        }
    } while (playback.now() < time && patience > 0);
    m_reached = std::max(m_reached, playback.now());
}

} // namespace offsetlab
