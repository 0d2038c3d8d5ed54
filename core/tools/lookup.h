#pragma once

#include "core/tools/tool.h"

// What Kafka knows of a scene, which leaves out deleted topics and groups that it has never heard from.
namespace offsetlab::tools {

inline constexpr std::string_view unknownPartition = "This server does not host this topic-partition.";

std::optional<TopicId> liveTopic(const World& world, std::string_view name);
/// Sorted by name. The pattern is a regular expression, in which a comma stands for "or".
std::vector<TopicId> topicsMatching(const World& world, std::string pattern = ".*");
/// The log of __consumer_offsets has a view of its own, and is not among the topics here.
void refuseInternalTopic(std::string_view name);
/// A share group is not among them: it has a tool of its own.
std::optional<GroupId> knownGroup(const World& world, std::string_view name);
/// Sorted.
std::vector<std::string> knownGroupNames(const World& world);

/// A --topic argument: "orders", or "orders:0,2".
struct TopicArgument {
    std::string topic;
    std::vector<PartitionId> partitions;

    static TopicArgument read(const std::string& text);
};

/// Makes a topic with these settings, whether or not the scene once had one of that name.
std::vector<Action> creationOf(const World& world, const std::string& name, const TopicSettings& settings);
/// Gives a group that is new to the scene a place in it, with one consumer that is not running.
Action additionOf(const std::string& group, std::vector<std::string> topics);

} // namespace offsetlab::tools
