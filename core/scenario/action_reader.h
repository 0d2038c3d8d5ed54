#pragma once

#include "core/model/scenario.h"
#include "core/scenario/table_reader.h"

namespace offsetlab {

/// Reads every [[action]] of a scenario whose topics, producers and groups are known.
std::vector<TimedAction> readActions(std::vector<TableReader>& tables, const Scenario& scenario,
                                     std::vector<Diagnostic>& warnings);

bool addsTopic(TableReader& action);

} // namespace offsetlab
