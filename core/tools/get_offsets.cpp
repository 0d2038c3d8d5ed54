#include "core/files/quantities.h"
#include "core/tools/catalogue.h"
#include "core/tools/lookup.h"
#include "core/tools/shell_words.h"
#include "core/views/directory.h"
#include "core/world/world.h"

#include <fmt/format.h>

namespace offsetlab::tools {
namespace {

/// The tool's own numbers for them.
enum class NamedTime : std::int8_t { Latest = -1, Earliest = -2, MaxTimestamp = -3, EarliestLocal = -4 };

std::int64_t timeAskedFor(const Options& options)
{
    constexpr std::array<std::string_view, 6> names{"latest",         "earliest",      "max-timestamp",
                                                    "earliest-local", "latest-tiered", "earliest-pending-upload"};
    const std::string text = options.text("time").value_or("latest");
    if (const auto index = std::distance(names.begin(), std::ranges::find(names, text)); index < std::ssize(names)) {
        return -1 - index;
    }
    if (const std::optional<std::int64_t> time = parseInteger(text)) {
        return *time;
    }
    throw Exit(Exit::Kind::Failure, fmt::format("Malformed time argument {}. Please use -1 or latest / -2 or earliest "
                                                "/ -3 or max-timestamp / -4 or earliest-local / -5 or latest-tiered / "
                                                "-6 or earliest-pending-upload, or a specified long format timestamp",
                                                text));
}

std::optional<Offset> offsetAt(const PartitionLog& log, std::int64_t time, Millis startDate)
{
    if (time == number(NamedTime::Latest)) {
        return log.highWatermark();
    }
    if (time == number(NamedTime::Earliest) || time == number(NamedTime::EarliestLocal)) {
        return log.offsets().begin;
    }
    if (time == number(NamedTime::MaxTimestamp) && !log.segments().empty()) {
        return log.firstAtOrAfter(log.largestTimestampUpTo(log.segments().size() - 1));
    }
    return time < 0 ? std::nullopt : log.firstAtOrAfter(Millis{time} - startDate);
}

/// "2", "0-3", "-3" or "2-", each without its end; or empty, for all.
bool isWithin(PartitionId partition, const std::string& range)
{
    const auto bound = [&range](const std::string& text, std::int64_t fallback) {
        if (const std::optional<std::int64_t> value = text.empty() ? fallback : parseInteger(text)) {
            return *value;
        }
        throw Exit(Exit::Kind::Failure, "Invalid rule specification: " + range);
    };
    const std::size_t dash = range.find('-');
    return dash == std::string::npos ? number(partition) == bound(range, number(partition))
                                     : bound(range.substr(0, dash), 0) <= number(partition)
                                           && number(partition) < bound(range.substr(dash + 1), mostPartitions);
}

/// Each is a pattern of topics, and a range of their partitions.
std::vector<std::pair<std::string, std::string>> rulesOf(const Options& options)
{
    std::vector<std::pair<std::string, std::string>> rules;
    if (const auto list = options.text("topic-partitions")) {
        if (options.countOf({"topic", "partitions"}) > 0) {
            throw Exit(Exit::Kind::Failure, "--topic-partitions cannot be used with --topic or --partitions");
        }
        for (const std::string& rule : piecesOf(*list, ',')) {
            const std::size_t colon = rule.find(':');
            rules.emplace_back(colon == 0 ? ".*" : rule.substr(0, colon),
                               colon == std::string::npos ? "" : rule.substr(colon + 1));
        }
        return rules;
    }
    const std::vector<std::string> partitions = piecesOf(options.text("partitions").value_or(""), ',');
    for (const std::string& partition : partitions.empty() ? std::vector<std::string>(1) : partitions) {
        rules.emplace_back(options.text("topic").value_or(".*"), partition);
    }
    return rules;
}

} // namespace

void runGetOffsets(const Options& options, const Cluster& cluster, Response& response)
{
    options.require("bootstrap-server");
    const World& world = cluster.world;
    const std::int64_t time = timeAskedFor(options);
    std::map<std::pair<std::string, PartitionId>, TopicPartition> chosen;
    for (const auto& [pattern, range] : rulesOf(options)) {
        refuseInternalTopic(pattern);
        for (const TopicId topic : topicsMatching(world, pattern)) {
            for (const TopicPartition each : world.partitionsOf(topic)) {
                if (isWithin(each.partition, range)) {
                    chosen[{nameOf(world, topic), each.partition}] = each;
                }
            }
        }
    }
    if (chosen.empty()) {
        throw Exit(Exit::Kind::Failure, "Could not match any topic-partitions with the specified filters");
    }
    for (const auto& [place, partition] : chosen) {
        if (const std::optional<Offset> offset = offsetAt(world.broker().log(partition), time, cluster.startDate)) {
            response.text += fmt::format("{}:{}:{}\n", place.first, number(place.second), number(*offset));
        }
    }
}

} // namespace offsetlab::tools
