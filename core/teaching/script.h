#pragma once

#include "core/files/diagnostic.h"
#include "core/teaching/lesson.h"

#include <tl/expected.hpp>

#include <limits>

namespace offsetlab {

class Timeline;
class World;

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
        /// What settles its question.
        ReportValue outcome;
        /// The answer that has that value.
        std::optional<std::size_t> right;
        /// Where its stated answer, its expectations or its numbers differ from what happened.
        std::vector<Diagnostic> failures;
    };

    static constexpr std::int64_t anyWork = std::numeric_limits<std::int64_t>::max();

    /// Fails where a step waits for something that does not come, or where all of them together pass `mostWork`.
    static tl::expected<Script, Diagnostic> of(Scenario scenario, Lesson lesson, std::int64_t mostWork = anyWork);

    const Lesson& lesson() const { return m_lesson; }
    std::size_t size() const { return m_results.size(); }
    const Step& step(std::size_t index) const { return m_lesson.steps.at(index); }
    const Result& result(std::size_t index) const { return m_results.at(index); }

    // Each of these has its clock set.
    Scenario before(std::size_t step, std::size_t tasksDone = 0) const;
    /// With the step's tasks and actions done, and its time yet to pass.
    Scenario underWay(std::size_t step) const;
    Scenario after(std::size_t step) const;
    /// Whether that many of a step's tasks leave the world just like this one.
    bool leadsTo(std::size_t step, std::size_t tasksDone, const World& world) const;
    /// The marks to leave out. Steps that show the very scene that a later one asks about withhold what it does.
    Spoilers withheld(std::size_t step, bool isPlayed) const;

private:
    Script() = default;
    std::optional<Diagnostic> play(Timeline& timeline, const Step& step, std::int64_t& workLeft);

    Lesson m_lesson;
    /// With the actions of every step.
    Scenario m_scenario;
    std::vector<Result> m_results;
};

} // namespace offsetlab
