#pragma once

#include "core/base/types.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace offsetlab {

/// The exceptions of Kafka's Java client that a consumer here can meet.
enum class ClientException : std::uint8_t {
    NoOffsetForPartition,
    OffsetOutOfRange,
    CommitFailed,
    RebalanceInProgress,
    InconsistentGroupProtocol,
    UnreleasedInstanceId,
    Serialization,
    InvalidRecord,
    UnknownTopicOrPartition,
    InvalidProducerEpoch,
    Timeout,
    FencedInstanceId,
    RetriableCommitFailed,
    InvalidTimestamp,
    LogTruncation,
    /// The application's own, from a service that its handler calls.
    ServiceUnavailable,
};

constexpr std::string_view nameOf(ClientException exception)
{
    constexpr std::array<std::string_view, 16> names{"NoOffsetForPartitionException",
                                                     "OffsetOutOfRangeException",
                                                     "CommitFailedException",
                                                     "RebalanceInProgressException",
                                                     "InconsistentGroupProtocolException",
                                                     "UnreleasedInstanceIdException",
                                                     "SerializationException",
                                                     "InvalidRecordException",
                                                     "UnknownTopicOrPartitionException",
                                                     "InvalidProducerEpochException",
                                                     "TimeoutException",
                                                     "FencedInstanceIdException",
                                                     "RetriableCommitFailedException",
                                                     "InvalidTimestampException",
                                                     "LogTruncationException",
                                                     "ServiceUnavailableException"};
    return names.at(indexOf(exception));
}

/// Whether a handler throws it over the record itself, and not over its output.
constexpr bool isOverTheRecord(ClientException exception)
{
    return exception == ClientException::Serialization || exception == ClientException::ServiceUnavailable;
}

struct ConsumerFailure {
    ClientException exception{};
    TopicPartition partition;
    std::optional<Offset> offset;
    /// The handler threw it, over the record at `offset`; and not the client.
    bool inHandler = false;

    bool operator==(const ConsumerFailure&) const = default;
};

} // namespace offsetlab
