// Groups under the classic protocol.
#include "core/gateway/apis.h"
#include "core/gateway/classic_protocol.h"

namespace offsetlab::gateway {

namespace {

using Protocols = decltype(MemberNotes::protocols);

constexpr std::string_view ofConsumers = "consumer";
constexpr std::size_t mostProtocols = 8;
constexpr std::size_t largestSubscription = 65'536;
/// Kafka's group.min.session.timeout.ms and group.max.session.timeout.ms.
constexpr Millis shortestSession = std::chrono::seconds{6};
constexpr Millis longestSession = std::chrono::minutes{30};

/// Two assignors that the simulator takes for one are still not the same.
bool sharesAProtocol(const Desk& desk, GroupId group, const MemberId& joiner, const Protocols& protocols)
{
    return std::ranges::any_of(protocols, [&](const auto& own) {
        return std::ranges::all_of(desk.cluster().coordinator(group).members(), [&](const GroupMember& other) {
            return other.id == joiner || other.protocol == GroupProtocol::Consumer
                   || protocolOf(desk, other, assignorNamed(own.first)).first == own.first;
        });
    });
}

struct Joining {
    std::string group;
    JoinGroupRequest request;
    std::string type;
    Protocols protocols;
    bool needsAnId = false;
};

/// Leaves the member's id in the request, whatever the outcome.
Error join(Desk& desk, Peer& peer, Joining& joining)
{
    JoinGroupRequest& request = joining.request;
    if (joining.type != ofConsumers || joining.protocols.empty()) {
        return Error::InconsistentGroupProtocol;
    }
    if (request.sessionTimeout < shortestSession || request.sessionTimeout > longestSession) {
        return Error::InvalidSessionTimeout;
    }
    for (const auto& [name, bytes] : joining.protocols) {
        objectUnless(joining.protocols.size() <= mostProtocols && bytes.size() <= largestSubscription,
                     Complaint::Reason::AsksTooMuch);
        request.assignors.push_back(assignorNamed(name));
    }
    readSubscription(desk, joining.protocols.front().second, request);
    const auto group = desk.ensureGroup(peer, joining.group, request.topics);
    if (!group) {
        return group.error() == Error::GroupIdNotFound ? Error::InconsistentGroupProtocol : group.error();
    }
    if (!sharesAProtocol(desk, *group, request.member, joining.protocols)) {
        return Error::InconsistentGroupProtocol;
    }
    if (request.member.empty()) {
        request.member = desk.issueMemberId(request.instanceId.value_or(peer.clientId));
        if (joining.needsAnId && !request.instanceId) {
            return Error::MemberIdRequired;
        }
    }
    request.group = *group;
    JoinGroupRequest call = request;
    if (desk.redeem(request.member)) {
        call.chosenId = std::exchange(call.member, {});
    }
    const auto joined = desk.ask<MemberId>(call);
    if (!joined) {
        return joined.error();
    }
    desk.keepNotes(*joined, {*group, std::move(joining.protocols)});
    peer.member = {*group, *joined};
    return Error::None;
}

void writeJoined(FieldWriter& out, const Desk& desk, const JoinGroupRequest& request, const JoinGroupResponse& response)
{
    const GroupCoordinator& coordinator = desk.cluster().coordinator(request.group);
    const bool isClassic = coordinator.protocol() == GroupProtocol::Classic;
    const Assignor assignor = isClassic ? response.assignor : request.assignors.front();
    out.int32(response.generation);
    if (out.from(7)) {
        out.text(ofConsumers);
    }
    out.text(protocolOf(desk, *coordinator.member(request.member), assignor).first);
    out.text(isClassic ? coordinator.members().front().id : "");
    out.text(request.member);
    out.structs(response.members, [&](const Subscription& each) {
        out.text(each.member);
        if (out.from(5)) {
            out.optionalText(each.instanceId);
        }
        out.blob(protocolOf(desk, *coordinator.member(each.member), assignor).second);
    });
}

void writeNotJoined(FieldWriter& out, const MemberId& member)
{
    out.int32(noGeneration);
    if (out.from(7)) {
        out.nullText();
    }
    out.text("");
    out.text("");
    out.text(member);
    out.emptyList();
}

/// What SyncGroup and Heartbeat begin with.
struct Claim {
    explicit Claim(FieldReader& in)
        : group(in.text())
    {
        credentials.generation = in.int32();
        credentials.member = readName(in);
        credentials.instanceId = in.from(3) ? readOptionalName(in) : std::nullopt;
    }

