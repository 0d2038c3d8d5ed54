#pragma once

#include "core/settings/settings_table.h"

#include <tl/expected.hpp>

// A setting's value as someone types it into a form: what a file would have, without the quotes.
namespace offsetlab {

std::string showSetting(const SettingInfo& setting, const SettingValue& value);
/// A list has commas between its items, or is written as in a file. The error says what the setting accepts.
tl::expected<SettingValue, std::string> parseSetting(const SettingInfo& setting, const std::string& text);

} // namespace offsetlab
