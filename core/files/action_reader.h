#pragma once

#include "core/files/table_reader.h"
#include "core/scenario/roster.h"

namespace offsetlab {

/// Reads every [[action]] of a scenario whose topics, producers and groups are known.
std::vector<TimedAction> readActions(std::vector<TableReader>& tables, const Scenario& scenario,
                                     std::vector<Diagnostic>& unsupported);

/// Reads an action that has no time of its own.
Action readAction(TableReader& reader, const Roster& roster, std::vector<Diagnostic>& unsupported);

bool addsTopic(TableReader& action);

} // namespace offsetlab
