// Groups under the consumer protocol (KIP-848).
#include "core/gateway/apis.h"
#include "core/scenario/topic_pattern.h"
#include "core/settings/kafka_spelling.h"

#include <fmt/format.h>

namespace offsetlab::gateway {

namespace {

constexpr std::size_t mostTopicsSubscribed = 1024;

/// What has not changed since the last one is left out.
struct Beat {
    Beat(const Desk& desk, FieldReader& in)
        : group(in.text())
    {
        credentials.member = readName(in);
        credentials.generation = in.int32();
        credentials.instanceId = readOptionalName(in);
        in.optionalText();
        rebalanceTimeout = Millis{in.int32()};
        topics = in.optionalValues([&in] { return readName(in); });
        objectUnless(!topics || topics->size() <= mostTopicsSubscribed, Complaint::Reason::AsksTooMuch);
        pattern = in.from(1) ? in.optionalText() : std::nullopt;
        assignor = in.optionalText();
        if (const auto listed = in.optionalStructs([&in] { return std::pair{in.uuid(), in.int32s()}; })) {
            owned.emplace();
            forEachItem(*listed, [&](Uuid id, std::int32_t index) {
                if (const std::optional<TopicId> topic = desk.topicWith(id)) {
                    owned->push_back({*topic, PartitionId{index}});
                }
            });
        }
    }

    bool joins() const { return credentials.generation == ConsumerHeartbeatRequest::joinEpoch; }

    Verdict update(MemberNotes& notes) const
    {
        const auto* named = std::ranges::find(remoteAssignorNames, assignor.value_or(""));
        if (assignor && named == remoteAssignorNames.end()) {
            return {Error::UnsupportedAssignor, "The assignors are uniform and range."};
        }
        if (pattern && !pattern->empty() && !isTopicPattern(*pattern)) {
            return {Error::InvalidRequest, "Offset Lab cannot read that regular expression."};
        }
        notes.assignor = assignor ? idAt<RemoteAssignor>(indexOf(named - remoteAssignorNames.begin())) : notes.assignor;
        notes.rebalanceTimeout = rebalanceTimeout > Millis{0} ? rebalanceTimeout : notes.rebalanceTimeout;
        notes.topics = topics.value_or(notes.topics);
        if (pattern && std::exchange(notes.pattern, *pattern) != *pattern) {
            notes.matches.clear();
        }
        // A client that says everything again may have missed a reply.
        if (topics && owned) {
            notes.told.reset();
        }
        const bool isValid =
            notes.rebalanceTimeout > Millis{0} && credentials.generation >= ConsumerHeartbeatRequest::pauseEpoch;
        return {isValid ? Error::None : Error::InvalidRequest};
    }

