#include "core/teaching/setback.h"

#include "core/teaching/meter.h"
#include "core/timeline/causes.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"
#include "core/views/history.h"

namespace offsetlab {

namespace {

std::optional<Mishap> mishapBehind(Measure measure)
{
    if (measure == Measure::Lost) {
        return Mishap::Loss;
    }
    return measure == Measure::Duplicates || measure == Measure::RepeatedEffects ? std::optional(Mishap::Repeat)
                                                                                 : std::nullopt;
}

/// The first in a record's story that is more than the everyday beat of a consumer.
std::optional<Event> turningPointOf(const std::vector<Event>& story)
{
    const auto turn = std::ranges::find_if(story, [](const Event& each) {
        return !std::holds_alternative<event::Polled>(each.body) && !std::holds_alternative<event::Processed>(each.body)
               && !std::holds_alternative<event::Committed>(each.body);
    });
    return turn != story.end() ? std::optional(*turn) : std::nullopt;
}

/// What somebody did, or else a crash, a rebalance or a moved bookmark, since the challenge began.
std::optional<Event> lastTurnIn(const History& history, Millis start)
{
    const Latest<Event>& events = history.events(Importance::Notable).events();
    const auto last = std::ranges::find_if(events.rbegin(), events.rend(), [start](const Event& each) {
        return each.at > start && (each.fromAction || importanceOf(each) == Importance::Milestone);
    });
    return last != events.rend() ? std::optional(*last) : std::nullopt;
}

} // namespace

Task<Setback> setbackOf(const Judge& judge, Attempt attempt, Verdict verdict)
{
    Setback setback{.run = verdict.failedRun().value()};
    const Verdict::Finding& missed = *std::ranges::find_if(verdict.goals, [&setback](const Verdict::Finding& each) {
        return !each.goal.isMetBy(each.values[setback.run]);
    });
    setback.goal = missed.goal;
    setback.value = missed.values[setback.run];

    Timeline timeline(judge.scene(attempt, setback.run));
    const Millis start = timeline.reached();
    Meter meter;
    bool wasMet = false;
    Task<bool> playing = judge.play(timeline, [&] {
        meter.sample(timeline);
        const std::int64_t value = meter.read(setback.goal, timeline, std::ssize(attempt.moves));
        const bool isMet = setback.goal.isMetBy(value);
        if (std::exchange(wasMet, isMet) && !isMet && timeline.now() >= start) {
            setback.at = timeline.now();
            setback.value = value;
        }
    });
    while (playing.advance()) {
        co_yield playing.progress();
    }
    if (!setback.at) {
        co_return setback;
    }

    timeline.seek(*setback.at);
    const std::optional<Mishap> mishap = mishapBehind(setback.goal.measure);
    const std::optional<GroupId> group = findGroup(timeline.world(), setback.goal.group);
    if (const auto record = mishap && group ? latestMishap(timeline.world(), *group, *mishap) : std::nullopt) {
        Task<std::vector<Event>> asking = causesOf(timeline, *group, *record, *mishap);
        while (asking.advance()) {
            co_yield asking.progress();
        }
        setback.cause = turningPointOf(asking.finish());
        setback.isCauseCertain = setback.cause.has_value();
    }
    if (!setback.cause) {
        setback.cause = lastTurnIn(timeline.history(), start);
    }
    co_return setback;
}

} // namespace offsetlab
