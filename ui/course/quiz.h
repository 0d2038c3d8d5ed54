#pragma once

#include "core/base/task.h"
#include "core/practice/practice.h"
#include "ui/session/scenario_file.h"

class QIODevice;

namespace offsetlab {

/// Generated questions, to be answered away from the program. The same values always give the same ones.
struct Quiz {
    static constexpr std::int64_t mostQuestions = 500;
    enum class Form : std::uint8_t { Moodle, Sheet, Key };

    std::int64_t count = 10;
    std::int64_t seed = 1;
    /// None for all of them.
    std::optional<Skill> skill;

    ScenarioFile file() const;
};

Task<bool> writeQuiz(Quiz quiz, Quiz::Form form, QIODevice& out);

} // namespace offsetlab
