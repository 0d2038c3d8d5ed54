#include "core/teaching/script.h"

#include "core/files/quantities.h"
#include "core/files/report.h"
#include "core/teaching/claim_check.h"
#include "core/timeline/timeline.h"
#include "core/world/world.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

/// A lesson is played when it is opened, which must not take long. Real ones need a few thousand.
constexpr std::int64_t mostWorkInStep = 500'000;

/// The tick in which the step's event comes, and then that at which its play ends. None if that is too far off.
std::optional<Millis> endOf(const Step& step, const Timeline& timeline, std::int64_t& workLeft)
{
    const Millis tick = timeline.scenario().run.tick;
    const auto isAwaited = [&step](const Cue& cue) {
        return cue.kind == step.until->cue && (step.until->subject.empty() || cue.subject == step.until->subject);
    };
    const auto scout = timeline.scout();
    Millis now = timeline.now();
    Millis end = step.until ? never : roundUp(now + step.play, tick);
    for (std::int64_t work = 0; now < end;) {
        const auto played = scout(std::min(end, longestRun));
        now = played.reached;
        if (end == never && std::ranges::any_of(played.cues, isAwaited)) {
            end = roundUp(now + step.play, tick);
        }
        work += played.work;
        workLeft -= played.work;
        if (work > mostWorkInStep || workLeft < 0 || now >= longestRun) {
            return std::nullopt;
        }
    }
    return end;
}

/// Takes a new timeline to where a lesson starts.
std::optional<Diagnostic> windUp(Timeline& timeline, Millis start, std::int64_t& workLeft)
{
    if (start > Millis{0} && !endOf({.play = start}, timeline, workLeft)) {
        return Diagnostic{0, "too much happens before the time at which the lesson starts"};
    }
    timeline.advanceTo(start);
    return std::nullopt;
}

void schedule(Timeline& timeline, const std::vector<Step::Later>& actions)
{
    if (actions.empty()) {
        return;
    }
    Scenario scenario = timeline.scenario();
    for (const auto& [delay, action] : actions) {
        scenario.actions.push_back({timeline.now() + delay, true, action});
    }
    timeline.edit([&](EditedScenario& edited, Clock clock) { return edited.revise(scenario, {}, clock); });
}

} // namespace

tl::expected<Script, Diagnostic> Script::of(Scenario scenario, Lesson lesson, std::int64_t mostWork)
{
    Script script;
    script.m_lesson = std::move(lesson);
    script.m_results.resize(script.m_lesson.steps.size());
    const Millis start = std::exchange(scenario.clock, std::nullopt).value_or(Clock{}).now;
    Timeline timeline(std::move(scenario));
    std::optional<Diagnostic> fault = windUp(timeline, start, mostWork);
    for (std::size_t index = 0; !fault && index < script.size(); ++index) {
        fault = script.step(index).scene ? script.playAside(index, mostWork) : script.play(index, timeline, mostWork);
    }
    if (fault) {
        return tl::make_unexpected(*std::move(fault));
    }
    script.m_scenario = timeline.scenario();
    return script;
}

std::optional<Diagnostic> Script::replaceAside(std::size_t index, Step step)
{
    std::int64_t workLeft = anyWork;
    m_lesson.steps.at(index) = std::move(step);
    return playAside(index, workLeft);
}

Scenario Script::before(std::size_t step, std::size_t tasksDone) const
{
    Scenario scene = result(step).aside ? *result(step).aside : m_scenario;
    scene.run.title = m_scenario.run.title;
    scene.actions.resize(result(step).actionsBefore + tasksDone);
    scene.clock = {result(step).start, result(step).start};
    return scene;
}

Scenario Script::underWay(std::size_t step) const
{
    const Step& it = this->step(step);
    return before(step, it.tasks.size() + it.actions.size() + it.later.size());
}

Scenario Script::after(std::size_t step) const
{
    Scenario scene = underWay(step);
    scene.clock = {result(step).end, result(step).end};
    return scene;
}

std::size_t Script::lastOfItsOwn() const
{
    for (std::size_t index = size(); index-- > 0;) {
        if (!step(index).scene) {
            return index;
        }
    }
    return size() - 1;
}

bool Script::leadsTo(std::size_t step, std::size_t tasksDone, const World& world) const
{
    Timeline timeline(before(step, tasksDone), Timeline::Keep::Nothing);
    timeline.advanceTo(result(step).start);
    return timeline.world() == world;
}

Spoilers Script::withheld(std::size_t step, bool isPlayed) const
{
    const Step& present = this->step(step);
    Spoilers marks = isPlayed ? Spoilers() : present.spoilers();
    if (present.windowParts.isPlain) {
        marks.insert({Spoiler::Earliest, Spoiler::Latest, Spoiler::Position, Spoiler::Lag});
    }
    const bool leadsOn = !present.scene && (isPlayed || !present.unfolds());
    for (std::size_t next = step + 1; leadsOn && next < size() && !this->step(next).beginsAfresh(); ++next) {
        marks.insert(this->step(next).withheld.begin(), this->step(next).withheld.end());
        if (this->step(next).unfolds()) {
            break;
        }
    }
    return marks;
}

std::vector<Reply> Script::readings(std::size_t step, const Timeline& timeline) const
{
    std::vector<Reply> values;
    for (const Gauge& gauge : result(step).gauges) {
        values.push_back(gauge.value(timeline));
    }
    return values;
}

