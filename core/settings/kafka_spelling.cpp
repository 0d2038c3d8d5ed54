#include "core/settings/kafka_spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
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

constexpr std::array<std::string_view, 4> assignorNames{"range", "round-robin", "sticky", "cooperative-sticky"};
constexpr std::string_view rangeAlone = "range-only";

std::optional<Assignor> assignorNamed(std::string name)
{
    for (const std::string_view prefix : {"class", "org.apache.kafka.clients.consumer."}) {
        name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
    }
    for (const std::string_view suffix : {".class", "assignor"}) {
        name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
    }
    std::erase(name, '-');
    for (std::size_t index = 0; index < assignorNames.size(); ++index) {
        std::string joined(assignorNames.at(index));
        std::erase(joined, '-');
        if (name == joined) {
            return idAt<Assignor>(index);
        }
    }
    return std::nullopt;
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

std::optional<AssignorList> parseAssignors(std::string_view text)
{
    if (text == assignorNames.front()) {
        return ConsumerSettings().assignors;
    }
    if (text == rangeAlone) {
        return AssignorList{Assignor::Range};
    }
    AssignorList assignors;
    for (const std::string& item : itemsOf(text)) {
        const std::optional<Assignor> assignor = assignorNamed(item);
        if (!assignor) {
            return std::nullopt;
        }
        if (std::ranges::count(assignors, *assignor) == 0) {
            assignors.push_back(*assignor);
        }
    }
    return assignors.empty() ? std::nullopt : std::optional(assignors);
}

std::string formatAssignors(const AssignorList& assignors)
{
    if (assignors == ConsumerSettings().assignors) {
        return std::string(assignorNames.front());
    }
    if (assignors == AssignorList{Assignor::Range}) {
        return std::string(rangeAlone);
    }
    std::vector<std::string_view> names(assignors.size());
    std::ranges::transform(assignors, names.begin(), [](Assignor each) { return assignorNames.at(indexOf(each)); });
    return fmt::format("{}", fmt::join(names, ","));
}

std::string spellAcks(std::string_view text)
{
    return std::string(text == "-1" ? "all" : text);
}

std::string spellAssignors(std::string_view text)
{
    const std::optional<AssignorList> assignors = parseAssignors(text);
    return assignors ? formatAssignors(*assignors) : std::string(text);
}

bool namesForeignClass(std::string_view list)
{
    return std::ranges::any_of(itemsOf(list), [](const std::string& item) {
        return item.find('.') < item.rfind(".class") && item.find("org.apache.kafka.clients.") == std::string::npos;
    });
}

std::string spellCleanupPolicy(std::string_view text)
{
    const std::vector<std::string> items = itemsOf(text);
    return fmt::format("{}", fmt::join(std::set(items.begin(), items.end()), ","));
}

std::string spellResetPolicy(std::string_view text)
{
    // These are librdkafka's.
    static const std::map<std::string_view, std::string_view> synonyms{{"smallest", "earliest"},
                                                                       {"beginning", "earliest"},
                                                                       {"largest", "latest"},
                                                                       {"end", "latest"},
                                                                       {"error", "none"}};
    if (const std::optional<Millis> duration = resetDurationOf(text)) {
        return std::string(byDurationPrefix) + formatIsoDuration(*duration);
    }
    return std::string(synonyms.contains(text) ? synonyms.at(text) : text);
}

std::string spellTimestampType(std::string_view text)
{
    if (text == "createtime") {
        return "CreateTime";
    }
    return std::string(text == "logappendtime" ? "LogAppendTime" : text);
}

std::string spellPartitions(std::string_view text)
{
    if (text == "true" || text == "false") {
        return text == "true" ? "all" : "no";
    }
    return fmt::format("{}", fmt::join(itemsOf(text), ","));
}

std::optional<std::vector<PartitionId>> parsePartitions(std::string_view text)
{
    std::set<PartitionId> partitions;
    for (const std::string& item : itemsOf(text)) {
        std::int32_t index = -1;
        const char* end = item.data() + item.size();
        if (std::from_chars(item.data(), end, index).ptr != end || index < 0 || index >= mostPartitions) {
            return std::nullopt;
        }
        partitions.insert(PartitionId{index});
    }
    return partitions.empty() ? std::nullopt : std::optional(std::vector(partitions.begin(), partitions.end()));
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
