#pragma once

#include "core/settings/settings.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace offsetlab {

/// Reads an ISO 8601 duration in lower case, as Java's Duration.parse does: "pt1h30m", "p2d", "pt0.5s".
std::optional<Millis> parseIsoDuration(std::string_view text);
std::string formatIsoDuration(Millis duration);

// Each of these takes a setting's value in lower case, as Kafka's configurations have it, and gives the spelling of
// the settings table. What it does not know comes back as it was.

std::string spellAcks(std::string_view text);
std::string spellAssignors(std::string_view text);
std::string spellCleanupPolicy(std::string_view text);
std::string spellResetPolicy(std::string_view text);
std::string spellTimestampType(std::string_view text);
std::string spellPartitions(std::string_view text);

/// Numbers with commas between, sorted.
std::optional<std::vector<PartitionId>> parsePartitions(std::string_view text);

/// Kafka's class names or the short ones, in lower case and with commas between. None if any is not Kafka's own.
/// "range" alone is Kafka's default list, and so RangeAssignor alone is "range-only".
std::optional<AssignorList> parseAssignors(std::string_view text);
std::string formatAssignors(const AssignorList& assignors);

/// What the group protocols call each Assignor, and each RemoteAssignor.
inline constexpr std::array<std::string_view, 4> protocolNames{"range", "roundrobin", "sticky", "cooperative-sticky"};
inline constexpr std::array<std::string_view, 2> remoteAssignorNames{"uniform", "range"};

/// Whether a list of class names, in lower case, has one from a package that is not Kafka's.
bool namesForeignClass(std::string_view list);

inline constexpr std::string_view byDurationPrefix = "by_duration:";

/// The duration of "by_duration:PT1H", in any letter case.
std::optional<Millis> resetDurationOf(std::string_view text);

inline bool isLegalTopicName(std::string_view name)
{
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    return !name.empty() && name.size() <= 249 && name != "." && name != ".."
           && name.find_first_not_of(allowed) == std::string_view::npos;
}

} // namespace offsetlab
