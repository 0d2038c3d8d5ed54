#pragma once

#include "core/tools/table.h"
#include "core/tools/tool.h"

// What kafka-consumer-groups --describe prints.
namespace offsetlab::tools {

/// Partition by partition.
Table offsetsTable(const World& world, GroupId group);
/// The same without rows.
Table offsetsTable();

enum class Aspect : std::uint8_t { Offsets, Members, State };

/// With the warning above it. Nothing, for a group that Kafka does not know.
std::string describe(const World& world, GroupId group, Aspect aspect = Aspect::Offsets, bool isVerbose = false);

} // namespace offsetlab::tools
