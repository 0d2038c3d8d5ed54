#pragma once

#include "core/model/types.h"

#include <optional>
#include <string>
#include <string_view>

namespace offsetlab {

/// Reads an ISO 8601 duration in lower case, as Java's Duration.parse does: "pt1h30m", "p2d", "pt0.5s".
std::optional<Millis> parseIsoDuration(std::string_view text);
std::string formatIsoDuration(Millis duration);

// Each of these takes a setting's value in lower case, as Kafka's configurations have it, and gives the spelling of
// the settings table. What it does not know comes back as it was.

/// Of a list of assignors the members vote for the first, and cooperate only if all in the list can.
std::string spellAssignor(std::string_view text);
std::string spellCleanupPolicy(std::string_view text);
std::string spellResetPolicy(std::string_view text);

inline constexpr std::string_view byDurationPrefix = "by_duration:";

/// The duration of "by_duration:PT1H", in any letter case.
std::optional<Millis> resetDurationOf(std::string_view text);

} // namespace offsetlab
