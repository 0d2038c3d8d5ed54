#pragma once

#include "core/scenario/references.h"

// Reads the keys that declare a topic, producer or group, in its own table or in an action that adds it.
namespace offsetlab {

TopicSpec readTopicSpec(TableReader& reader);
ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster);
/// Without `topics`, the spec has none.
GroupSpec readGroupSpec(TableReader& reader, const Roster& roster);

/// The consumer settings that a table has, with enable.auto.commit read as a commit mode.
std::vector<SettingChange> consumerChanges(TableReader& reader, const Roster& roster);

} // namespace offsetlab