bool Script::meetsGoal(std::size_t step, const Timeline& timeline) const
{
    return holds(step, timeline) && holds(step, leftAlone(step, timeline));
}

Timeline Script::leftAlone(std::size_t step, const Timeline& timeline) const
{
    constexpr Millis shortestWait = std::chrono::seconds{10};
    constexpr std::int64_t mostWorkAhead = 20'000;
    Timeline ahead(timeline);
    ahead.setWorkLimit(mostWorkAhead);
    ahead.seek(timeline.now() + std::max(shortestWait, this->step(step).play));
    return ahead;
}

bool Script::accepts(std::size_t step, const Solution& solution) const
{
    Scenario scene = before(step);
    for (const TimedAction& move : solution.moves) {
        if (move.at < result(step).start || move.at > solution.at
            || !this->step(step).windowParts.offers(move.action)) {
            return false;
        }
        scene.actions.push_back(move);
    }
    scene.clock.reset();
    Timeline timeline(std::move(scene), Timeline::Keep::Nothing);
    timeline.advanceTo(result(step).start);
    timeline.setWorkLimit(mostWorkInStep);
    timeline.seek(std::max(solution.at, result(step).start));
    return meetsGoal(step, timeline);
}

bool Script::holds(std::size_t step, const Timeline& timeline) const
{
    const std::optional<Aim>& aim = this->step(step).aim;
    return aim && std::ranges::equal(aim->conditions, readings(step, timeline), &Condition::isMetBy);
}

std::optional<Diagnostic> Script::playAside(std::size_t index, std::int64_t& workLeft)
{
    Scenario scene = *step(index).scene;
    const Millis start = std::exchange(scene.clock, std::nullopt).value_or(Clock{}).now;
    Timeline timeline(std::move(scene), Timeline::Keep::Nothing);
    std::optional<Diagnostic> fault = windUp(timeline, start, workLeft);
    if (!fault) {
        fault = play(index, timeline, workLeft);
    }
    m_results[index].aside = Shared(timeline.scenario());
    return fault;
}

std::optional<Diagnostic> Script::play(std::size_t index, Timeline& timeline, std::int64_t& workLeft)
{
    const Step& step = this->step(index);
    const Reading* asked = step.question && step.question->reading ? &*step.question->reading : nullptr;
    // A change is counted from before the opening, and records in the scene that the student sees.
    std::optional<Gauge> gauge;
    if (asked != nullptr && asked->ofChange) {
        gauge.emplace(*asked, timeline);
    }
    timeline.performAll(step.opening);
    if (asked != nullptr && !gauge) {
        gauge.emplace(*asked, timeline);
    }
    Result& result = m_results[index] = {.start = timeline.now(), .actionsBefore = timeline.scenario().actions.size()};
    for (const Condition& condition : step.aim ? step.aim->conditions : std::vector<Condition>()) {
        result.gauges.emplace_back(condition.reading, timeline);
    }
    if (step.aim && meetsGoal(index, timeline)) {
        result.failures.push_back({step.aim->line, "the goal is met before anything is done"});
    }
    ClaimCheck claims(step.claims);
    claims.read(Moment::Start, timeline);
    const std::size_t refusals = timeline.refusals().size();
    timeline.performAll(step.tasks);
    timeline.performAll(step.actions);
    schedule(timeline, step.later);
    const std::optional<Millis> end = endOf(step, timeline, workLeft);
    if (workLeft < 0) {
        return Diagnostic{step.line,
                          "too much happens up to this step for the lesson to be opened this way; use a file"};
    }
    if (!end) {
        return Diagnostic{step.line, fmt::format("this step starts at {}, and {}", formatTime(result.start),
                                                 step.until ? "what it plays until does not come"
                                                            : "too much happens in its play; shorten it")};
    }
    timeline.advanceTo(result.end = *end);

    if (timeline.refusals().size() > refusals) {
        result.refusal = std::get<event::Refused>(timeline.refusals()[refusals].body).refusal;
    }
    settle(index, gauge, timeline);
    if (step.aim && !meetsGoal(index, timeline)) {
        result.failures.push_back(
            {step.aim->line, "the step's own tasks and actions do not reach its goal, and keep it"});
    }
    for (const Expectation& expected : step.expectations) {
        std::ranges::copy(check(timeline, expected), std::back_inserter(result.failures));
    }
    claims.read(Moment::End, timeline);
    std::ranges::copy(claims.failures(), std::back_inserter(result.failures));
    return std::nullopt;
}

void Script::settle(std::size_t index, const std::optional<Gauge>& gauge, const Timeline& timeline)
{
    const std::optional<Question>& question = step(index).question;
    if (!question) {
        return;
    }
    Result& result = m_results[index];
    const Reply stated = question->stated ? question->answers[*question->stated].value : Reply();
    if (!gauge) {
        result.outcome = stated;
        return;
    }
    result.outcome = question->asking == Asking::Pick ? gauge->records(timeline) : gauge->value(timeline);
    if (question->stated && result.outcome != stated) {
        result.failures.push_back(
            {question->line, fmt::format("at {}, the simulation's answer is {} and not the stated {}",
                                         formatTime(result.end), asInFile(result.outcome), asInFile(stated))});
    } else if (question->asking != Asking::Choice && result.outcome == Reply()) {
        result.failures.push_back({question->line, "the simulation's answer is none, which only a choice can offer"});
    }
}

} // namespace offsetlab
