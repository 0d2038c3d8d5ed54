#include "core/sim/timeline.h"

namespace offsetlab {

Timeline::Timeline(Scenario scenario, Keep keep)
    : m_scenario(std::move(scenario))
    , m_keep(keep)
    , m_actions(m_scenario.actions)
    , m_playhead{World(m_scenario)}
{
    std::ranges::stable_sort(m_actions, {}, [](const TimedAction& each) { return std::pair(each.at, each.after); });
    playAndRecord(Millis{0});
}

void Timeline::advanceTo(Millis time)
{
    while (now() < time) {
        playAndRecord(m_keep == Keep::History ? std::min(time, nextBusyTick(m_playhead)) : time);
    }
}

void Timeline::perform(Action action)
{
    const auto place = m_actions.begin() + static_cast<std::ptrdiff_t>(m_playhead.nextAction);
    m_actions.insert(place, {now(), true, std::move(action)});
    playAndRecord(now());
}

std::optional<Millis> Timeline::nextEventTime(Importance least) const
{
    // Heartbeats and producers go on for ever, so a scene in which nothing else happens needs limits.
    constexpr int mostBusyTicks = 20'000;
    const std::int64_t mostStored = world().broker().storedRecords() + 500'000;

    Playhead scout = m_playhead;
    bool found = false;
    const EventSink watch = [&](const Event& event) { found = found || importanceOf(event) >= least; };
    for (int i = 0; i < mostBusyTicks && !found && scout.world.now() < longestRun; ++i) {
        play(scout, nextBusyTick(scout), watch);
        if (scout.world.broker().storedRecords() > mostStored) {
            break;
        }
    }
    return found ? std::optional(scout.world.now()) : std::nullopt;
}

void Timeline::play(Playhead& playhead, Millis time, const EventSink& sink) const
{
    for (; playhead.nextAction < m_actions.size() && m_actions[playhead.nextAction].at <= time; ++playhead.nextAction) {
        const TimedAction& next = m_actions[playhead.nextAction];
        if (next.after) {
            playhead.world.advanceTo(next.at, sink);
        } else {
            playhead.world.approach(next.at, sink);
        }
        playhead.world.apply(next.action, sink);
    }
    playhead.world.advanceTo(time, sink);
}

Millis Timeline::nextBusyTick(const Playhead& playhead) const
{
    const Millis nextAction = playhead.nextAction < m_actions.size() ? m_actions[playhead.nextAction].at : never;
    return roundUp(std::min(playhead.world.nextDue(), nextAction), m_scenario.run.tick);
}

void Timeline::playAndRecord(Millis time)
{
    play(m_playhead, time, [this](Event&& event) {
        if (std::holds_alternative<event::Refused>(event.body)) {
            m_refusals.push_back(event);
        }
        if (m_keep == Keep::History) {
            m_history.add(std::move(event));
        }
    });
    if (m_keep == Keep::History) {
        m_history.sampleLag(world(), m_scenario.run.tick);
    }
}

} // namespace offsetlab
