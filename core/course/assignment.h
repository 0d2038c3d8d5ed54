#pragma once

#include "core/teaching/skill.h"

#include <string>
#include <vector>

namespace offsetlab {

/// The newest version of assignments and hand-ins that this build reads.
inline constexpr std::int64_t classworkFormat = 1;

/// What a teacher sets. It needs no other file.
struct ClassAssignment {
    static constexpr std::size_t mostItems = 60;
    static constexpr std::int64_t mostQuestions = 100;

    /// One of the three.
    struct Item {
        /// Of a built-in lesson or challenge.
        std::string name;
        /// The whole file of a teacher's own.
        std::string text;
        /// Of practice, on these skills.
        std::int64_t questions = 0;
        std::vector<Skill> skills;

        bool operator==(const Item&) const = default;
    };

    std::string title;
    /// With a student's name, it decides their numbers.
    std::int64_t seed = 1;
    std::vector<Item> items;

    /// `student` must be spelt the same way each time.
    std::int64_t seedFor(std::string_view student, std::size_t item) const;
    /// As a lesson file, for an item of practice. Every student gets the same kinds of question.
    std::string practiceText(std::size_t item, const std::string& heading) const;
    /// As its file has it.
    std::string text() const;

    bool operator==(const ClassAssignment&) const = default;
};

} // namespace offsetlab
