#pragma once

#include "core/settings/settings_table.h"

#include <cstdint>
#include <string>

namespace offsetlab {

/// Why an action was not carried out.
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
        TopicDeleted,
        TopicExists,
        BadTimestamp,
        StillSubscribed,
        UnknownGroup,
        CannotDeleteGroup,
        NoSuchBroker,
        BrokerDown,
        BrokerUp,
        TooFewBrokers,
        PartitionUnavailable,
        NoCoordinator,
        ElectionNotNeeded,
        NoCandidate,
        NotForShareGroups,
        NoBrokerUp,
        RealConsumer,
    };

    Reason reason{};
    /// The name of whatever stood in the way, and a second name where the reason has one.
    std::string subject;
    std::string detail;
    bool operator==(const Refusal&) const = default;
};

/// For the first of `changes` that Kafka's client would not start with, given the settings that they lead to.
std::optional<Refusal> rejectionOf(const std::vector<SettingChange>& changes, const ConsumerSettings& result);

} // namespace offsetlab
