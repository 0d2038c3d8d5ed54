#pragma once

#include "core/files/table_reader.h"
#include "core/scenario/roster.h"

// Reads the keys that name something declared elsewhere in the scenario.
namespace offsetlab {

/// The key by which a file names something of this kind, and the name of its table.
std::string_view keyOf(Scope scope);

/// `topic` may be left out where the roster implies one.
std::string readName(TableReader& reader, const Roster& roster, Scope scope);
std::optional<PartitionId> readPartition(TableReader& reader, const Roster& roster, const std::string& topic);

} // namespace offsetlab
