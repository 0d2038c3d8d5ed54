#pragma once

#include "core/files/diagnostic.h"
#include "core/scenario/refusal.h"
#include "core/teaching/gauge.h"
#include "core/teaching/lesson.h"

#include <tl/expected.hpp>

#include <limits>

namespace offsetlab {

class Timeline;
class World;

/// What a student did in a step with a goal, and when that was reached.
struct Solution {
    std::vector<TimedAction> moves;
    Millis at{};

    bool operator==(const Solution&) const = default;
};

/// A lesson played through once, as written. It can give the scene at any point of any step, which is why a student
/// may go back, skip ahead or try something else, and still meet the numbers that the text speaks of.
class Script {
public:
    /// How one step went.
    struct Result {
        Millis start{};
        Millis end{};
        /// How many actions the scene has when the step begins, with its opening.
        std::size_t actionsBefore = 0;
        /// The right answer to its question.
        Reply outcome;
        /// One for each condition of its goal.
        std::vector<Gauge> gauges;
        /// Of a step with a scene of its own: that scene, with all that the step does.
        Shared<Scenario> aside;
        /// Where its stated answer, its goal, its expectations or its numbers differ from what happened.
        std::vector<Diagnostic> failures;
        /// Of the first of its moves that came to nothing, which a lesson may intend.
        std::optional<Refusal> refusal;
    };

    static constexpr std::int64_t anyWork = std::numeric_limits<std::int64_t>::max();

    /// Fails where a step waits for something that does not come, or where all of them together pass `mostWork`.
    static tl::expected<Script, Diagnostic> of(Scenario scenario, Lesson lesson, std::int64_t mostWork = anyWork);
    /// Both the old step and the new one must have a scene of their own, so that no other is touched.
    std::optional<Diagnostic> replaceAside(std::size_t index, Step step);

    const Lesson& lesson() const { return m_lesson; }
    std::size_t size() const { return m_results.size(); }
    const Step& step(std::size_t index) const { return m_lesson.steps.at(index); }
    const Result& result(std::size_t index) const { return m_results.at(index); }

    // Each of these has its clock set.
    Scenario before(std::size_t step, std::size_t tasksDone = 0) const;
    /// With the step's tasks and actions done, and its time yet to pass.
    Scenario underWay(std::size_t step) const;
    Scenario after(std::size_t step) const;
    /// The last step in the lesson's own scene; or the very last, if each has a scene of its own.
    std::size_t lastOfItsOwn() const;

    /// Whether that many of a step's tasks leave the world just like this one.
    bool leadsTo(std::size_t step, std::size_t tasksDone, const World& world) const;
    /// The marks to leave out. Steps that show the very scene that a later one asks about withhold what it does.
    Spoilers withheld(std::size_t step, bool isPlayed) const;

    /// For each condition of a step's goal.
    std::vector<Reply> readings(std::size_t step, const Timeline& timeline) const;
    /// It must hold now, and again once the scene has been left alone for a while. So passing through does not count.
    bool meetsGoal(std::size_t step, const Timeline& timeline) const;
    Timeline leftAlone(std::size_t step, const Timeline& timeline) const;
    /// Plays it again. It counts only if the step offers each of its moves.
    bool accepts(std::size_t step, const Solution& solution) const;

private:
    Script() = default;
    std::optional<Diagnostic> play(std::size_t index, Timeline& timeline, std::int64_t& workLeft);
    std::optional<Diagnostic> playAside(std::size_t index, std::int64_t& workLeft);
    void settle(std::size_t index, const std::optional<Gauge>& gauge, const Timeline& timeline);
    bool holds(std::size_t step, const Timeline& timeline) const;

    Lesson m_lesson;
    /// With the actions of every step.
    Scenario m_scenario;
    std::vector<Result> m_results;
};

} // namespace offsetlab
