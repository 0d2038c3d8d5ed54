#pragma once

#include "core/model/types.h"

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
};

constexpr std::string_view nameOf(ClientException exception)
{
    constexpr std::array<std::string_view, 10> names{"NoOffsetForPartitionException",
                                                     "OffsetOutOfRangeException",
                                                     "CommitFailedException",
                                                     "RebalanceInProgressException",
                                                     "InconsistentGroupProtocolException",
                                                     "UnreleasedInstanceIdException",
                                                     "SerializationException",
                                                     "InvalidRecordException",
                                                     "UnknownTopicOrPartitionException",
                                                     "InvalidProducerEpochException"};
    return names.at(indexOf(exception));
}

struct ConsumerFailure {
    ClientException exception{};
    TopicPartition partition;
    std::optional<Offset> offset;
    /// The handler threw it, over the record at `offset`; and not the client.
    bool inHandler = false;

    bool operator==(const ConsumerFailure&) const = default;
};

struct Refusal {
    enum class Reason : std::uint8_t {
        UnknownName,
        NoSuchPartition,
        NotRunning,
        AlreadyRunning,
        NotByHand,
        NothingHeld,
        NotAssigned,
        NotSubscribed,
        GroupNotEmpty,
        NoCommitToShift,
        GroupFull,
        BadSetting,
        HeartbeatTooSlow,
        NameTaken,
        NotAnIncrease,
        NoTopic,
        Frozen,
        NeedsKey,
        BeyondLogEnd,
        CompactOnly,
        NoOpenTransaction,
        SceneFull,
        RunHalted,
        RejectedByClient,
        SharedInstanceId,
    };

    Reason reason{};
    /// The name of whatever stood in the way, and a second name where the reason has one.
    std::string subject;
    std::string detail;
    bool operator==(const Refusal&) const = default;
};

} // namespace offsetlab
