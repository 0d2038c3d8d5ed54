#pragma once

#include "core/teaching/script.h"

#include <span>

namespace offsetlab {

class Drill;

/// A pattern that fresh questions are made from.
struct DrillKind {
    /// As a step's `practice` gives it.
    std::string_view name;
    std::string_view title;
    /// None for those that only end a first lesson.
    std::optional<Skill> skill;
    void (*build)(Drill&);
};

std::span<const DrillKind> drillKinds();
const DrillKind* findDrillKind(std::string_view name);
std::vector<const DrillKind*> drillKindsOf(Skill skill);
std::vector<Skill> allSkills();

/// `count` kinds that take these skills in turn, and each skill's kinds in turn. There must be a skill.
std::vector<const DrillKind*> spreadOver(const std::vector<Skill>& skills, std::size_t count, std::int64_t seed);
/// The text of a lesson file with one question of each of these.
std::string practiceFile(const std::string& title, const std::vector<const DrillKind*>& kinds, std::int64_t seed);

/// Makes each of its practice steps from the seed, with no two alike for as long as that can be helped. Fails on a name
/// that is no kind's and no skill's.
tl::expected<Lesson, Diagnostic> withPracticeMade(Lesson lesson, std::int64_t seed);
/// The same lesson, with other numbers in its practice steps.
Script withFreshPractice(Script script, std::int64_t seed);
/// As many questions as there are kinds, which may be more than a file can have.
Script quizOf(const std::vector<const DrillKind*>& kinds, std::int64_t seed);

} // namespace offsetlab
