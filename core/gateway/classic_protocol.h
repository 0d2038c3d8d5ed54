#pragma once

#include "core/gateway/desk.h"

// What the members of a classic group send each other through the coordinator. Kafka never looks inside, but here a
// real member and a simulated one must understand each other.
namespace offsetlab::gateway {

/// One that the simulator does not have counts as round-robin, as KafkaJS's is.
Assignor assignorNamed(std::string_view name);
/// What a member calls an assignor, and what it has for the leader under that.
std::pair<std::string, std::string> protocolOf(const Desk& desk, const GroupMember& member, Assignor assignor);
/// Fills in the topics, and what the member owns.
void readSubscription(const Desk& desk, std::string_view bytes, JoinGroupRequest& request);
std::vector<TopicPartition> readAssignment(const Desk& desk, std::string_view bytes);
std::string assignmentBytes(const Desk& desk, const std::vector<TopicPartition>& partitions);

} // namespace offsetlab::gateway
