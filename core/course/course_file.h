#pragma once

#include "core/course/assignment.h"
#include "core/files/scenario_reader.h"
#include "core/teaching/challenge.h"
#include "core/teaching/script.h"

namespace offsetlab {

/// A scenario, and the lesson or the challenge that goes with it, if one does. An assignment has an empty scenario.
struct CourseFile : LoadedScenario {
    std::optional<Script> script;
    std::optional<Challenge> challenge;
    std::optional<ClassAssignment> assignment;
};

/// Reads one from TOML text, or gives its first fault. `title` is for a file that has none.
tl::expected<CourseFile, Diagnostic> readCourseFile(std::string_view text, const std::string& title = {},
                                                    std::int64_t mostWork = Script::anyWork);

} // namespace offsetlab
