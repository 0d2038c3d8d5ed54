// Committed offsets, and the groups that have them.
#include "core/files/quantities.h"
#include "core/gateway/apis.h"

namespace offsetlab::gateway {

namespace {

/// Kafka's offset.metadata.max.bytes.
constexpr std::size_t longestMetadata = 4096;

struct Commit {
    std::int32_t index = 0;
    Offset offset{};
    std::int32_t epoch = -1;
    std::string metadata;
    Error error = Error::None;
};

/// Leaves out those that Kafka refuses one by one.
OffsetCommitRequest gather(const Desk& desk, ByTopic<Commit>& topics)
{
    OffsetCommitRequest request;
    forEachItem(topics, [&](const std::string& topic, Commit& commit) {
        const std::optional<TopicPartition> partition = desk.partitionNamed(topic, commit.index);
        if (!partition) {
            commit.error = Error::UnknownTopicOrPartition;
        } else if (commit.metadata.size() > longestMetadata) {
            commit.error = Error::OffsetMetadataTooLarge;
        } else if (commit.offset < Offset{0} || commit.offset > Offset{largestOffset}) {
            commit.error = Error::OffsetOutOfRange;
        } else {
            request.offsets.push_back({*partition, commit.offset});
            request.epochs.push_back(commit.epoch < 0 ? std::nullopt : std::optional(LeaderEpoch{commit.epoch}));
        }
    });
    return request;
}

tl::expected<OffsetCommitResponse, Error> store(Desk& desk, Peer& peer, const std::string& name,
                                                const GroupCredentials& credentials, ByTopic<Commit>& topics)
{
    OffsetCommitRequest request = gather(desk, topics);
    if (request.offsets.empty()) {
        return {};
    }
    const auto group = credentials.generation == noGeneration
                           ? desk.ensureGroup(peer, name, {request.offsets.front().partition.topic})
                           : desk.groupAt(peer, name);
    if (!group) {
        const bool wasAMember = group.error() == Error::GroupIdNotFound && credentials.generation != noGeneration;
        return tl::make_unexpected(wasAMember ? Error::UnknownMemberId : group.error());
    }
    request.credentials = credentials;
    request.credentials.group = *group;
    auto response = desk.ask<OffsetCommitResponse>(request);
    if (!response || response->error != ErrorCode::None) {
        return tl::make_unexpected(response ? errorFor(response->error) : response.error());
    }
    forEachItem(topics, [&](const std::string& topic, const Commit& commit) {
        if (const auto partition = desk.partitionNamed(topic, commit.index); partition && commit.error == Error::None) {
            desk.commitMetadata[{*group, *partition}] = {commit.offset, commit.metadata};
        }
    });
    return response;
}

using Listed = std::optional<ByTopic<std::int32_t>>;

ByTopic<std::int32_t> allCommitted(const Desk& desk, GroupId group)
{
    std::vector<TopicPartition> partitions = desk.world().partitionsOf(group);
    std::erase_if(partitions, [&](TopicPartition each) { return !desk.cluster().coordinator(group).committed(each); });
    ByTopic<std::int32_t> topics;
    for (const auto& [topic, ids] : desk.byTopic(partitions)) {
        std::ranges::transform(ids, std::back_inserter(topics.emplace_back(desk.cluster().topic(topic).name, 0).second),
                               number<PartitionId>);
    }
    return topics;
}

void writeCommitted(FieldWriter& out, const Desk& desk, const Peer& peer, const std::string& name, const Listed& listed)
{
    const auto group = desk.groupAt(peer, name);
    const Error error = group || group.error() == Error::GroupIdNotFound ? Error::None : group.error();
    const auto unlisted = group && !listed ? allCommitted(desk, *group) : ByTopic<std::int32_t>();
    writeByTopic(out, listed ? *listed : unlisted, [&](const std::string& topic, std::int32_t index) {
        const std::optional<TopicPartition> partition = desk.partitionNamed(topic, index);
        OffsetAndEpoch stored{Offset{-1}};
        std::string_view metadata;
        if (group && partition) {
            stored = desk.cluster().coordinator(*group).stored(*partition).value_or(stored);
            const auto note = desk.commitMetadata.find({*group, *partition});
            if (note != desk.commitMetadata.end() && note->second.first == stored.offset) {
                metadata = note->second.second;
            }
        }
        out.int32(index);
        out.int64(stored.offset);
        if (out.from(5)) {
            out.int32(stored.epoch.value_or(LeaderEpoch{-1}));
        }
        out.text(metadata);
        out.error(error);
    });
    if (out.from(2)) {
        out.error(error);
    }
}

std::string_view typeOf(const World& world, GroupId group)
{
    if (world.group(group).settings.isShare) {
        return "share";
    }
    return world.broker().coordinator(group).protocol() == GroupProtocol::Consumer ? "consumer" : "classic";
}

bool passes(const std::vector<std::string>& filter, std::string_view value)
{
    return filter.empty() || std::ranges::count(filter, folded(value), folded) > 0;
}

} // namespace

Answer offsetCommit(Desk& desk, Peer& peer, FieldReader& in)
{
    const std::string group = in.text();
    GroupCredentials credentials{.generation = in.int32()};
    credentials.member = readName(in);
    credentials.instanceId = in.from(7) ? readOptionalName(in) : std::nullopt;
    in.take(in.from(5) ? 0 : sizeof(std::int64_t));
    auto topics = readByTopic(
        in, [&in] { return Commit{in.int32(), Offset{in.int64()}, in.from(6) ? in.int32() : -1, in.text()}; });
    const auto response = store(desk, peer, group, credentials, topics);

    return [&desk, response, topics = std::move(topics), sentAt = desk.now()](FieldWriter& out) {
        Error error = response ? Error::None : response.error();
        if (response && response->pending) {
            const WriteFate fate = desk.cluster().fateOf(*response->pending);
            if (fate == WriteFate::Waiting && desk.now() < sentAt + response->patience) {
                return false;
            }
            const Error failure = fate == WriteFate::Waiting ? Error::CoordinatorNotAvailable : Error::NotCoordinator;
            error = fate == WriteFate::Replicated ? Error::None : failure;
        }
        out.throttle(3);
        writeByTopic(out, topics, [&](const std::string& /*topic*/, const Commit& commit) {
            out.int32(commit.index);
            out.error(commit.error == Error::None ? error : commit.error);
        });
        return true;
    };
}

Answer offsetFetch(Desk& desk, Peer& peer, FieldReader& in)
{
    const auto readGroup = [&in] {
        std::string name = in.text();
        if (in.from(9)) {
            in.optionalText();
            in.int32();
        }
        return std::pair(std::move(name), in.optionalStructs([&in] { return std::pair{in.text(), in.int32s()}; }));
    };
    return atOnce(
        [&desk, &peer, groups = in.from(8) ? in.structs(readGroup) : std::vector{readGroup()}](FieldWriter& out) {
            out.throttle(3);
            if (!out.from(8)) {
                writeCommitted(out, desk, peer, groups.front().first, groups.front().second);
                return;
            }
            out.structs(groups, [&](const auto& group) {
                out.text(group.first);
                writeCommitted(out, desk, peer, group.first, group.second);
            });
        });
}

Answer offsetDelete(Desk& desk, Peer& peer, FieldReader& in)
{
    const std::string name = in.text();
    auto topics = readByTopic(in, [&in] { return std::pair(in.int32(), Error::UnknownTopicOrPartition); });
    const auto group = desk.groupAt(peer, name);
    Error error = group ? Error::None : group.error();
    error = group && desk.cluster().coordinator(*group).state() == GroupState::Dead ? Error::GroupIdNotFound : error;
    forEachItem(topics, [&](const std::string& topic, auto& part) {
        if (error == Error::None && desk.partitionNamed(topic, part.first)) {
            part.second = verdictOn(desk.attempt(action::DeleteOffsets{name, topic, PartitionId{part.first}})).error;
        }
    });
    return atOnce([error, topics](FieldWriter& out) {
        out.error(error);
        out.throttle();
        writeByTopic(out, topics, [&out](const std::string& /*topic*/, const auto& part) {
            out.int32(part.first);
            out.error(part.second);
        });
    });
}

Answer listGroups(Desk& desk, Peer& peer, FieldReader& in)
{
    const std::vector<std::string> states = in.from(4) ? in.texts() : std::vector<std::string>();
    const std::vector<std::string> types = in.from(5) ? in.texts() : std::vector<std::string>();
    std::vector<GroupId> groups = desk.world().groupIds();
    std::erase_if(groups, [&](GroupId group) {
        const GroupState state = desk.cluster().coordinator(group).state();
        return state == GroupState::Dead || desk.cluster().coordinatorOf(group) != peer.broker
               || !passes(states, nameOf(state)) || !passes(types, typeOf(desk.world(), group));
    });
    return atOnce([&desk, groups](FieldWriter& out) {
        out.throttle(1);
        out.error(Error::None);
        out.structs(groups, [&](GroupId group) {
            const GroupCoordinator& coordinator = desk.cluster().coordinator(group);
            const std::string_view unlessShare = coordinator.protocol() ? "consumer" : "";
            out.text(desk.world().group(group).name);
            out.text(coordinator.share() != nullptr ? "share" : unlessShare);
            if (out.from(4)) {
                out.text(nameOf(coordinator.state()));
            }
            if (out.from(5)) {
                out.text(typeOf(desk.world(), group));
            }
        });
    });
}

Answer deleteGroups(Desk& desk, Peer& peer, FieldReader& in)
{
    std::vector<std::pair<std::string, Error>> results;
    for (const std::string& name : in.texts()) {
        const auto group = desk.groupAt(peer, name);
        results.emplace_back(name, group ? verdictOn(desk.attempt(action::DeleteGroup{name})).error : group.error());
    }
    return atOnce([results](FieldWriter& out) {
        out.throttle();
        out.structs(results, [&out](const auto& each) {
            out.text(each.first);
            out.error(each.second);
        });
    });
}

} // namespace offsetlab::gateway
