#pragma once

#include "core/files/table_reader.h"
#include "core/teaching/lesson.h"

namespace offsetlab {

/// Reads [lesson] and every [[step]]; none if the document has neither. Faults are thrown as a ScenarioError.
std::optional<Lesson> readLesson(const toml::table& document, const Scenario& scenario,
                                 std::vector<Diagnostic>& unsupported);

} // namespace offsetlab
