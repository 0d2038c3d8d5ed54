#pragma once

#include "core/protocol/record.h"
#include "core/settings/settings.h"
#include "core/protocol/fetched_records.h"

#include <map>
#include <variant>
#include <vector>

namespace offsetlab {

/// Kafka's protocol errors, under their own names.
enum class ErrorCode : std::uint8_t {
    None,
    OffsetOutOfRange,
    IllegalGeneration,
    UnknownMemberId,
    RebalanceInProgress,
    StaleMemberEpoch,
    InconsistentGroupProtocol,
    UnreleasedInstanceId,
    InvalidRecord,
    InvalidProducerEpoch
};





inline constexpr std::int32_t noGeneration = -1;

/// What a member quotes in each request to its coordinator. Tools leave the member and generation unset.
struct GroupCredentials {
    GroupId group{};
    MemberId member;
    std::int32_t generation = noGeneration;

    bool operator==(const GroupCredentials&) const = default;
};

struct FetchResponse {
    ErrorCode error = ErrorCode::None;
    /// Without the markers and aborted records that the client would pass over.
    FetchedRecords records;
    /// The offset after all that was read, those included.
    Offset next{};

    bool operator==(const FetchResponse&) const = default;
};


/// Each topic with its number of partitions, in the order of the topics' names.
using TopicSizes = std::vector<std::pair<TopicId, std::int32_t>>;

struct JoinGroupRequest {
    GroupId group{};
    /// Empty for a newcomer.
    MemberId member;
    std::string clientId;
    std::vector<TopicId> topics;
    Millis sessionTimeout{};
    Millis rebalanceTimeout{};
    std::optional<std::string> instanceId;
    AssignorList assignors{Assignor::Range};
    /// What it still has, and the generation in which it got that.
    std::vector<TopicPartition> owned;
    std::int32_t ownedIn = noGeneration;
    /// What the eager sticky assignor last gave it, and goes by although the member has given that up.
    std::vector<TopicPartition> remembered;

    bool operator==(const JoinGroupRequest&) const = default;
};

struct Subscription {
    MemberId member;
    std::optional<std::string> instanceId;
    std::vector<TopicId> topics;
    std::vector<TopicPartition> owned;
    std::int32_t ownedIn = noGeneration;
};

struct JoinGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::int32_t generation = noGeneration;
    /// Sent to the leader alone, who works out the assignment.
    std::vector<Subscription> members;
    /// The one that the members voted for.
    Assignor assignor = Assignor::Range;
};

using Assignment = std::map<MemberId, std::vector<TopicPartition>>;

struct SyncGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::vector<TopicPartition> partitions;
};

/// The one request of the consumer protocol (KIP-848), in which `credentials.generation` is the member's epoch.
struct ConsumerHeartbeatRequest {
    static constexpr std::int32_t joinEpoch = 0;
    static constexpr std::int32_t leaveEpoch = -1;
    /// A static member that means to come back.
    static constexpr std::int32_t pauseEpoch = -2;

    GroupCredentials credentials;
    std::string clientId;
    std::optional<std::string> instanceId;
    std::vector<TopicId> topics;
    Millis rebalanceTimeout{};
    RemoteAssignor assignor{};
    std::vector<TopicPartition> owned;

    bool operator==(const ConsumerHeartbeatRequest&) const = default;
};

struct ConsumerHeartbeatResponse {
    ErrorCode error = ErrorCode::None;
    MemberId member;
    std::int32_t epoch = 0;
    Millis heartbeatInterval{};
    std::vector<TopicPartition> assignment;
};

} // namespace offsetlab
