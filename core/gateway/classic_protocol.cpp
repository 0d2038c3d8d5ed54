#include "core/gateway/classic_protocol.h"

#include "core/settings/kafka_spelling.h"

namespace offsetlab::gateway {

namespace {

constexpr int versionWithOwned = 1;
constexpr int versionWithGeneration = 2;

std::vector<TopicPartition> readPartitions(const Desk& desk, FieldReader& in)
{
    std::vector<TopicPartition> partitions;
    const auto topics = in.structs([&in] { return std::pair{in.text(), in.int32s()}; });
    forEachItem(topics, [&](const std::string& topic, std::int32_t index) {
        if (const std::optional<TopicPartition> partition = desk.partitionNamed(topic, index)) {
            partitions.push_back(*partition);
        }
    });
    return partitions;
}

void writePartitions(const Desk& desk, FieldWriter& out, const std::vector<TopicPartition>& partitions)
{
    out.structs(desk.byTopic(partitions), [&](const auto& topic) {
        out.text(desk.cluster().topic(topic.first).name);
        out.int32s(topic.second);
    });
}

std::string subscriptionBytes(const Desk& desk, const GroupMember& member, Assignor assignor)
{
    FieldWriter out;
    out.int16(versionWithGeneration);
    out.values(member.topics, [&](TopicId topic) { out.text(desk.cluster().topic(topic).name); });
    FieldWriter userData;
    if (assignor == Assignor::Sticky) {
        writePartitions(desk, userData, member.remembered);
        userData.int32(member.ownedIn);
    }
    out.blob(userData.written());
    writePartitions(desk, out, member.owned);
    out.int32(member.ownedIn);
    return out.release();
}

} // namespace

Assignor assignorNamed(std::string_view name)
{
    const auto* found = std::ranges::find(protocolNames, name);
    return found == protocolNames.end() ? Assignor::RoundRobin : idAt<Assignor>(indexOf(found - protocolNames.begin()));
}

std::pair<std::string, std::string> protocolOf(const Desk& desk, const GroupMember& member, Assignor assignor)
{
    if (const MemberNotes* notes = desk.notesOf(member.id)) {
        for (const auto& protocol : notes->protocols) {
            if (assignorNamed(protocol.first) == assignor) {
                return protocol;
            }
        }
    }
    return {std::string(protocolNames.at(indexOf(assignor))), subscriptionBytes(desk, member, assignor)};
}

void readSubscription(const Desk& desk, std::string_view bytes, JoinGroupRequest& request)
{
    FieldReader in(bytes);
    const int version = in.int16();
    request.topics = desk.topicsNamed(in.texts());
    in.blob();
    // KafkaJS gives a version of its own, and ends here.
    if (version >= versionWithOwned && !in.rest().empty()) {
        request.owned = readPartitions(desk, in);
        request.ownedIn = version >= versionWithGeneration ? in.int32() : noGeneration;
    }
}

std::vector<TopicPartition> readAssignment(const Desk& desk, std::string_view bytes)
{
    if (bytes.empty()) {
        return {};
    }
    FieldReader in(bytes);
    in.int16();
    return readPartitions(desk, in);
}

std::string assignmentBytes(const Desk& desk, const std::vector<TopicPartition>& partitions)
{
    FieldWriter out;
    out.int16(0);
    writePartitions(desk, out, partitions);
    out.blob({});
    return out.release();
}

} // namespace offsetlab::gateway
