#include "core/tools/console_consumer.h"

#include "core/files/quantities.h"
#include "core/tools/console_producer.h"
#include "core/tools/dates.h"
#include "core/tools/lookup.h"
#include "core/views/directory.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

constexpr std::int64_t recordsAtOnce = 500;

void checkConsumerOptions(const Options& options, Response& response)
{
    demand(options.countOf({"topic", "include"}) == 1,
           "Exactly one of the following arguments is required: [topic], [include]");
    if (options.has("partition")) {
        demand(options.has("topic"), "The topic is required when partition is specified.");
        demand(options.countOf({"from-beginning", "offset"}) < 2,
               "Options from-beginning and offset cannot be specified together.");
        demand(!options.has("group"), "Options group and partition cannot be specified together.");
    } else {
        demand(!options.has("offset"), "The partition is required when offset is specified.");
    }
    options.require("bootstrap-server");
    for (const auto& [old, current] :
         {std::pair("consumer-property", "command-property"), {"property", "formatter-property"}}) {
        if (options.has(old)) {
            response.text += fmt::format(
                "Option --{} is deprecated and will be removed in a future version. Use --{} instead.\n", old, current);
        }
    }
}

std::string valueOr(const std::map<std::string, std::string>& properties, const std::string& key, const char* fallback)
{
    return properties.contains(key) ? properties.at(key) : fallback;
}

} // namespace

ConsoleConsumer::ConsoleConsumer(const Options& options, const Cluster& cluster, Response& response)
    : m_pattern(options.text(options.has("topic") ? "topic" : "include").value_or(""))
    , m_isOneTopic(options.has("topic"))
    , m_partition(options.integer("partition"))
    , m_group(options.text("group"))
    , m_format(options.properties({"property", "formatter-property"}))
    , m_mostRecords(options.integer("max-messages").value_or(-1))
    , m_lastRecord(timeOf(cluster.world))
{
    checkConsumerOptions(options, response);
    refuseInternalTopic(m_pattern);
    const auto settings = options.properties({"consumer-property", "command-property"});
    m_group = !m_group && !m_partition && settings.contains("group.id") ? settings.at("group.id") : m_group;
    m_startsAtEarliest = options.has("from-beginning") || valueOr(settings, "auto.offset.reset", "") == "earliest";
    m_commits = folded(valueOr(settings, "enable.auto.commit", "true")) == "true";
    const bool readsCommitted =
        options.text("isolation-level").value_or(valueOr(settings, "isolation.level", "")) == "read_committed";
    m_isolation = readsCommitted ? IsolationLevel::ReadCommitted : IsolationLevel::ReadUncommitted;
    const Millis patience{options.integer("timeout-ms").value_or(-1)};
    m_patience = patience < Millis{0} ? never : patience;
    readStart(options);
    if (const auto group = findGroup(cluster.world, m_group.value_or(""));
        group && !isInactive(stateOf(cluster.world, *group))) {
        throw Exit(Exit::Kind::NotSimulated,
                   fmt::format("{} has members. The real tool would join it and take partitions from them, as a "
                               "consumer added on the stage does. Stop them first, or leave out the group.",
                               *m_group));
    }
    if (!m_partition && folded(valueOr(settings, "group.protocol", "")) != "consumer") {
        response.text += "The consumer rebalance protocol (KIP-848) is production-ready! Set group.protocol=consumer "
                         "to try it out. See https://kafka.apache.org/documentation/#consumer_rebalance_protocol\n";
    }
    if (m_isOneTopic) {
        askForTopic(m_pattern, "Consumer clientId=console-consumer", cluster, response);
    }
}

void ConsoleConsumer::readStart(const Options& options)
{
    const std::string text = options.text("offset").value_or("latest");
    if (const std::optional<std::int64_t> offset = parseInteger(text); offset >= 0) {
        m_start = Offset{*offset};
        return;
    }
    demand(folded(text) == "earliest" || folded(text) == "latest",
           fmt::format("The provided offset value '{}' is incorrect. Valid values are 'earliest', 'latest', or a "
                       "non-negative long.",
                       text));
    m_startsAtEarliest = m_startsAtEarliest || folded(text) == "earliest";
}

