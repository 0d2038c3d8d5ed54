#include "core/gateway/apis.h"

#include "core/world/ownership.h"

#include <fmt/format.h>

namespace offsetlab::gateway {

namespace {

Answer apiVersions(Desk& /*desk*/, Peer& /*peer*/, FieldReader& /*in*/)
{
    return atOnce([](FieldWriter& out) { writeApiVersions(out, Error::None); });
}

} // namespace

std::span<const Api> apis()
{
    // Like Kafka, it advertises Produce from 0 and serves it from 3: librdkafka would otherwise stop compressing.
    static constexpr std::array all{
        Api{0, 0, 9, 9, produce},
        Api{1, 4, 12, 12, fetch},
        Api{2, 1, 6, 6, listOffsets},
        Api{3, 0, 12, 9, describeCluster},
        Api{8, 2, 9, 8, offsetCommit},
        Api{9, 1, 9, 6, offsetFetch},
        Api{10, 0, 4, 3, findCoordinator},
        Api{11, 0, 7, 6, joinGroup},
        Api{12, 0, 4, 4, heartbeat},
        Api{13, 0, 5, 4, leaveGroup},
        Api{14, 0, 5, 4, syncGroup},
        Api{15, 0, 5, 5, describeGroups},
        Api{16, 0, 5, 3, listGroups},
        Api{Api::versionsKey, 0, 4, 3, apiVersions},
        Api{19, 2, 7, 5, createTopics},
        Api{20, 1, 5, 4, deleteTopics},
        Api{21, 0, 2, 2, deleteRecords},
        Api{22, 0, 4, 2, initProducerId},
        Api{23, 2, 4, 4, offsetForLeaderEpoch},
        Api{32, 1, 4, 4, describeConfigs},
        Api{37, 0, 3, 2, createPartitions},
        Api{42, 0, 2, 2, deleteGroups},
        Api{44, 0, 1, 1, alterConfigs},
        Api{47, 0, 0, 1, offsetDelete},
        Api{68, 0, 1, 0, consumerGroupHeartbeat},
        Api{69, 0, 1, 0, consumerGroupDescribe},
    };
    return all;
}

void writeApiVersions(FieldWriter& out, Error error)
{
    out.error(error);
    out.structs(apis(), [&out](const Api& api) {
        out.int16(api.key);
        out.int16(api.oldest);
        out.int16(api.newest);
    });
    out.throttle(1);
}

std::optional<std::string> readOptionalName(FieldReader& in)
{
    // Room for the longest instance id, and the UUID that makes a member id of it.
    constexpr std::size_t longestName = 300;
    std::optional<std::string> name = in.optionalText();
    requireWellFormed(!name || (name->size() <= longestName && legible(*name) == *name));
    return name;
}

Verdict verdictOn(const std::optional<Refusal>& refusal)
{
    using enum Refusal::Reason;
    if (!refusal) {
        return {};
    }
    switch (refusal->reason) {
    case UnknownName:
    case NoSuchPartition:
    case TopicDeleted: return {Error::UnknownTopicOrPartition};
    case BeyondLogEnd: return {Error::OffsetOutOfRange};
    case PartitionUnavailable: return {Error::NotLeaderOrFollower};
    case NoCoordinator: return {Error::CoordinatorNotAvailable};
    case UnknownGroup: return {Error::GroupIdNotFound};
    case CannotDeleteGroup: return {Error::NonEmptyGroup};
    case StillSubscribed: return {Error::GroupSubscribedToTopic};
    case BadSetting:
        return {Error::InvalidConfig, fmt::format("Offset Lab cannot give {} that value.", refusal->subject)};
    case SceneFull:
        return {Error::PolicyViolation,
                fmt::format("A scene of Offset Lab can have {} {} at most.", refusal->detail, refusal->subject)};
    default: return {Error::PolicyViolation};
    }
}

const std::string& clientIdOf(const World& world, GroupId group, const GroupMember& member)
{
    const Consumer* consumer = realAs(world, group, member.id);
    return consumer != nullptr ? consumer->real->clientId : member.clientId;
}

} // namespace offsetlab::gateway
