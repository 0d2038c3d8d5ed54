#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/random.h"
#include "core/broker/broker_context.h"
#include "core/protocol/messages.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace offsetlab {

struct GroupMember {
    /// A member of the consumer protocol is always Active.
    enum class Phase : std::uint8_t { Active, AwaitingJoin, Joined, AwaitingSync };

    MemberId id;
    std::string clientId;
    std::optional<std::string> instanceId;
    std::vector<TopicId> topics;
    Millis sessionTimeout{};
    Millis rebalanceTimeout{};
    Millis lastHeard{};
    Phase phase = Phase::AwaitingJoin;
    /// Sorted. It includes what the member has been told to give up, until it has.
    std::vector<TopicPartition> assignment;

    // The classic protocol: what it said when it joined.
    AssignorList assignors;
    std::vector<TopicPartition> remembered;
    std::vector<TopicPartition> owned;
    std::int32_t ownedIn = noGeneration;

    // The consumer protocol.
    std::int32_t epoch = 0;
    std::vector<TopicPartition> target;
    std::vector<TopicPartition> revoking;
    Millis revokeBy = never;
    /// A static member that has closed, and means to come back.
    bool away = false;
    /// The member's own, which may be classic in a group that is not.
    GroupProtocol protocol = GroupProtocol::Classic;

    /// Of the process that first had its instance id in a classic group. Kafka goes on describing it by that.
    std::optional<std::string> firstClientId;

    /// When it will be given up, or `never` while the coordinator owes it an answer.
    Millis expiry() const;

    bool operator==(const GroupMember&) const = default;
};

/// Who is in a group, and how far it has got: what both protocols work on.
struct GroupMetadata {
    GroupId id{};
    Random memberIds;
    /// None until a member has joined.
    std::optional<GroupProtocol> protocol;
    GroupState state = GroupState::Dead;
    Millis stateSince{0};
    /// Under the consumer protocol, the group's epoch.
    std::int32_t generation = 0;
    std::int64_t transitions = 0;
    /// This generation's assignment has been sent by the leader, or reached by every member.
    bool isAssigned = false;
    /// Under the classic protocol, the first one leads.
    std::vector<GroupMember> members;
    /// The client id behind each partition's last owner, which tells what a rebalance has moved.
    CopyOnWrite<std::map<TopicPartition, std::string>> lastOwners;
    /// What each client id has when a scene begins with the group under way. It holds at that one moment.
    CopyOnWrite<std::map<std::string, std::vector<TopicPartition>>> inheritance;
    Millis inheritedAt = never;

    const GroupMember* member(const MemberId& memberId) const;
    GroupMember* find(const MemberId& memberId) { return const_cast<GroupMember*>(member(memberId)); }
    const GroupMember* instance(const std::optional<std::string>& instanceId) const;
    GroupMember* instance(const std::optional<std::string>& instanceId)
    {
        return const_cast<GroupMember*>(std::as_const(*this).instance(instanceId));
    }
    const GroupMember* owner(TopicPartition partition) const;
    bool hasConsumerProtocolMember() const;
    bool subscribes(TopicId topic) const;
    /// Sorted.
    std::vector<TopicPartition> inheritanceOf(const GroupMember& heir) const;
    ErrorCode validate(const GroupCredentials& credentials) const;

    /// Whether one of these is on the list of every classic member.
    bool admits(const AssignorList& assignors) const;
    Assignor chosenAssignor() const;
    /// What members owned when they joined, and the leader has given to nobody.
    std::vector<TopicPartition> withheld() const;

    static MemberId memberIdFrom(const std::string& clientId, Random& dice);
    MemberId newMemberId(const std::string& clientId) { return memberIdFrom(clientId, memberIds); }
    MemberId newUuid();
    void enter(GroupState next, Millis now);
    void announceAssignment(RebalanceStyle style, Assignor assignor, const BrokerContext& context);

    bool operator==(const GroupMetadata&) const = default;
};

using RebalanceCause = event::RebalanceStarted::Cause;

/// What a rebalance works with.
struct GroupContext : BrokerContext {
    GroupMetadata& group;
    const BrokerSettings& settings;
};

} // namespace offsetlab
