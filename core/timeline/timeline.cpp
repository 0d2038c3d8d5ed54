#include "core/timeline/timeline.h"

#include "core/protocol/call_bytes.h"
#include "core/timeline/replay.h"

#include <algorithm>

namespace offsetlab {

namespace {

Task<std::optional<Millis>> firstEventTime(std::function<Stride(Millis)> scout, Importance least)
{
    // Heartbeats and producers go on for ever, so a scene in which nothing else happens needs limits.
    constexpr int mostBusyTicks = 20'000;
    constexpr std::int64_t mostWorkAhead = 500'000;
    Stride stride;
    for (std::int64_t ticks = 0, work = 0; ticks < mostBusyTicks && stride.reached < longestRun && work < mostWorkAhead;
         ++ticks) {
        stride = scout(longestRun);
        if (stride.weightiest >= least) {
            co_return stride.reached;
        }
        work += stride.work;
        co_yield Progress{stride.work, static_cast<double>(work) / mostWorkAhead};
    }
    co_return std::nullopt;
}

} // namespace

Timeline::Timeline(Scenario scenario, Keep keep)
    : m_replay(Replay(keep))
{
    replace(std::move(scenario));
}

Timeline::Timeline(const Timeline& other) = default;
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(const Timeline& other) = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

void Timeline::replace(Scenario scenario)
{
    const Millis reached = scenario.clock.value_or(Clock{}).reached;
    m_edited = EditedScenario(std::move(scenario));
    m_destination.reset();
    m_replay->start(m_edited.scenario(), reached);
    seek(Millis{0});
}

void Timeline::restage(Scenario scenario)
{
    const Clock target = scenario.clock.value_or(Clock{});
    edit([&](EditedScenario& edited, Clock /*old*/) {
        edited = EditedScenario(std::move(scenario));
        return target;
    });
    advanceTo(target.now);
}

void Timeline::abandonRun()
{
    m_destination.reset();
    m_replay->abandon();
}

void Timeline::advanceTo(Millis time)
{
    standStill();
    if (time > now()) {
        m_replay->play(time, noWorkLimit);
    }
}

std::int64_t Timeline::strideTowards(Millis time)
{
    standStill();
    return time > now() ? m_replay->play(time, 1) : 0;
}

void Timeline::seek(Millis time)
{
    standStill();
    time = std::clamp(time, Millis{0}, longestRun);
    m_replay->rewindFor(time);
    m_replay->play(time, m_workLimit);
    m_destination = now() < time ? std::optional(time) : std::nullopt;
}

void Timeline::showUpTo(const Event& event)
{
    m_replay->showUpTo(event);
}

void Timeline::standStill()
{
    m_destination.reset();
    m_replay->finishMoment();
}

void Timeline::edit(const Editing& editing)
{
    m_replay->finishMoment();
    const Clock target = editing(m_edited, clock());
    m_replay->follow(scenario(), target);
    seek(target.now);
}

void Timeline::performAll(const std::vector<Action>& actions, Phase phase)
{
    standStill();
    edit([&](EditedScenario& edited, Clock at) { return edited.perform(actions, phase, at); });
}

CallReply Timeline::receive(const Call& call)
{
    advanceTo(reached());
    // In a replay, the calls of a millisecond come before its gestures.
    const auto followsAGesture = [this] {
        const auto next = std::ranges::upper_bound(actions(), now(), {}, &TimedAction::at);
        return next != actions().begin() && std::prev(next)->at == now() && std::prev(next)->after;
    };
    while (followsAGesture()) {
        advanceTo(now() + Millis{1});
    }
    m_edited.record(now(), bytesOf(call));
    return std::move(*m_replay->receive(scenario().journal));
}

void Timeline::survey()
{
    m_replay->survey(m_workLimit);
}

bool Timeline::isSurveyed() const
{
    return m_replay->isSurveyed();
}

std::function<Stride(Millis)> Timeline::scout() const
{
    return [copy = playback().scout(), log = actions()](Millis limit) mutable { return copy.step(log, limit); };
}

Task<std::optional<Millis>> Timeline::nextEventTime(Importance least) const
{
    return firstEventTime(scout(), least);
}

std::optional<Cue> Timeline::nextCue(const std::set<Cue::Kind>& kinds, Millis after, Millis limit) const
{
    for (Playback copy = playback().scout(); copy.now() < limit;) {
        for (const Cue& cue : copy.step(actions(), limit).cues) {
            if (cue.at > after && kinds.contains(cue.kind)) {
                return cue;
            }
        }
    }
    return std::nullopt;
}

Millis Timeline::now() const
{
    return playback().now();
}

Millis Timeline::reached() const
{
    return m_replay->reached();
}

Scenario Timeline::snapshot() const
{
    Scenario saved = scenario();
    saved.clock = {clock().now, std::max(reached(), clock().now)};
    return saved;
}

const World& Timeline::world() const
{
    return playback().world();
}

const History& Timeline::history() const
{
    return playback().history();
}

const ActionLog& Timeline::actions() const
{
    return m_replay->log();
}

std::span<const TimedAction> Timeline::actionsAhead() const
{
    return {std::ranges::upper_bound(actions(), now(), {}, &TimedAction::at), actions().end()};
}

const std::vector<Event>& Timeline::refusals() const
{
    return playback().refusals();
}

const std::vector<Landmark>& Timeline::landmarks() const
{
    return m_replay->landmarks().all();
}

const Playback& Timeline::playback() const
{
    return m_replay->playback();
}

const Checkpoints& Timeline::checkpoints() const
{
    return m_replay->checkpoints();
}

} // namespace offsetlab
