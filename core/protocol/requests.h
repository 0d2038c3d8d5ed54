#pragma once

#include "core/protocol/messages.h"
#include "core/protocol/shares.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace offsetlab {

// All that a client can ask of the broker, shaped like Kafka's requests.

/// One record that will never be sent again, and so needs no sequence and no wait.
struct ProduceRequest {
    using Reply = tl::expected<Offset, ErrorCode>;
    TopicPartition partition;
    Record record;
    std::optional<TransactionalId> transaction;
    bool operator==(const ProduceRequest&) const = default;
};

struct ProduceBatchRequest {
    using Reply = ProduceBatchResponse;
    TopicPartition partition;
    CopyOnWrite<std::vector<Record>> records;
    Acks acks{};
    std::optional<BatchSequence> sequence;
    bool operator==(const ProduceBatchRequest&) const = default;
};

/// The rest of a Produce or an OffsetCommit, whose reply the broker holds back until it is replicated.
struct ReplicationRequest {
    using Reply = WriteFate;
    PendingWrite write;
    bool operator==(const ReplicationRequest&) const = default;
};

/// Where an epoch ends in the leader's log. None if it is newer than any that the leader knows.
struct OffsetForLeaderEpochRequest {
    using Reply = std::optional<Offset>;
    TopicPartition partition;
    LeaderEpoch epoch{};
    bool operator==(const OffsetForLeaderEpochRequest&) const = default;
};

struct ShareFetchRequest {
    using Reply = std::vector<AcquiredRecord>;
    GroupId group{};
    /// Stands for the member's connection.
    ConsumerId member{};
    TopicPartition partition;
    std::int64_t maxRecords = 0;
    AcquireMode mode{};
    bool operator==(const ShareFetchRequest&) const = default;
};

struct ShareAcknowledgeRequest {
    using Reply = ShareAcknowledgeResponse;
    GroupId group{};
    ConsumerId member{};
    TopicPartition partition;
    RangeSet offsets;
    AcknowledgeType type{};
    bool operator==(const ShareAcknowledgeRequest&) const = default;
};

struct FetchRequest {
    using Reply = FetchResponse;
    TopicPartition partition;
    Offset from{};
    std::int64_t maxBytes = 0;
    IsolationLevel isolation{};
    bool operator==(const FetchRequest&) const = default;
};

/// Metadata, with leave to create the topic. The reply is whether the topic is there afterwards.
struct MetadataRequest {
    using Reply = bool;
    TopicId topic{};
    bool operator==(const MetadataRequest&) const = default;
};

/// For the earliest and the latest offset.
struct ListOffsetsRequest {
    using Reply = OffsetRange;
    TopicPartition partition;
    IsolationLevel isolation = IsolationLevel::ReadUncommitted;
    bool operator==(const ListOffsetsRequest&) const = default;
};

/// ListOffsets with a timestamp.
struct OffsetForTimeRequest {
    using Reply = std::optional<Offset>;
    TopicPartition partition;
    Millis time{};
    bool operator==(const OffsetForTimeRequest&) const = default;
};

/// Answered at once, with the member's id.
struct JoinGroupRequest {
    using Reply = tl::expected<MemberId, ErrorCode>;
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
    /// For a newcomer that has been told its id already, as a real client has.
    MemberId chosenId;

    bool operator==(const JoinGroupRequest&) const = default;
};

/// The rest of JoinGroup, which the broker holds back until everyone has joined.
struct JoinResultRequest {
    using Reply = JoinGroupResponse;
    GroupCredentials credentials;
    bool operator==(const JoinResultRequest&) const = default;
};

/// Held back until the leader's has come.
struct SyncGroupRequest {
    using Reply = SyncGroupResponse;
    GroupCredentials credentials;
    Assignment assignment;
    bool operator==(const SyncGroupRequest&) const = default;
};

struct HeartbeatRequest {
    using Reply = ErrorCode;
    GroupCredentials credentials;
    bool operator==(const HeartbeatRequest&) const = default;
};

struct LeaveGroupRequest {
    using Reply = ErrorCode;
    GroupCredentials credentials;
    bool operator==(const LeaveGroupRequest&) const = default;
};

/// The one request of the consumer protocol (KIP-848), in which `credentials.generation` is the member's epoch.
/// ShareGroupHeartbeat has the same shape.
struct ConsumerHeartbeatRequest {
    using Reply = ConsumerHeartbeatResponse;
    static constexpr std::int32_t joinEpoch = 0;
    static constexpr std::int32_t leaveEpoch = -1;
    /// A static member that means to come back.
    static constexpr std::int32_t pauseEpoch = -2;

    GroupCredentials credentials;
    std::string clientId;
    std::vector<TopicId> topics;
    Millis rebalanceTimeout{};
    RemoteAssignor assignor{};
    std::vector<TopicPartition> owned;

    bool operator==(const ConsumerHeartbeatRequest&) const = default;
};

struct DescribeGroupRequest {
    using Reply = GroupState;
    GroupId group{};
    bool operator==(const DescribeGroupRequest&) const = default;
};

struct OffsetCommitRequest {
    using Reply = OffsetCommitResponse;
    GroupCredentials credentials;
    std::vector<PartitionOffset> offsets;
    /// One for each offset, or none at all: `new OffsetAndMetadata(n)` has no epoch.
    ShortList<std::optional<LeaderEpoch>> epochs;
    bool operator==(const OffsetCommitRequest&) const = default;
};

struct OffsetFetchRequest {
    using Reply = std::optional<OffsetAndEpoch>;
    GroupId group{};
    TopicPartition partition;
    bool operator==(const OffsetFetchRequest&) const = default;
};

/// Aborts whatever an earlier process left open under this id.
struct InitProducerIdRequest {
    using Reply = ErrorCode;
    TransactionalId id;
    Millis timeout{};
    bool operator==(const InitProducerIdRequest&) const = default;
};

/// TxnOffsetCommit and EndTxn together: the offsets and the records count, or neither does.
struct CommitTransactionRequest {
    using Reply = OffsetCommitResponse;
    TransactionalId id;
    OffsetCommitRequest commit;
    bool operator==(const CommitTransactionRequest&) const = default;
};

struct AbortTransactionRequest {
    using Reply = ErrorCode;
    TransactionalId id;
    bool operator==(const AbortTransactionRequest&) const = default;
};

/// A request, and its reply once the broker has given one.
template <typename Request>
struct Exchange {
    Request request;
    std::optional<typename Request::Reply> reply;
    bool operator==(const Exchange&) const = default;
};

template <typename... Requests>
using ExchangeOf = std::variant<Exchange<Requests>...>;

using AnyExchange =
    ExchangeOf<FetchRequest, ProduceRequest, MetadataRequest, ListOffsetsRequest, OffsetForTimeRequest,
               JoinGroupRequest, JoinResultRequest, SyncGroupRequest, HeartbeatRequest, LeaveGroupRequest,
               ConsumerHeartbeatRequest, DescribeGroupRequest, OffsetCommitRequest, OffsetFetchRequest,
               InitProducerIdRequest, CommitTransactionRequest, AbortTransactionRequest, ProduceBatchRequest,
               ReplicationRequest, OffsetForLeaderEpochRequest, ShareFetchRequest, ShareAcknowledgeRequest>;

} // namespace offsetlab
