#include "core/files/setting_text.h"

#include "core/files/file_tables.h"
#include "core/files/quantities.h"
#include "core/files/table_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace offsetlab {
namespace {

std::vector<std::string> splitAtCommas(const std::string& text)
{
    std::vector<std::string> items;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) {
        if (item.erase(item.find_last_not_of(" \t") + 1); !item.empty()) {
            items.push_back(item);
        }
    }
    return items;
}

bool isWrittenAsInFile(const std::string& list)
{
    return folded(list).starts_with('[');
}

} // namespace

std::string showSetting(const SettingInfo& setting, const SettingValue& value)
{
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* list = std::get_if<std::vector<std::string>>(&value)) {
        const std::string plain = fmt::format("{}", fmt::join(*list, ", "));
        return splitAtCommas(plain) == *list && !isWrittenAsInFile(plain) ? plain : tomlValue(setting, value);
    }
    return setting.type == SettingType::Time ? formatTime(Millis{std::get<std::int64_t>(value)})
                                             : tomlValue(setting, value);
}

tl::expected<SettingValue, std::string> parseSetting(const SettingInfo& setting, const std::string& text)
{
    const bool isList = setting.type == SettingType::TextList;
    if (isList && !isWrittenAsInFile(text)) {
        return splitAtCommas(text);
    }
    try {
        const toml::table table =
            isList ? toml::parse(fmt::format("'{}' = {}", setting.name, text)) : toml::table{{setting.name, text}};
        return *TableReader(table, {}).value(setting);
    } catch (const toml::parse_error&) {
        return tl::make_unexpected(fmt::format(R"({} must be a list, such as a, b or ["a", "b"])", setting.name));
    } catch (const ScenarioError& error) {
        return tl::make_unexpected(error.what());
    }
}

} // namespace offsetlab
