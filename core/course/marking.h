#pragma once

#include "core/course/hand_in.h"
#include "core/practice/tutor.h"
#include "core/teaching/judge.h"

namespace offsetlab {

/// A wrong first answer.
struct Slip {
    std::size_t item = 0;
    std::size_t step = 0;
    /// What that student's practice was made from.
    std::int64_t seed = 0;
    /// The kind of practice question; empty for one that is the same for everyone.
    std::string_view kind;
    std::string title;
    std::string question;
    Reply reply;
    /// The reply in words.
    std::string said;
    /// The belief behind it, or else the lesson's explanation of it; empty if neither is known.
    std::string misconception;
};

/// One student's work, as the simulation judges it.
struct Grades {
    struct Item {
        /// A challenge is Answered once it has been tried, and Right once solved.
        Standing standing = Standing::NotStarted;
        /// Of all its questions and goals, answered or not. A challenge counts as one.
        Tally score;
        std::int64_t attempts = 0;
        std::int64_t hints = 0;
        bool isAtPar = false;
    };

    std::vector<Item> items;
    /// Of all that is set on each skill.
    std::array<Tally, skillNames.size()> skills;
    std::vector<Slip> slips;
};

/// Judges hand-ins of one assignment. It refers to its arguments, and remembers solutions that it has seen.
class Marker {
public:
    Marker(const ClassAssignment& assignment, const Exercises& exercises);

    /// `student` is as ClassAssignment::seedFor wants it. The marker and the work must outlive the task.
    Task<Grades> mark(std::string student, const std::vector<Work>& work);

private:
    void markLesson(std::size_t item, std::int64_t seed, const Work& work, Grades& grades) const;

    const ClassAssignment& m_assignment;
    const Exercises& m_exercises;
    /// By item.
    std::vector<std::vector<std::pair<Attempt, Verdict>>> m_judged;
};

/// One mistake, and who made it.
struct CommonSlip {
    /// The first of them.
    Slip example;
    /// Places in the list of grades, each once.
    std::vector<std::size_t> students;
};

/// The commonest first. Practice differs by student, so there it goes by the misconception and not by the number.
std::vector<CommonSlip> commonSlips(const std::vector<Grades>& everyones);

} // namespace offsetlab
