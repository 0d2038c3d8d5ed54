#pragma once

#include "core/course/hand_in.h"
#include "core/practice/practice.h"
#include "core/teaching/judge.h"

namespace offsetlab {

/// Of some questions, goals and challenges. What is left undone says nothing of what a student has understood.
struct Credit {
    int right = 0;
    int answered = 0;
    int set = 0;

    static Credit ofOne(bool isAnswered, bool isRight) { return {isRight ? 1 : 0, isAnswered ? 1 : 0, 1}; }
    Credit& operator+=(Credit other)
    {
        right += other.right;
        answered += other.answered;
        set += other.set;
        return *this;
    }
    bool operator==(const Credit&) const = default;
};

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
    // The reply and the right answer, in words.
    std::string said;
    std::string rightAnswer;
    /// The belief behind it, or else the lesson's explanation of it; empty if neither is known.
    std::string misconception;
};

/// One student's work, as the simulation judges it.
struct Grades {
    struct Item {
        /// A challenge is Answered once it has been tried, and Right once solved.
        Standing standing = Standing::NotStarted;
        /// A challenge counts as one.
        Credit score;
        std::int64_t attempts = 0;
        std::int64_t hints = 0;
        bool isAtPar = false;
    };

    std::vector<Item> items;
    /// Of all that is set on each skill.
    std::array<Credit, skillNames.size()> skills;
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
