#pragma once

#include "core/files/references.h"

// Reads the keys that declare a topic, producer or group, in its own table or in an action that adds it.
namespace offsetlab {

TopicSpec readTopicSpec(TableReader& reader, const TopicSettings& defaults);
ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster);
/// Without `topics`, the spec has none.
GroupSpec readGroupSpec(TableReader& reader, const Roster& roster);

/// `topics` or `pattern`, or neither.
Interest readInterest(TableReader& reader, const Roster& roster);

/// The producer settings that a table has, with partitioner.class read as those that it stands for.
std::vector<SettingChange> producerChanges(TableReader& reader);

/// The consumer settings that a table has, with enable.auto.commit read as a commit mode.
std::vector<SettingChange> consumerChanges(TableReader& reader, const Roster& roster);

} // namespace offsetlab
