#pragma once

#include "core/protocol/group_state.h"
#include "core/protocol/record.h"
#include "core/scenario/specs.h"
#include "core/settings/limits.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace offsetlab {

class World;

// Who is in a world, and the plain facts about each. Above the core, World is only a name to pass to views like these.
// A reference lasts until the world changes.

Millis timeOf(const World& world);
std::optional<RunLimit> limitReached(const World& world);
SceneSize sizeOf(const World& world);
std::int64_t storedRecords(const World& world);

// These pass over what has been removed.
std::vector<TopicId> topicIds(const World& world);
std::vector<ProducerId> producerIds(const World& world);
std::vector<GroupId> groupIds(const World& world);
std::optional<TopicId> findTopic(const World& world, std::string_view name);
std::optional<ProducerId> findProducer(const World& world, std::string_view name);
std::optional<GroupId> findGroup(const World& world, std::string_view name);
std::optional<ConsumerId> findConsumer(const World& world, std::string_view name);

// Any id may be asked about, even one from a later moment or another scene.
bool exists(const World& world, const Subject& subject);
bool exists(const World& world, TopicId topic);
bool exists(const World& world, TopicPartition partition);
bool exists(const World& world, ProducerId producer);
bool exists(const World& world, GroupId group);
bool exists(const World& world, ConsumerId consumer);
/// Whether it exists, or has been removed.
bool hasExisted(const World& world, ConsumerId consumer);

// What has been removed keeps its name and settings, so that old events can still be told.
const std::string& nameOf(const World& world, TopicId topic);
const std::string& nameOf(const World& world, ProducerId producer);
const std::string& nameOf(const World& world, GroupId group);
const std::string& nameOf(const World& world, ConsumerId consumer);
const BrokerSettings& brokerSettingsOf(const World& world);
const TopicSettings& settingsOf(const World& world, TopicId topic);
const ProducerSettings& settingsOf(const World& world, ProducerId producer);
/// What a new consumer of the group starts with.
const ConsumerSettings& settingsOf(const World& world, GroupId group);
const ConsumerSettings& settingsOf(const World& world, ConsumerId consumer);

/// Its place among the groups' names, so that one which is removed and added again is still the same.
std::size_t ordinalOf(const World& world, GroupId group);
TopicId topicOf(const World& world, ProducerId producer);
GroupId groupOf(const World& world, ConsumerId consumer);
const std::vector<ConsumerId>& consumersOf(const World& world, GroupId group);
const std::vector<TopicId>& topicsOf(const World& world, GroupId group);
/// Whether it has a track there: it subscribes to the topic, or once did.
bool follows(const World& world, GroupId group, TopicId topic);
/// Whether any of its consumers subscribes to it, running or not.
bool isWanted(const World& world, GroupId group, TopicId topic);
/// Of a group, what a new consumer starts with.
Interest interestOf(const World& world, const Subject& who);
/// Kafka has no such topic now, though the scene keeps its place.
bool isDeleted(const World& world, TopicId topic);
std::vector<TopicPartition> partitionsOf(const World& world, TopicId topic);
std::vector<TopicPartition> partitionsOf(const World& world, GroupId group);

bool isRunning(const World& world, ConsumerId consumer);
GroupState stateOf(const World& world, GroupId group);
/// From the log start to the log end.
OffsetRange offsetsOf(const World& world, TopicPartition partition);
/// None outside the log, and in a gap.
std::optional<Record> recordAt(const World& world, TopicPartition partition, Offset offset);
std::optional<Offset> committedOffset(const World& world, GroupId group, TopicPartition partition);
/// Whether a running consumer has this partition, and has paused it.
bool isPaused(const World& world, ConsumerId consumer, TopicPartition partition);

} // namespace offsetlab
