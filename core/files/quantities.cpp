#include "core/files/quantities.h"

#include "core/base/overloaded.h"
#include "core/settings/kafka_spelling.h"
#include "core/settings/limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <limits>
#include <sstream>

namespace offsetlab {
namespace {

struct Unit {
    std::string_view suffix;
    std::int64_t millis;
};

constexpr std::array units{Unit{"d", 86'400'000}, Unit{"h", 3'600'000}, Unit{"m", 60'000}, Unit{"s", 1000},
                           Unit{"ms", 1}};

std::string describeRange(const SettingInfo& setting)
{
    const auto bound = [&setting](std::int64_t value) {
        return setting.type == SettingType::Time ? formatTime(Millis{value}) : std::to_string(value);
    };
    if (setting.maximum == std::numeric_limits<std::int64_t>::max()) {
        return fmt::format("of {} or more", bound(setting.minimum));
    }
    return fmt::format("from {} to {}", bound(setting.minimum), bound(setting.maximum));
}

} // namespace

std::string folded(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t");
    std::string result(first == std::string_view::npos ? ""
                                                       : text.substr(first, text.find_last_not_of(" \t") - first + 1));
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

// By a stream, since the browser's standard library has no from_chars for a double.
std::optional<double> parseDecimal(const std::string& text)
{
    if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string::npos) {
        return std::nullopt;
    }
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    const std::string digits = folded(text);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc{} && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

std::optional<Millis> parseSignedTime(std::string_view text)
{
    const std::string plain = folded(text);
    const std::optional<Millis> size = plain.starts_with('-') ? parseTime(plain.substr(1)) : std::nullopt;
    return size >= Millis{0} ? std::optional(-*size) : parseTime(text);
}

std::optional<Millis> parseTime(std::string_view text)
{
    if (const auto whole = parseInteger(text)) {
        return Millis{*whole};
    }
    const std::string plain = folded(text);
    if (plain.starts_with('p')) {
        return parseIsoDuration(plain);
    }
    const std::size_t numberEnd = std::min(plain.find_first_not_of("0123456789."), plain.size());
    const auto* unit = std::ranges::find(units, folded(plain.substr(numberEnd)), &Unit::suffix);

    // "4.5" is read as 45 tenths, so that no rounding can creep in.
    std::string digits = plain.substr(0, numberEnd);
    std::int64_t divisor = 1;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        for (std::size_t i = point; i < digits.size() && divisor <= units.front().millis; ++i) {
            divisor *= 10;
        }
    }
    const auto scaled = parseInteger(digits);
    if (unit == units.end() || !scaled || divisor > units.front().millis || *scaled > never.count() / unit->millis
        || *scaled * unit->millis % divisor != 0) {
        return std::nullopt;
    }
    return Millis{*scaled * unit->millis / divisor};
}

std::string formatTime(Millis time)
{
    if (time < Millis{-1} && time >= -longestRun) {
        return '-' + formatTime(-time);
    }
    if (time <= Millis{0} || time == never) {
        return std::to_string(time.count());
    }
    if (time > std::chrono::seconds{1} && time < std::chrono::days{1} && time.count() % 1000 != 0) {
        return fmt::format("{}s", static_cast<double>(time.count()) / 1000);
    }
    const Unit& unit =
        *std::ranges::find_if(units, [time](const Unit& each) { return time.count() % each.millis == 0; });
    return fmt::format("{}{}", time.count() / unit.millis, unit.suffix);
}

std::string formatValue(const SettingInfo& setting, const SettingValue& value)
{
    return std::visit(Overloaded{
                          [&setting](std::int64_t whole) {
                              const bool hasUnit =
                                  setting.type == SettingType::Time && !parseInteger(formatTime(Millis{whole}));
                              return hasUnit ? fmt::format("{:?}", formatTime(Millis{whole})) : std::to_string(whole);
                          },
                          [](const std::string& text) { return fmt::format("{:?}", text); },
                          [](const auto& other) { return fmt::format("{}", other); },
                      },
                      value);
}

std::string describeValues(const SettingInfo& setting)
{
    switch (setting.type) {
    case SettingType::Count: return "a whole number " + describeRange(setting);
    case SettingType::Bytes: return "a number of bytes " + describeRange(setting);
    case SettingType::Time: return "a time " + describeRange(setting);
    case SettingType::Rate: return "a number " + describeRange(setting);
    case SettingType::Flag: return "true or false";
    case SettingType::Choice:
        return fmt::format("one of \"{}\"", fmt::join(setting.choices, "\", \""))
               + (setting.example.empty() ? "" : fmt::format(" or one such as {:?}", setting.example));
    case SettingType::Text:
        return setting.allows == nullptr ? "text in quotes" : R"(up to 249 of a-z, A-Z, 0-9, ".", "_" and "-")";
    case SettingType::TextList: return "a list of texts in quotes";
    }
    return {};
}

} // namespace offsetlab
