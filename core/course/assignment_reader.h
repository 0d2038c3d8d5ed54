#pragma once

#include "core/course/assignment.h"
#include "core/files/table_reader.h"

namespace offsetlab {

/// Reads a table that has [[assignment]] in it. Faults are thrown as a ScenarioError.
ClassAssignment readAssignmentTables(const toml::table& document, const std::string& title);

} // namespace offsetlab
