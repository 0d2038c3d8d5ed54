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

ReportValue changeBetween(const ReportValue& before, const ReportValue& after)
{
    const auto* from = std::get_if<std::int64_t>(&before);
    const auto* to = std::get_if<std::int64_t>(&after);
    return from != nullptr && to != nullptr ? ReportValue(*to - *from) : after;
}

} // namespace

tl::expected<Script, Diagnostic> Script::of(Scenario scenario, Lesson lesson, std::int64_t mostWork)
{
    Script script;
    script.m_lesson = std::move(lesson);
    const Millis start = std::exchange(scenario.clock, std::nullopt).value_or(Clock{}).now;
    Timeline timeline(std::move(scenario));
    if (!endOf({.play = start}, timeline, mostWork)) {
        return tl::make_unexpected(Diagnostic{0, "too much happens before the time at which the lesson starts"});
    }
    timeline.advanceTo(start);
    for (const Step& step : script.m_lesson.steps) {
        if (std::optional<Diagnostic> fault = script.play(timeline, step, mostWork)) {
            return tl::make_unexpected(*std::move(fault));
        }
    }
    script.m_scenario = timeline.scenario();
    return script;
}

Scenario Script::before(std::size_t step, std::size_t tasksDone) const
{
    Scenario scene = m_scenario;
    scene.actions.resize(result(step).actionsBefore + tasksDone);
    scene.clock = {result(step).start, result(step).start};
    return scene;
}

Scenario Script::underWay(std::size_t step) const
{
    return before(step, this->step(step).tasks.size() + this->step(step).actions.size());
}

Scenario Script::after(std::size_t step) const
{
    Scenario scene = underWay(step);
    scene.clock = {result(step).end, result(step).end};
    return scene;
}

bool Script::leadsTo(std::size_t step, std::size_t tasksDone, const World& world) const
{
    Timeline timeline(before(step, tasksDone), Timeline::Keep::Nothing);
    timeline.advanceTo(result(step).start);
    return timeline.world() == world;
}

Spoilers Script::withheld(std::size_t step, bool isPlayed) const
{
    Spoilers marks = isPlayed ? Spoilers() : this->step(step).withheld;
    const bool leadsOn = isPlayed || !this->step(step).unfolds();
    for (std::size_t next = step + 1; leadsOn && next < size() && this->step(next).opening.empty(); ++next) {
        marks.insert(this->step(next).withheld.begin(), this->step(next).withheld.end());
        if (this->step(next).unfolds()) {
            break;
        }
    }
    return marks;
}

std::optional<Diagnostic> Script::play(Timeline& timeline, const Step& step, std::int64_t& workLeft)
{
    const auto& question = step.question;
    const auto asked = [&] {
        return question ? reportedValue(timeline, question->address, question->field) : ReportValue();
    };
    const ReportValue atStart = asked();
    timeline.performAll(step.opening);
    Result result{.start = timeline.now(), .actionsBefore = timeline.scenario().actions.size()};
    ClaimCheck claims(step.claims);
    claims.read(Moment::Start, timeline);
    timeline.performAll(step.tasks);
    timeline.performAll(step.actions);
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

    if (question) {
        result.outcome = question->ofChange ? changeBetween(atStart, asked()) : asked();
        const auto right = std::ranges::find(question->answers, result.outcome, &Answer::value);
        if (right != question->answers.end()) {
            result.right = indexOf(right - question->answers.begin());
        }
        if (result.right != question->stated) {
            result.failures.push_back(
                {question->line,
                 fmt::format("at {}, the simulation's answer is {} and not the stated {}", formatTime(result.end),
                             asInFile(result.outcome), asInFile(question->answers[question->stated].value))});
        }
    }
    for (const Expectation& expected : step.expectations) {
        std::ranges::copy(check(timeline, expected), std::back_inserter(result.failures));
    }
    claims.read(Moment::End, timeline);
    std::ranges::copy(claims.failures(), std::back_inserter(result.failures));
    m_results.push_back(std::move(result));
    return std::nullopt;
}

} // namespace offsetlab
