#pragma once

#include "core/course/assignment.h"
#include "core/teaching/challenge.h"
#include "core/teaching/script.h"

#include <functional>

namespace offsetlab {

/// One item of an assignment, as it is played: a lesson, which practice is too, or a challenge.
struct Exercise {
    Scenario scenario;
    Shared<Script> script;
    Shared<Challenge> challenge;
};
using Exercises = std::vector<Exercise>;

/// What a student did of one exercise. It holds no verdict, since whoever reads it judges again.
struct Work {
    /// In a step that has a question or a goal.
    struct Part {
        std::optional<Reply> firstReply;
        std::int64_t attempts = 0;
        std::int64_t hints = 0;
        std::optional<Solution> solution;

        bool operator==(const Part&) const = default;
    };

    // Of a lesson: the furthest step reached, and its steps, both from 1.
    int reached = 0;
    bool isSeenToTheEnd = false;
    std::map<int, Part> steps;

    // Of a challenge.
    std::int64_t attempts = 0;
    std::int64_t hints = 0;
    /// The best that solved it.
    std::optional<Attempt> solution;

    bool operator==(const Work&) const = default;
};

/// One student's work, with the assignment that it is for.
struct HandIn {
    std::string student;
    /// In UTC, as ISO 8601 has it, so that the later of two sorts last.
    std::string savedAt;
    ClassAssignment assignment;
    /// One for each of its items.
    std::vector<Work> work;

    bool operator==(const HandIn&) const = default;
};

std::string writeHandIn(const HandIn& handIn, const Exercises& exercises);

/// An assignment's exercises, which must outlast the call that asks for them; or why it cannot be opened.
using ExerciseSource = std::function<tl::expected<const Exercises*, std::string>(const ClassAssignment&)>;
tl::expected<HandIn, Diagnostic> readHandIn(std::string_view text, const ExerciseSource& source);

} // namespace offsetlab
