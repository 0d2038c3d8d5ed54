#pragma once

#include "core/lesson/challenge.h"
#include "core/lesson/script.h"
#include "core/scenario/scenario_reader.h"

namespace offsetlab {

/// A scenario, and the lesson or the challenge that goes with it, if one does.
struct CourseFile : LoadedScenario {
    std::optional<Script> script;
    std::optional<Challenge> challenge;
};

/// Reads one from TOML text, or gives its first fault. `title` is for a file that has none.
tl::expected<CourseFile, Diagnostic> readCourseFile(std::string_view text, const std::string& title = {});

} // namespace offsetlab
