#pragma once

#include "core/protocol/messages.h"

namespace offsetlab::gateway {

/// By their numbers on the wire.
enum class Error : std::int8_t {
    None = 0,
    OffsetOutOfRange = 1,
    CorruptMessage = 2,
    UnknownTopicOrPartition = 3,
    LeaderNotAvailable = 5,
    NotLeaderOrFollower = 6,
    RequestTimedOut = 7,
    MessageTooLarge = 10,
    OffsetMetadataTooLarge = 12,
    CoordinatorNotAvailable = 15,
    NotCoordinator = 16,
    InvalidTopic = 17,
    NotEnoughReplicas = 19,
    InvalidRequiredAcks = 21,
    IllegalGeneration = 22,
    InconsistentGroupProtocol = 23,
    InvalidGroupId = 24,
    UnknownMemberId = 25,
    InvalidSessionTimeout = 26,
    RebalanceInProgress = 27,
    InvalidTimestamp = 32,
    UnsupportedVersion = 35,
    TopicAlreadyExists = 36,
    InvalidPartitions = 37,
    InvalidReplicationFactor = 38,
    InvalidReplicaAssignment = 39,
    InvalidConfig = 40,
    InvalidRequest = 42,
    PolicyViolation = 44,
    OutOfOrderSequenceNumber = 45,
    InvalidProducerEpoch = 47,
    TransactionalIdAuthorizationFailed = 53,
    NonEmptyGroup = 68,
    GroupIdNotFound = 69,
    FetchSessionIdNotFound = 70,
    FencedLeaderEpoch = 74,
    UnknownLeaderEpoch = 75,
    MemberIdRequired = 79,
    GroupMaxSizeReached = 81,
    FencedInstanceId = 82,
    GroupSubscribedToTopic = 86,
    InvalidRecord = 87,
    UnknownTopicId = 100,
    UnreleasedInstanceId = 111,
    UnsupportedAssignor = 112,
    StaleMemberEpoch = 113,
};

constexpr Error errorFor(ErrorCode code)
{
    switch (code) {
    case ErrorCode::None: return Error::None;
    case ErrorCode::OffsetOutOfRange: return Error::OffsetOutOfRange;
    case ErrorCode::IllegalGeneration: return Error::IllegalGeneration;
    case ErrorCode::UnknownMemberId: return Error::UnknownMemberId;
    case ErrorCode::RebalanceInProgress: return Error::RebalanceInProgress;
    case ErrorCode::StaleMemberEpoch: return Error::StaleMemberEpoch;
    case ErrorCode::InconsistentGroupProtocol: return Error::InconsistentGroupProtocol;
    case ErrorCode::UnreleasedInstanceId: return Error::UnreleasedInstanceId;
    case ErrorCode::FencedInstanceId: return Error::FencedInstanceId;
    case ErrorCode::UnknownTopicOrPartition: return Error::UnknownTopicOrPartition;
    case ErrorCode::InvalidRecord: return Error::InvalidRecord;
    case ErrorCode::InvalidTimestamp: return Error::InvalidTimestamp;
    case ErrorCode::InvalidProducerEpoch: return Error::InvalidProducerEpoch;
    case ErrorCode::NotLeaderOrFollower: return Error::NotLeaderOrFollower;
    case ErrorCode::NotEnoughReplicas: return Error::NotEnoughReplicas;
    case ErrorCode::OutOfOrderSequenceNumber: return Error::OutOfOrderSequenceNumber;
    case ErrorCode::CoordinatorNotAvailable: return Error::CoordinatorNotAvailable;
    case ErrorCode::GroupMaxSizeReached: return Error::GroupMaxSizeReached;
    case ErrorCode::RequestTimedOut:
    case ErrorCode::NetworkException: break;
    }
    return Error::RequestTimedOut;
}

/// An error, with the words that some replies have room for.
struct Verdict {
    Error error = Error::None;
    std::string message;
};

} // namespace offsetlab::gateway
