#include "core/model/kafka_spelling.h"

#include "core/model/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <set>
#include <sstream>

namespace offsetlab {
namespace {

std::vector<std::string> itemsOf(std::string_view list)
{
    std::vector<std::string> items;
    std::istringstream stream{std::string(list)};
    for (std::string item; std::getline(stream, item, ',');) {
        std::erase_if(item, [](char letter) { return std::string_view(" \t[]").find(letter) != std::string::npos; });
        items.push_back(item);
    }
    return items;
}

std::string_view assignorNamed(std::string name)
{
    for (const std::string_view prefix : {"class", "org.apache.kafka.clients.consumer."}) {
        name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
    }
    name = name.substr(0, name.find("assignor"));
    std::erase(name, '-');
    for (const std::string_view known : {"range", "round-robin", "sticky", "cooperative-sticky"}) {
        std::string joined(known);
        std::erase(joined, '-');
        if (name == joined) {
            return known;
        }
    }
    return {};
}

} // namespace

std::optional<Millis> parseIsoDuration(std::string_view text)
{
    static const std::regex form(
        R"(p(?:(\d{1,9})d)?(?:t(?=\d)(?:(\d{1,9})h)?(?:(\d{1,9})m)?(?:(\d{1,9})(?:\.(\d{1,3}))?s)?)?)");
    std::match_results<std::string_view::const_iterator> parts;
    if (text.size() < 3 || !std::regex_match(text.begin(), text.end(), parts, form)) {
        return std::nullopt;
    }
    const auto part = [&parts](std::size_t index) { return parts[index].matched ? std::stoll(parts.str(index)) : 0; };
    using namespace std::chrono;
    const Millis total = days{part(1)} + hours{part(2)} + minutes{part(3)} + seconds{part(4)}
                         + Millis{std::stoll((parts.str(5) + "000").substr(0, 3))};
    return total <= longestRun ? std::optional(total) : std::nullopt;
}

std::string formatIsoDuration(Millis duration)
{
    using namespace std::chrono;
    const Millis rest = duration % minutes{1};
    std::string text = "PT";
    text += duration >= hours{1} ? fmt::format("{}H", duration / hours{1}) : "";
    text += duration % hours{1} >= minutes{1} ? fmt::format("{}M", duration % hours{1} / minutes{1}) : "";
    return rest > Millis{0} || duration == Millis{0}
               ? text + fmt::format("{}S", static_cast<double>(rest.count()) / 1000)
               : text;
}

std::string spellAssignor(std::string_view text)
{
    const std::vector<std::string> items = itemsOf(text);
    const std::string_view first = items.empty() ? std::string_view() : assignorNamed(items.front());
    const auto isFirst = [first](const std::string& item) { return assignorNamed(item) == first; };
    if (first == "cooperative-sticky" && !std::ranges::all_of(items, isFirst)) {
        return "sticky";
    }
    return std::string(first.empty() ? text : first);
}

std::string spellCleanupPolicy(std::string_view text)
{
    const std::vector<std::string> items = itemsOf(text);
    return fmt::format("{}", fmt::join(std::set(items.begin(), items.end()), ","));
}

std::string spellResetPolicy(std::string_view text)
{
    const std::optional<Millis> duration = resetDurationOf(text);
    return duration ? std::string(byDurationPrefix) + formatIsoDuration(*duration) : std::string(text);
}

std::optional<Millis> resetDurationOf(std::string_view text)
{
    if (!text.starts_with(byDurationPrefix)) {
        return std::nullopt;
    }
    std::string duration(text.substr(byDurationPrefix.size()));
    std::ranges::transform(duration, duration.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return parseIsoDuration(duration);
}

} // namespace offsetlab
