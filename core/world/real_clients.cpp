#include "core/world/real_clients.h"

#include "core/world/ownership.h"
#include "core/world/real_members.h"

#include <algorithm>

namespace offsetlab {

namespace {

bool hasTopic(const World& world, TopicId topic)
{
    return indexOf(topic) < world.broker().topics().size() && !world.broker().topic(topic).removed;
}

bool hasPartition(const World& world, TopicPartition partition)
{
    return hasTopic(world, partition.topic) && number(partition.partition) >= 0 && world.broker().has(partition);
}

template <typename Item, typename Exists>
void keepSorted(std::vector<Item>& items, const World& world, const Exists& exists)
{
    std::erase_if(items, [&](Item each) { return !exists(world, each); });
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

class CallHandler {
public:
    explicit CallHandler(WorldEditor& editor)
        : m_editor(editor)
        , m_world(editor.world())
    {
    }

    CallReply operator()(const call::Produce& call) const
    {
        const ProduceBatchRequest& request = call.request;
        if (!hasPartition(m_world, request.partition)) {
            return {ErrorCode::UnknownTopicOrPartition};
        }
        const ProduceBatchResponse response = ask(request);
        if (response.error == ErrorCode::None && !response.isDuplicate) {
            if (request.acks == Acks::None
                || (request.acks == Acks::All && ask(ReplicationRequest{response.write}) == WriteFate::Waiting)) {
                m_editor.ledger().sends().noteUnanswered(request.partition, response.offsets);
            }
            m_editor.raise(event::RealProduced{call.clientId, request.partition, response.offsets, call.isFirst});
        }
        return {response};
    }

    CallReply operator()(const call::Fetch& call) const
    {
        const auto [partition, from, maxBytes, isolation] = call.request;
        if (!hasPartition(m_world, partition)) {
            return {ErrorCode::UnknownTopicOrPartition};
        }
        FetchResponse response = ask(call.request);
        event::RealFetched fetched{
            fetcherOf(m_world, call.clientId, partition), call.clientId, partition, {from, from}};
        if (response.error == ErrorCode::OffsetOutOfRange) {
            fetched.missed = m_world.broker().log(partition).offsets();
        } else if (response.error == ErrorCode::None && fetched.consumer) {
            Consumer& reader = m_editor.consumer(*fetched.consumer);
            const auto [place, isFirst] = reader.real->fetched.try_emplace(partition, from);
            fetched.offsets.end = response.next;
            fetched.isNewPlace = std::exchange(place->second, response.next) != from || isFirst;
            fetched.committed = coordinator(reader.identity.group).committed(partition);
        }
        if (fetched.missed || !fetched.offsets.empty()) {
            m_editor.raise(std::move(fetched));
        }
        return {std::move(response)};
    }

    CallReply operator()(JoinGroupRequest request) const
    {
        if (isOpenTo(request.group) && request.member.empty()
            && coordinator(request.group).member(request.chosenId) != nullptr) {
            request.member = request.chosenId;
        }
        if (!mayClaim({request.group, request.member}, GroupProtocol::Classic)) {
            return {ErrorCode::UnknownMemberId};
        }
        keepSorted(request.topics, m_world, hasTopic);
        keepSorted(request.owned, m_world, hasPartition);
        request.remembered = request.owned;
        const Seating seating(m_editor, {request.group, request.member, noGeneration, request.instanceId},
                              request.clientId, request.topics);
        request.clientId = seating.name();
        const auto joined = ask(request);
        if (!joined) {
            return {joined.error()};
        }
        seating.seat(*joined);
        return {*joined};
    }

    CallReply operator()(SyncGroupRequest request) const
    {
        if (!mayClaim(request.credentials, GroupProtocol::Classic)) {
            return {ErrorCode::UnknownMemberId};
        }
        const Group& group = m_world.group(request.credentials.group);
        for (auto& [member, partitions] : request.assignment) {
            keepSorted(partitions, m_world, [&group](const World& world, TopicPartition each) {
                return hasPartition(world, each) && group.follows(each.topic);
            });
        }
        hearFrom(request.credentials);
        Connection& broker = m_editor.asClient().broker;
        const CorrelationId id = broker.post(std::move(request));
        std::optional<SyncGroupResponse> response = broker.take<SyncGroupRequest>(id);
        // The gateway asks again once the group has moved on.
        if (!response) {
            broker.withdraw(id);
        }
        return {std::move(response)};
    }

    CallReply operator()(const HeartbeatRequest& request) const
    {
        if (!mayClaim(request.credentials, GroupProtocol::Classic)) {
            return {ErrorCode::UnknownMemberId};
        }
        hearFrom(request.credentials);
        return {ask(request)};
    }

    // A tool can remove any member.
    CallReply operator()(const LeaveGroupRequest& request) const
    {
        const GroupCredentials& credentials = request.credentials;
        if (!isOpenTo(credentials.group) || coordinator(credentials.group).member(credentials.member) == nullptr) {
            return {ErrorCode::UnknownMemberId};
        }
        seeOff(credentials);
        return {ask(request)};
    }

    CallReply operator()(ConsumerHeartbeatRequest request) const
    {
        const GroupCredentials& credentials = request.credentials;
        if (!mayClaim(credentials, GroupProtocol::Consumer)) {
            return {ErrorCode::UnknownMemberId};
        }
        keepSorted(request.topics, m_world, hasTopic);
        keepSorted(request.owned, m_world, hasPartition);
        if (credentials.generation < ConsumerHeartbeatRequest::joinEpoch) {
            seeOff(credentials);
            return {ask(request)};
        }
        const Seating seating(m_editor, credentials, request.clientId, request.topics);
        request.clientId = seating.name();
        // One that begins again has given up all that it had.
        if (credentials.generation == ConsumerHeartbeatRequest::joinEpoch) {
            ask(LeaveGroupRequest{credentials});
        }
        ConsumerHeartbeatResponse response = ask(request);
        if (response.error == ErrorCode::None) {
            seating.seat(response.member);
        }
        return {std::move(response)};
    }

    CallReply operator()(const OffsetCommitRequest& request) const
    {
        const GroupCredentials& credentials = request.credentials;
        if (!mayClaim(credentials, std::nullopt)) {
            return {ErrorCode::UnknownMemberId};
        }
        std::vector<TopicId> topics;
        for (const PartitionOffset& each : request.offsets) {
            if (!hasPartition(m_world, each.partition)) {
                return {ErrorCode::UnknownTopicOrPartition};
            }
            topics.push_back(each.partition.topic);
        }
        keepSorted(topics, m_world, hasTopic);
        m_editor.requireRoomToFollow(credentials.group, topics);
        OffsetCommitResponse response = ask(request);
        if (response.error == ErrorCode::None) {
            for (const TopicId topic : topics) {
                m_editor.follow(m_editor.groups()[indexOf(credentials.group)], topic);
            }
            announce(request, response);
        }
        return {std::move(response)};
    }

    CallReply operator()(const MetadataRequest& request) const
    {
        return {hasTopic(m_world, request.topic) && ask(request) ? ErrorCode::None
                                                                 : ErrorCode::UnknownTopicOrPartition};
    }

    CallReply operator()(const call::HangUp& call) const
    {
        const GroupMember* member = isOpenTo(call.group) ? coordinator(call.group).member(call.member) : nullptr;
        if (const Consumer* consumer = member != nullptr ? connectedAs(m_world, call.group, *member) : nullptr) {
            m_editor.consumer(consumer->identity.id).real->isConnected = false;
            const std::optional<Millis> end = sessionEnd(m_world, *consumer);
            m_editor.raise(
                event::RealHungUp{consumer->identity.id, end ? std::optional(*end - m_world.now()) : std::nullopt});
        }
        return {};
    }

    CallReply operator()(const Complaint& complaint) const
    {
        m_editor.raise(event::TurnedAway{complaint});
        return {};
    }

private:
    template <typename Request>
    Request::Reply ask(const Request& request) const
    {
        return m_editor.asClient().broker.ask(request);
    }

    const GroupCoordinator& coordinator(GroupId group) const { return m_world.broker().coordinator(group); }

    bool isOpenTo(GroupId group) const
    {
        return indexOf(group) < m_world.groups().size() && !m_world.group(group).removed
               && !m_world.group(group).settings.isShare && coordinator(group).isAvailable();
    }

    /// Nobody may speak as a simulated member, or as one of the other protocol.
    bool mayClaim(const GroupCredentials& credentials, std::optional<GroupProtocol> protocol) const
    {
        if (!isOpenTo(credentials.group)) {
            return false;
        }
        const GroupMember* member = coordinator(credentials.group).member(credentials.member);
        return member == nullptr
               || (realAs(m_world, credentials.group, member->id) != nullptr
                   && member->protocol == protocol.value_or(member->protocol));
    }

    void hearFrom(const GroupCredentials& credentials) const
    {
        if (const Consumer* consumer = realAs(m_world, credentials.group, credentials.member)) {
            m_editor.consumer(consumer->identity.id).real->isConnected = true;
        }
    }

    void seeOff(const GroupCredentials& credentials) const
    {
        const Consumer* consumer = realAs(m_world, credentials.group, credentials.member);
        if (consumer != nullptr && !consumer->real->hasLeft) {
            RealClient& client = *m_editor.consumer(consumer->identity.id).real;
            client.hasLeft = true;
            client.isConnected = false;
            m_editor.raise(event::RealLeft{consumer->identity.id});
        }
    }

    void announce(const OffsetCommitRequest& request, const OffsetCommitResponse& response) const
    {
        const GroupId group = request.credentials.group;
        const Consumer* consumer = realAs(m_world, group, request.credentials.member);
        event::RealCommitted committed{group,
                                       consumer != nullptr ? std::optional(consumer->identity.id) : std::nullopt};
        event::BookmarkMoved reset{group};
        for (std::size_t index = 0; index < request.offsets.size(); ++index) {
            if (const auto [partition, offset] = request.offsets[index]; response.replaced[index] != offset) {
                committed.moves.push_back({partition, response.replaced[index], offset});
                reset.moves.push_back({partition, response.replaced[index], offset, offset});
            }
        }
        // What a tool makes simulated consumers repeat or skip is deliberate.
        const bool isSimulated = m_world.group(group).consumersEver > 0;
        const bool isReset = consumer == nullptr && !reset.moves.empty() && isSimulated;
        m_editor.groups()[indexOf(group)].hasHadRealClients |= !isSimulated;
        m_editor.raise(isReset ? EventBody(std::move(reset)) : std::move(committed));
    }

    WorldEditor& m_editor;
    const World& m_world;
};

} // namespace

CallReply answer(WorldEditor& editor, const Call& call)
{
    try {
        return std::visit(CallHandler(editor), call.kind());
    } catch (const RefusedAction&) {
        return {ErrorCode::GroupMaxSizeReached};
    }
}

} // namespace offsetlab
