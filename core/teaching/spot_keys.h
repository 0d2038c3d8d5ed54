#pragma once

#include "core/files/table_reader.h"
#include "core/scenario/roster.h"
#include "core/teaching/lesson.h"

namespace offsetlab {

/// Reads `key` of a step. What is pointed at is shown too.
std::vector<Spot> readSpots(const toml::table& step, std::string_view key, const Roster& roster,
                            WindowParts& windowParts);
/// As an inline table that reads back as the same.
std::string asInFile(const Spot& spot);

} // namespace offsetlab
