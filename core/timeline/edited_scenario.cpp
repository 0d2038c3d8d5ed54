#include "core/timeline/edited_scenario.h"

#include "core/scenario/editing.h"

#include <algorithm>
#include <optional>
#include <variant>

namespace offsetlab {

namespace {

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

    std::vector<TimedAction> kept;
    std::optional<Millis> lastBuilt;
    bool playHasBegun = false;
    for (const TimedAction& each : actions) {
        const bool builds = purposeOf(each.action) == Purpose::Build || sets(each.action, "output");
        const bool configures = purposeOf(each.action) == Purpose::Configure;
        const bool isPrepared = lastBuilt == each.at || (each.isEarly && !sets(each.action, "bug"));
        if (each.isNew) {
            lastBuilt = builds ? each.at : lastBuilt;
            playHasBegun = playHasBegun || purposeOf(each.action) == Purpose::Play;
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
            if (!old.isNew && old.at <= each.at && purposeOf(old.action) == Purpose::Build
                && shareAName(old.action, each.action)) {
                earliest = std::max(earliest, old.at);
            }
        }
        each.at = earliest;
    }
}

} // namespace

EditedScenario::EditedScenario(Scenario scenario)
    : m_scenario(std::move(scenario))
{
    m_scenario.clock.reset();
    m_openedWith = m_scenario.journal;
    for (TimedAction& each : m_scenario.actions) {
        each.isNew = false;
    }
}

Clock EditedScenario::perform(const std::vector<Action>& actions, Phase phase, Clock clock)
{
    if (actions.empty()) {
        return clock;
    }
    Scenario next = withoutFuture(clock);
    for (const Action& action : actions) {
        next.actions.push_back({clock.now, true, action, true, phase == Phase::Preparing});
    }
    revise(std::move(next), {Edit::Kind::Gesture, subjectOf(actions.front()).name, verbOf(actions.front())}, clock);
    return {clock.now, clock.now};
}

void EditedScenario::record(Millis now, std::string_view call)
{
    if (m_scenario.journal.lastTime() > now) {
        m_scenario.journal = m_scenario.journal.upTo(now);
    }
    m_scenario.journal.append(now, call);
    m_redo.clear();
}

Clock EditedScenario::revise(Scenario scenario, Edit edit, Clock clock)
{
    scenario.clock.reset();
    change(std::move(scenario), std::move(edit), clock, m_undo);
    m_redo.clear();
    return clock;
}

Clock EditedScenario::forgetFuture(Clock clock)
{
    revise(withoutFuture(clock), {Edit::Kind::ForgetFuture}, clock);
    return {clock.now, clock.now};
}

Clock EditedScenario::restart(Clock clock)
{
    Scenario next = m_scenario;
    next.actions = withoutWhatWasPlayed(next.actions);
    bringForward(next.actions);
    dropDangling(next);
    // Calls hold only in the run that they were made in.
    if (next.journal != m_openedWith || std::ranges::any_of(next.actions, &TimedAction::isNew)) {
        next.journal = {};
    }
    revise(std::move(next), {Edit::Kind::Restart}, clock);
    // Gestures that came with the file stay ahead as a known future, so that they do not return unannounced.
    Clock start{.reached = std::clamp(m_scenario.journal.lastTime(), Millis{0}, clock.reached)};
    for (const TimedAction& each : m_scenario.actions) {
        start.reached = std::max(start.reached, each.after && each.at <= clock.reached ? each.at : Millis{0});
    }
    return start;
}

Scenario EditedScenario::withoutFuture(Clock clock) const
{
    Scenario next = m_scenario;
    if (clock.now < clock.reached) {
        next.journal = next.journal.upTo(clock.now);
    }
    if (std::erase_if(next.actions, [clock](const TimedAction& each) { return isLaterGesture(each, clock); }) > 0) {
        dropDangling(next);
    }
    return next;
}

void EditedScenario::change(Scenario next, Edit edit, Clock clock, std::vector<Revision>& stack)
{
    Revision revision{std::move(edit), m_scenario, 0, clock};
    std::vector<TimedAction>& actions = revision.rest.actions;
    const auto firstOwn = std::ranges::mismatch(actions, next.actions).in1;
    revision.sharedActions = firstOwn - actions.begin();
    actions = std::vector(firstOwn, actions.end());
    stack.push_back(std::move(revision));
    m_scenario = std::move(next);
}

Clock EditedScenario::swapWith(std::vector<Revision>& from, std::vector<Revision>& to, Clock clock)
{
    if (from.empty()) {
        return clock;
    }
    Revision revision = from.back();
    revision.rest.actions.insert(revision.rest.actions.begin(), m_scenario.actions.begin(),
                                 m_scenario.actions.begin() + revision.sharedActions);
    change(std::move(revision.rest), revision.edit, clock, to);
    from.pop_back();
    return revision.clock;
}

} // namespace offsetlab