    Error check(const Desk& desk, Peer& peer)
    {
        const auto found = desk.groupAt(peer, group);
        if (!found) {
            return found.error() == Error::GroupIdNotFound ? Error::UnknownMemberId : found.error();
        }
        credentials.group = *found;
        peer.member = {*found, credentials.member};
        return Error::None;
    }

    std::string group;
    GroupCredentials credentials;
};

Error leave(Desk& desk, GroupCredentials credentials)
{
    const GroupCoordinator& coordinator = desk.cluster().coordinator(credentials.group);
    if (const GroupMember* place = coordinator.instance(credentials.instanceId)) {
        if (!credentials.member.empty() && credentials.member != place->id) {
            return Error::FencedInstanceId;
        }
        credentials.member = place->id;
    }
    return desk.redeem(credentials.member) ? Error::None : desk.tell(LeaveGroupRequest{credentials});
}

void writeMember(FieldWriter& out, const Desk& desk, GroupId group, const GroupMember& member)
{
    const GroupCoordinator& coordinator = desk.cluster().coordinator(group);
    const bool isStable = coordinator.state() == GroupState::Stable;
    out.text(member.id);
    if (out.from(4)) {
        out.optionalText(member.instanceId);
    }
    out.text(clientIdOf(desk.world(), group, member));
    out.text(clientHost);
    out.blob(isStable ? protocolOf(desk, member, coordinator.chosenAssignor()).second : "");
    out.blob(isStable ? assignmentBytes(desk, member.assignment) : "");
}

void describeClassicGroup(FieldWriter& out, Desk& desk, Peer& peer, const std::string& name)
{
    const auto group = desk.groupAt(peer, name);
    const GroupCoordinator* found = group ? &desk.cluster().coordinator(*group) : nullptr;
    // To this request, a group of the other protocol is dead.
    found = found != nullptr && found->protocol() != GroupProtocol::Consumer ? found : nullptr;
    const GroupState state = found != nullptr ? found->state() : GroupState::Dead;
    out.error(group || group.error() == Error::GroupIdNotFound ? Error::None : group.error());
    out.text(name);
    out.text(nameOf(state));
    out.text(found != nullptr && found->protocol() ? ofConsumers : "");
    out.text(state == GroupState::Stable ? protocolOf(desk, found->members().front(), found->chosenAssignor()).first
                                         : "");
    out.structs(found != nullptr ? std::span(found->members()) : std::span<const GroupMember>(),
                [&](const GroupMember& member) { writeMember(out, desk, *group, member); });
    if (out.from(3)) {
        out.noOperations();
    }
}

} // namespace

Answer joinGroup(Desk& desk, Peer& peer, FieldReader& in)
{
    Joining joining{in.text(), {.clientId = peer.clientId, .sessionTimeout = Millis{in.int32()}, .assignors = {}}};
    JoinGroupRequest& request = joining.request;
    request.rebalanceTimeout = in.from(1) ? Millis{std::max(in.int32(), 1)} : request.sessionTimeout;
    request.member = readName(in);
    request.instanceId = in.from(5) ? readOptionalName(in) : std::nullopt;
    joining.type = in.text();
    joining.protocols = in.structs([&in] { return std::pair{in.text(), std::string(in.blob())}; });
    joining.needsAnId = in.from(4);
    const Error refusal = join(desk, peer, joining);

    return [&desk, &peer, refusal, name = joining.group, request](FieldWriter& out) {
        Error error = refusal;
        std::optional<JoinGroupResponse> response;
        if (error == Error::None && desk.groupAt(peer, name) != request.group) {
            error = Error::NotCoordinator;
        } else if (error == Error::None) {
            response = desk.cluster()
                           .coordinator(request.group)
                           .joinResponse({request.group, request.member, noGeneration, request.instanceId});
            if (!response) {
                return false;
            }
            error = errorFor(response->error);
        }
        out.throttle(2);
        out.error(error);
        error == Error::None ? writeJoined(out, desk, request, *response) : writeNotJoined(out, request.member);
        return true;
    };
}

Answer syncGroup(Desk& desk, Peer& peer, FieldReader& in)
{
    Claim claim(in);
    const std::optional<std::string> type = in.from(5) ? in.optionalText() : std::nullopt;
    const std::optional<std::string> protocol = in.from(5) ? in.optionalText() : std::nullopt;
    const auto shares = in.structs([&] { return std::pair{readName(in), readAssignment(desk, in.blob())}; });
    objectUnless(std::ssize(shares) <= 2 * mostConsumersInGroup, Complaint::Reason::AsksTooMuch);

    return [=, &desk, &peer, askedAt = std::optional<std::int64_t>()](FieldWriter& out) mutable {
        Error error = claim.check(desk, peer);
        std::string assignment;
        if (error == Error::None) {
            const auto transitions = [&] { return desk.cluster().coordinator(claim.credentials.group).transitions(); };
            if (askedAt == transitions()) {
                return false;
            }
            askedAt = transitions();
            const auto synced = desk.ask<std::optional<SyncGroupResponse>>(
                SyncGroupRequest{claim.credentials, {shares.begin(), shares.end()}});
            if (synced && !*synced) {
                return false;
            }
            error = synced ? errorFor((*synced)->error) : synced.error();
            assignment = error == Error::None ? assignmentBytes(desk, (*synced)->partitions) : "";
        }
        out.throttle(1);
        out.error(error);
        if (out.from(5)) {
            out.optionalText(type);
            out.optionalText(protocol);
        }
        out.blob(assignment);
        return true;
    };
}

Answer heartbeat(Desk& desk, Peer& peer, FieldReader& in)
{
    Claim claim(in);
    const Error refusal = claim.check(desk, peer);
    return atOnce(
        [error = refusal == Error::None ? desk.tell(HeartbeatRequest{claim.credentials}) : refusal](FieldWriter& out) {
            out.throttle(1);
            out.error(error);
        });
}

Answer leaveGroup(Desk& desk, Peer& peer, FieldReader& in)
{
    const auto group = desk.groupAt(peer, in.text());
    const auto readLeaver = [&] {
        const GroupCredentials leaver{group.value_or(GroupId{}), readName(in), noGeneration,
                                      in.from(3) ? readOptionalName(in) : std::nullopt};
        if (in.from(5)) {
            in.optionalText();
        }
        return std::pair(leaver, Error::UnknownMemberId);
    };
    auto leavers = in.from(3) ? in.structs(readLeaver) : std::vector{readLeaver()};
    for (auto& [leaver, error] : leavers) {
        error = group ? leave(desk, leaver) : error;
    }
    const Error error = group || group.error() == Error::GroupIdNotFound ? Error::None : group.error();
    return atOnce([error, leavers](FieldWriter& out) {
        out.throttle(1);
        out.error(out.from(3) || error != Error::None ? error : leavers.front().second);
        if (out.from(3)) {
            out.structs(leavers, [&out](const auto& each) {
                out.text(each.first.member);
                out.optionalText(each.first.instanceId);
                out.error(each.second);
            });
        }
    });
}

Answer describeGroups(Desk& desk, Peer& peer, FieldReader& in)
{
    return atOnce([&desk, &peer, names = in.texts()](FieldWriter& out) {
        out.throttle(1);
        out.structs(names, [&](const std::string& name) { describeClassicGroup(out, desk, peer, name); });
    });
}

} // namespace offsetlab::gateway