    std::string group;
    GroupCredentials credentials;
    Millis rebalanceTimeout{};
    std::optional<std::vector<std::string>> topics;
    std::optional<std::string> pattern;
    std::optional<std::string> assignor;
    std::optional<std::vector<TopicPartition>> owned;
};

std::vector<TopicId> subscriptionOf(const Desk& desk, MemberNotes& notes)
{
    const std::vector<Topic>& all = desk.cluster().topics();
    std::vector<std::string> names = notes.topics;
    for (std::size_t index = 0; !notes.pattern.empty() && index < all.size(); ++index) {
        if (index == notes.matches.size()) {
            notes.matches.push_back(matchesTopic(notes.pattern, all[index].name));
        }
        if (notes.matches[index]) {
            names.push_back(all[index].name);
        }
    }
    return desk.topicsNamed(names);
}

struct BeatOutcome {
    Verdict verdict;
    std::int32_t epoch = 0;
    std::optional<std::vector<TopicPartition>> assignment;
};

BeatOutcome deliver(Desk& desk, Peer& peer, Beat& beat)
{
    GroupCredentials& credentials = beat.credentials;
    if (beat.joins() && credentials.member.empty()) {
        credentials.member = desk.issueMemberId(peer.clientId);
    }
    const MemberNotes* known = desk.notesOf(credentials.member);
    if (!beat.joins() && known == nullptr) {
        return {{Error::UnknownMemberId}};
    }
    MemberNotes notes = beat.joins() ? MemberNotes() : *known;
    if (Verdict verdict = beat.update(notes); verdict.error != Error::None) {
        return {std::move(verdict)};
    }
    const std::vector<TopicId> topics = subscriptionOf(desk, notes);
    const auto group = beat.joins() ? desk.ensureGroup(peer, beat.group, topics) : desk.groupAt(peer, beat.group);
    if (!group) {
        return {{group.error() == Error::GroupIdNotFound && !beat.joins() ? Error::UnknownMemberId : group.error()}};
    }
    notes.group = credentials.group = *group;
    // Until it says otherwise, it still has all that it was given.
    const GroupMember* member = beat.joins() ? nullptr : desk.cluster().coordinator(*group).member(credentials.member);
    auto owned = beat.owned.value_or(member != nullptr ? member->assignment : std::vector<TopicPartition>());
    const auto response = desk.ask<ConsumerHeartbeatResponse>(ConsumerHeartbeatRequest{
        credentials, peer.clientId, topics, notes.rebalanceTimeout, notes.assignor, std::move(owned)});
    if (const Error error = response ? errorFor(response->error) : response.error(); error != Error::None) {
        return {{error}};
    }
    if (credentials.generation < ConsumerHeartbeatRequest::joinEpoch) {
        return {.epoch = credentials.generation};
    }
    const bool isNews = std::exchange(notes.told, response->assignment) != response->assignment;
    desk.keepNotes(credentials.member, std::move(notes));
    peer.member = {*group, credentials.member};
    return {{}, response->epoch, isNews ? std::optional(response->assignment) : std::nullopt};
}

void writeAssignment(FieldWriter& out, const Desk& desk, const std::vector<TopicPartition>& partitions, bool withNames)
{
    out.structs(desk.byTopic(partitions), [&](const auto& topic) {
        out.uuid(desk.uuidOf(topic.first));
        if (withNames) {
            out.text(desk.cluster().topic(topic.first).name);
        }
        out.int32s(topic.second);
    });
    out.noTags();
}

void describeMember(FieldWriter& out, const Desk& desk, GroupId group, const GroupMember& member)
{
    out.text(member.id);
    out.optionalText(member.instanceId);
    out.nullText();
    out.int32(member.away ? ConsumerHeartbeatRequest::pauseEpoch : member.epoch);
    out.text(clientIdOf(desk.world(), group, member));
    out.text(clientHost);
    out.values(member.topics, [&](TopicId topic) { out.text(desk.cluster().topic(topic).name); });
    out.nullText();
    writeAssignment(out, desk, member.assignment, true);
    writeAssignment(out, desk, member.target, true);
    if (out.from(1)) {
        out.int8(member.protocol);
    }
}

void describeConsumerGroup(FieldWriter& out, Desk& desk, Peer& peer, const std::string& name)
{
    const auto group = desk.groupAt(peer, name);
    const GroupCoordinator* found = group ? &desk.cluster().coordinator(*group) : nullptr;
    found = found != nullptr && found->protocol() == GroupProtocol::Consumer ? found : nullptr;
    const Error error = group ? Error::GroupIdNotFound : group.error();
    out.verdict(found != nullptr ? Verdict() : Verdict{error, fmt::format("Group {} not found.", name)});
    out.text(name);
    out.text(found != nullptr ? nameOf(found->state()) : "");
    out.int32(found != nullptr ? found->generation() : 0);
    out.int32(found != nullptr ? found->targetEpoch() : 0);
    out.text(found != nullptr ? remoteAssignorNames.at(indexOf(found->remoteAssignor())) : "");
    out.structs(found != nullptr ? std::span(found->members()) : std::span<const GroupMember>(),
                [&](const GroupMember& member) { describeMember(out, desk, *group, member); });
    out.noOperations();
}

} // namespace

Answer consumerGroupHeartbeat(Desk& desk, Peer& peer, FieldReader& in)
{
    Beat beat(desk, in);
    const BeatOutcome outcome = deliver(desk, peer, beat);
    return atOnce([&desk, outcome, member = beat.credentials.member](FieldWriter& out) {
        out.throttle();
        out.verdict(outcome.verdict);
        outcome.verdict.error == Error::None ? out.text(member) : out.nullText();
        out.int32(outcome.epoch);
        out.int32(desk.cluster().settings().consumerHeartbeatInterval.count());
        out.int8(outcome.assignment ? 1 : -1);
        if (outcome.assignment) {
            writeAssignment(out, desk, *outcome.assignment, false);
        }
    });
}

Answer consumerGroupDescribe(Desk& desk, Peer& peer, FieldReader& in)
{
    return atOnce([&desk, &peer, names = in.texts()](FieldWriter& out) {
        out.throttle();
        out.structs(names, [&](const std::string& name) { describeConsumerGroup(out, desk, peer, name); });
    });
}

} // namespace offsetlab::gateway