ConsoleConsumer::State ConsoleConsumer::read(const Cluster& cluster, Response& response)
{
    const World& world = cluster.world;
    std::vector<TopicId> topics = m_isOneTopic ? std::vector<TopicId>() : topicsMatching(world, m_pattern);
    if (const std::optional<TopicId> topic = liveTopic(world, m_pattern); topic && m_isOneTopic) {
        topics.push_back(*topic);
    }
    std::int64_t room = m_mostRecords < 0 ? recordsAtOnce : std::min(recordsAtOnce, m_mostRecords - m_records);
    for (const TopicId topic : topics) {
        for (const TopicPartition each : world.partitionsOf(topic)) {
            if (m_partition.value_or(number(each.partition)) == number(each.partition)) {
                room -= print(cluster, each, room, response);
            }
        }
    }
    const bool hasGivenUp = room > 0 && world.now() - m_lastRecord >= m_patience;
    if (hasGivenUp) {
        response.text +=
            logLine(cluster, "ERROR",
                    "Error processing message, terminating consumer process: ", "tools.consumer.ConsoleConsumer")
            + "org.apache.kafka.common.errors.TimeoutException\n";
    }
    if (hasGivenUp || m_records == m_mostRecords) {
        close(world, response);
        return State::Ended;
    }
    return room == 0 ? State::Behind : State::Waiting;
}

void ConsoleConsumer::close(const World& world, Response& response) const
{
    response.text += fmt::format("Processed a total of {} messages\n", m_records);
    if (!m_group || !m_commits) {
        return;
    }
    const std::optional<GroupId> group = findGroup(world, *m_group);
    std::vector<Action> commits;
    std::vector<std::string> topics;
    for (const auto& [place, position] : m_positions) {
        const std::optional<TopicId> topic = liveTopic(world, place.first);
        if (topic && (!group || committedOffset(world, *group, {*topic, place.second}) != position)) {
            commits.emplace_back(action::ResetOffsets{*m_group, place.first, place.second, position});
            topics.push_back(place.first);
        }
    }
    if (!group && !topics.empty()) {
        response.actions.push_back(additionOf(*m_group, topics));
    }
    std::ranges::copy(commits, std::back_inserter(response.actions));
}

Offset& ConsoleConsumer::positionIn(const World& world, TopicPartition partition)
{
    const PartitionLog& log = world.broker().log(partition);
    const Offset byPolicy = m_startsAtEarliest ? log.offsets().begin : log.readable(m_isolation).end;
    const std::optional<GroupId> group = findGroup(world, m_group.value_or(""));
    const std::optional<Offset> start = group ? committedOffset(world, *group, partition) : m_start;
    const auto [entry, isNew] =
        m_positions.try_emplace({nameOf(world, partition.topic), partition.partition}, start.value_or(byPolicy));
    Offset& position = entry->second;
    if (position < log.offsets().begin || (isNew && position > log.offsets().end)) {
        position = byPolicy;
    }
    // The clock may have been turned back.
    return position = std::min(position, log.offsets().end);
}

std::int64_t ConsoleConsumer::print(const Cluster& cluster, TopicPartition partition, std::int64_t most,
                                    Response& response)
{
    const PartitionLog& log = cluster.world.broker().log(partition);
    Offset& position = positionIn(cluster.world, partition);
    std::int64_t printed = 0;
    while (printed < most && position < log.readable(m_isolation).end) {
        const Record* record = log.findFrom(position);
        position =
            record == nullptr ? log.highWatermark() : std::min(record->offset + 1, log.readable(m_isolation).end);
        if (record != nullptr && record->offset < position && !record->isMarker()
            && (m_isolation == IsolationLevel::ReadUncommitted || !log.aborted().contains(record->offset))) {
            response.text += lineOf(cluster, partition, *record);
            m_lastRecord = cluster.world.now();
            ++printed;
        }
    }
    m_records += printed;
    return printed;
}

std::string ConsoleConsumer::lineOf(const Cluster& cluster, TopicPartition partition, const Record& record) const
{
    const auto textOf = [this](const Payload& payload) {
        return payload.isNull() ? valueOr(m_format, "null.literal", "null") : std::string(payload.bytes());
    };
    const bool isCreateTime = settingsOf(cluster.world, partition.topic).timestampType == TimestampType::CreateTime;
    std::vector<std::string> parts;
    for (const auto& [key, part] : std::initializer_list<std::pair<std::string, std::string>>{
             {"print.timestamp", fmt::format("{}:{}", isCreateTime ? "CreateTime" : "LogAppendTime",
                                             (cluster.startDate + record.timestamp).count())},
             {"print.partition", fmt::format("Partition:{}", number(partition.partition))},
             {"print.offset", fmt::format("Offset:{}", number(record.offset))},
             {"print.headers", "NO_HEADERS"},
             {"print.key", textOf(record.key)},
             {"print.value", textOf(record.value)}}) {
        if (folded(valueOr(m_format, key, key == "print.value" ? "true" : "false")) == "true") {
            parts.push_back(part);
        }
    }
    return fmt::format("{}\n", fmt::join(parts, valueOr(m_format, "key.separator", "\t")));
}

} // namespace offsetlab::tools
