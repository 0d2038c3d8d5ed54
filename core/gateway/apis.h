#pragma once

#include "core/gateway/desk.h"

#include <functional>

namespace offsetlab::gateway {

/// Writes the reply; or returns false, and is asked again later. It is empty where there is to be no reply.
using Answer = std::function<bool(FieldWriter&)>;
/// Reads all of a request before it acts on any of it. The desk and the peer outlast the answer.
using Handler = Answer(Desk&, Peer&, FieldReader&);

/// For a reply that never waits.
template <typename Write>
Answer atOnce(Write write)
{
    return [write = std::move(write)](FieldWriter& out) {
        write(out);
        return true;
    };
}

struct Api {
    static constexpr int versionsKey = 18;

    int key = 0;
    int oldest = 0;
    int newest = 0;
    int firstFlexible = 0;
    Handler* handle = nullptr;
};

/// All that is advertised.
std::span<const Api> apis();
void writeApiVersions(FieldWriter& out, Error error);

// cluster_apis.cpp
Handler describeCluster, findCoordinator, initProducerId;
// record_apis.cpp
Handler produce, fetch, listOffsets, offsetForLeaderEpoch;
// classic_group_apis.cpp
Handler joinGroup, syncGroup, heartbeat, leaveGroup, describeGroups;
// consumer_group_apis.cpp
Handler consumerGroupHeartbeat, consumerGroupDescribe;
// offset_apis.cpp
Handler offsetCommit, offsetFetch, offsetDelete, listGroups, deleteGroups;
// topic_apis.cpp
Handler createTopics, deleteTopics, createPartitions, deleteRecords;
// config_apis.cpp
Handler describeConfigs, alterConfigs;

/// The id of a member or an instance, which the run keeps as text.
std::optional<std::string> readOptionalName(FieldReader& in);
inline std::string readName(FieldReader& in)
{
    return readOptionalName(in).value_or("");
}

/// For an action on a topic or a group.
Verdict verdictOn(const std::optional<Refusal>& refusal);
/// As the client gave it, where the coordinator has the name that the scene knows it by.
const std::string& clientIdOf(const World& world, GroupId group, const GroupMember& member);

/// Clients can connect from nowhere else.
inline constexpr std::string_view loopback = "127.0.0.1";
inline constexpr std::string_view clientHost = "/127.0.0.1";

} // namespace offsetlab::gateway
