#pragma once

#include "core/scenario/references.h"

// Reads the keys that declare a topic, producer or group, in its own table or in an action that adds it.
namespace offsetlab {

TopicSpec readTopicSpec(TableReader& reader);
ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster);
/// Without `topics`, the spec has none.
GroupSpec readGroupSpec(TableReader& reader, const Roster& roster);

} // namespace offsetlab
