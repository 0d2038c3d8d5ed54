#pragma once

#include "core/protocol/fetched_records.h"
#include "core/protocol/group_state.h"
#include "core/protocol/leader_epochs.h"
#include "core/protocol/record.h"
#include "core/protocol/replication.h"
#include "core/protocol/transactions.h"
#include "core/settings/settings.h"

#include <tl/expected.hpp>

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
    FencedInstanceId,
    UnknownTopicOrPartition,
    InvalidRecord,
    InvalidTimestamp,
    InvalidProducerEpoch,
    NotLeaderOrFollower,
    NotEnoughReplicas,
    OutOfOrderSequenceNumber,
    CoordinatorNotAvailable,
    GroupMaxSizeReached,
    // The client's own: no reply came, or the connection broke.
    RequestTimedOut,
    NetworkException,
};

inline constexpr std::int32_t noGeneration = -1;

/// What a member quotes in each request to its coordinator. Tools leave the member and generation unset.
struct GroupCredentials {
    GroupId group{};
    MemberId member;
    std::int32_t generation = noGeneration;
    std::optional<std::string> instanceId;

    bool operator==(const GroupCredentials&) const = default;
};

struct FetchResponse {
    ErrorCode error = ErrorCode::None;
    /// Without the markers and aborted records that the client would pass over.
    FetchedRecords records;
    /// The offset after all that was read, those included.
    Offset next{};
    TopicLife life{};
    LeaderEpochs epochs;

    bool operator==(const FetchResponse&) const = default;
};

struct ProduceBatchResponse {
    ErrorCode error = ErrorCode::None;
    OffsetRange offsets;
    /// The leader knew the batch by its sequence, and has not written it again.
    bool isDuplicate = false;
    PendingWrite write;

    bool operator==(const ProduceBatchResponse&) const = default;
};

/// A position or a commit, with the epoch of the record before it where the client knows that.
struct OffsetAndEpoch {
    Offset offset{};
    std::optional<LeaderEpoch> epoch;

    bool operator==(const OffsetAndEpoch&) const = default;
};

/// Each topic with its number of partitions, which is 0 while it is deleted, in the order of the topics' names.
using TopicSizes = std::vector<std::pair<TopicId, std::int32_t>>;

struct Subscription {
    MemberId member;
    std::optional<std::string> instanceId;
    std::vector<TopicId> topics;
    std::vector<TopicPartition> owned;
    std::int32_t ownedIn = noGeneration;
    bool operator==(const Subscription&) const = default;
};

struct JoinGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::int32_t generation = noGeneration;
    /// Sent to the leader alone, who works out the assignment.
    std::vector<Subscription> members;
    /// The one that the members voted for.
    Assignor assignor = Assignor::Range;
    bool operator==(const JoinGroupResponse&) const = default;
};

using Assignment = std::map<MemberId, std::vector<TopicPartition>>;

struct SyncGroupResponse {
    ErrorCode error = ErrorCode::None;
    std::vector<TopicPartition> partitions;
    bool operator==(const SyncGroupResponse&) const = default;
};

struct ConsumerHeartbeatResponse {
    ErrorCode error = ErrorCode::None;
    MemberId member;
    std::int32_t epoch = 0;
    Millis heartbeatInterval{};
    std::vector<TopicPartition> assignment;
    bool operator==(const ConsumerHeartbeatResponse&) const = default;
};

struct OffsetCommitResponse {
    ErrorCode error = ErrorCode::None;
    /// What each offset has replaced. Kafka does not say, but the story of a commit needs it.
    std::vector<std::optional<Offset>> replaced;
    /// Set while the commit waits for the copies of __consumer_offsets, and for how long it may.
    std::optional<PendingWrite> pending;
    Millis patience{};
    bool operator==(const OffsetCommitResponse&) const = default;
};

} // namespace offsetlab
