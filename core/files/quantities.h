#pragma once

#include "core/settings/settings_table.h"

namespace offsetlab {

/// Reads whole milliseconds ("6000"), a number with a unit ("4.5s", "7d") or an ISO 8601 duration ("PT30S").
std::optional<Millis> parseTime(std::string_view text);
/// The same, or with a minus sign before it.
std::optional<Millis> parseSignedTime(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);
/// Digits, perhaps with a minus sign, a point and an exponent.
std::optional<double> parseDecimal(const std::string& text);

/// In the largest unit that leaves a whole number, or else in seconds, as parseTime reads it back.
std::string formatTime(Millis time);
/// As a scenario file has it.
std::string formatValue(const SettingInfo& setting, const SettingValue& value);
/// What a setting accepts, worded to follow "must be".
std::string describeValues(const SettingInfo& setting);

/// Without surrounding spaces and in lower case, for text in which neither matters.
std::string folded(std::string_view text);

} // namespace offsetlab
