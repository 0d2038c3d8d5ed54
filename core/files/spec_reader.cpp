#include "core/files/spec_reader.h"

#include "core/files/quantities.h"
#include "core/files/spelling.h"
#include "core/scenario/editing.h"
#include "core/scenario/topic_pattern.h"
#include "core/settings/kafka_spelling.h"

#include <fmt/format.h>

namespace offsetlab {
namespace {

std::string readNewName(TableReader& reader, Scope scope)
{
    std::string name = reader.required("name", reader.text("name"));
    const std::optional<NameFault> fault = checkName(scope, name);
    if (fault == NameFault::Empty) {
        reader.fail("name", "name cannot be empty");
    }
    if (fault == NameFault::NotATopicName) {
        reader.fail("name", fmt::format("Kafka does not allow {:?} as a topic name: use up to 249 of a-z, A-Z, 0-9, "
                                        "\".\", \"_\" and \"-\"",
                                        name));
    }
    return name;
}

std::string readFormerName(TableReader& reader)
{
    return reader.text("formerly").value_or("");
}

/// One for each of the first partitions. A single number is for all of them.
std::vector<Offset> readOffsets(TableReader& reader, std::string_view key, std::int64_t partitions)
{
    const toml::node* node = reader.node(key);
    if (node == nullptr || !node->is_array()) {
        const std::optional<std::int64_t> all = reader.integer(key, 0, largestOffset);
        return std::vector<Offset>(all ? indexOf(partitions) : 0, Offset{all.value_or(0)});
    }
    std::vector<Offset> offsets;
    for (const toml::node& item : *node->as_array()) {
        const std::int64_t offset = item.value_exact<std::int64_t>().value_or(-1);
        if (offset < 0 || offset > largestOffset || std::ssize(offsets) == partitions) {
            reader.fail(
                key,
                fmt::format(
                    "{} must be an offset from 0 to {}, or a list of them with no more than the {} of its partitions",
                    key, largestOffset, partitions));
        }
        offsets.push_back(Offset{offset});
    }
    return offsets;
}

std::vector<OffsetRange> readLogs(TableReader& reader, std::int64_t partitions)
{
    const std::vector<Offset> starts = readOffsets(reader, "log_start", partitions);
    const std::vector<Offset> ends = readOffsets(reader, "log_end", partitions);
    std::vector<OffsetRange> logs(std::max(starts.size(), ends.size()));
    for (std::size_t index = 0; index < logs.size(); ++index) {
        logs[index].begin = index < starts.size() ? starts[index] : Offset{0};
        logs[index].end = index < ends.size() ? ends[index] : logs[index].begin;
        if (logs[index].end < logs[index].begin) {
            reader.fail("log_end", fmt::format("log_end is below log_start for partition {}", index));
        }
    }
    if (recordsIn(logs) > mostRecordsAtStart) {
        reader.fail("log_end",
                    fmt::format("a scene can begin with {} records at most; raise log_start", mostRecordsAtStart));
    }
    return logs;
}

BookmarkSpec readBookmark(TableReader& row, const Roster& roster, const GroupSpec& group)
{
    BookmarkSpec bookmark{readName(row, roster, Scope::Topic)};
    bookmark.partition = row.required("partition", readPartition(row, roster, bookmark.topic));
    if (const std::optional<std::int64_t> committed = row.integer("committed", 0, largestOffset)) {
        bookmark.committed = Offset{*committed};
    }
    if (const std::optional<std::string> owner = row.text("owner")) {
        std::vector<std::string> names;
        while (std::ssize(names) < group.settings.consumers) {
            names.push_back(consumerName(group.name, std::ssize(names) + 1, group.consumerNames));
        }
        bookmark.owner = static_cast<std::int64_t>(row.reference("owner", *owner, "consumer in this group", names)) + 1;
    }
    std::vector<Diagnostic> none;
    row.finish(KafkaRole::None, none);
    return bookmark;
}

std::vector<BookmarkSpec> readBookmarks(TableReader& reader, const Roster& roster, const GroupSpec& group)
{
    std::vector<BookmarkSpec> bookmarks;
    const toml::node* node = reader.node("bookmarks");
    if (node == nullptr || (node->is_array() && node->as_array()->empty())) {
        return bookmarks;
    }
    if (!node->is_array_of_tables()) {
        reader.fail("bookmarks", "bookmarks must be a list such as [{ partition = 0, committed = 5 }]");
    }
    std::set<std::pair<std::string, PartitionId>> places;
    for (const toml::node& item : *node->as_array()) {
        TableReader row(*item.as_table(), "a bookmark");
        const BookmarkSpec& added = bookmarks.emplace_back(readBookmark(row, roster, group));
        if (!places.emplace(added.topic, added.partition).second) {
            row.fail("partition", fmt::format("{}-{} has two bookmarks", added.topic, number(added.partition)));
        }
    }
    return bookmarks;
}

std::vector<std::string> readConsumerNames(TableReader& reader)
{
    std::vector<std::string> names = reader.texts("names").value_or(std::vector<std::string>{});
    if (std::ranges::any_of(names,
                            [](const std::string& name) { return checkName(Scope::Consumer, name).has_value(); })) {
        reader.fail("names", "a consumer's name cannot be empty");
    }
    return names;
}

/// A class of somebody's own is a real setting that is not modelled, and not a mistake.
void passOverCustomAssignor(TableReader& reader)
{
    constexpr std::string_view key = "partition.assignment.strategy";
    const std::optional<std::string> list = reader.property(key);
    if (list && namesForeignClass(*list)) {
        reader.passOver(key, fmt::format("{} names a class that is not Kafka's own, and so not modelled; use range, "
                                         "round-robin, sticky or cooperative-sticky",
                                         key));
    } else if (list && list->find_first_of(",.") != std::string::npos) {
        reader.valueOrObjection(*findSetting(consumerSettings(), key));
    }
}

void objectToRejected(TableReader& reader, const ConsumerSettings& settings)
{
    for (const std::string_view name : settingsRejectedFor(settings)) {
        if (reader.has(name)) {
            reader.object(name, whyRejected(name, settings));
        }
    }
    if (settings.isShare && reader.has("share.isolation.level")) {
        reader.object("share.isolation.level",
                      "share.isolation.level is not modelled; a share group here reads uncommitted records");
    }
    if (settings.isShare && reader.has("enable.auto.commit")) {
        reader.object("enable.auto.commit", whyRejected("enable.auto.commit", settings));
    }
}

/// What only a share group takes would do nothing in another.
void objectToShareSettings(TableReader& reader, const GroupSpec& group)
{
    const auto check = [&reader](const auto& table, const auto& settings) {
        for (const auto& setting : table) {
            if (setting.name.starts_with("share.") && setting.get(settings) != setting.get({})) {
                reader.object(setting.name,
                              fmt::format(R"({} is for a share group; add type = "share")", setting.name));
            }
        }
    };
    check(groupSettings(), group.settings);
    check(consumerSettings(), group.consumer);
}

/// As Kafka's ProducerConfig does. It only switches idempotence off where that was not asked for in so many words.
void objectToClashes(TableReader& reader, const ProducerSettings& settings)
{
    if (settings.wantsIdempotence && !settings.isIdempotent() && reader.has("enable.idempotence")) {
        reader.object("enable.idempotence",
                      "Kafka's client rejects enable.idempotence = true without acks = all and retries; remove one");
    }
    constexpr std::string_view inFlight = "max.in.flight.requests.per.connection";
    if (settings.wantsIdempotence && settings.mostInFlight > ProducerSettings::batchesRemembered
        && reader.has(inFlight)) {
        reader.object(inFlight,
                      fmt::format("Kafka's client rejects {} above 5 unless enable.idempotence = false", inFlight));
    }
    if (settings.deliveryTimeout - settings.requestTimeout < (settings.lingers() ? settings.linger : Millis{0})
        && reader.has("delivery.timeout.ms")) {
        reader.object(
            "delivery.timeout.ms",
            "delivery.timeout.ms cannot be less than linger.ms and request.timeout.ms together; lower those too");
    }
}

/// In the table's order, as the same changes are when a saved file has them.
template <typename Owner>
void addChange(std::vector<SettingChange>& changes, const SettingsTable<Owner>& table, SettingChange change)
{
    std::erase_if(changes, [&change](const SettingChange& each) { return each.name == change.name; });
    changes.push_back(std::move(change));
    std::ranges::sort(changes, {}, [&table](const SettingChange& each) { return findSetting(table, each.name); });
}

} // namespace

TopicSpec readTopicSpec(TableReader& reader, const TopicSettings& defaults)
{
    // To Kafka's tools, -1 asks for the broker's default.
    if (reader.property("replication.factor") == "-1") {
        reader.ignore("replication.factor");
    }
    TopicSpec topic{readNewName(reader, Scope::Topic),
                    withChanges(topicSettings(), reader.changes(topicSettings()), defaults), readFormerName(reader)};
    topic.logs = readLogs(reader, topic.settings.partitions);
    if (!topic.settings.compactionLagsFit()) {
        reader.fail("max.compaction.lag.ms", "max.compaction.lag.ms cannot be less than min.compaction.lag.ms");
    }
    return topic;
}

Interest readInterest(TableReader& reader, const Roster& roster)
{
    Interest interest{reader.texts("topics").value_or(std::vector<std::string>{}), reader.text("pattern").value_or("")};
    for (const std::string& name : interest.topics) {
        reader.reference("topics", name, "topic", roster.names(Scope::Topic));
    }
    if (interest.topics.empty() && reader.has("topics")) {
        reader.fail("topics", "topics needs at least one topic; leave it out to read them all");
    }
    if (reader.has("pattern") && reader.has("topics")) {
        reader.fail("pattern", "a consumer subscribes to topics or to a pattern; remove one");
    }
    if (reader.has("pattern") && !isTopicPattern(interest.pattern)) {
        reader.fail("pattern",
                    fmt::format(R"(pattern must be a regular expression of up to {} characters, such as "orders-.*")",
                                longestPattern));
    }
    return interest;
}

ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster)
{
    ProducerSpec producer{readNewName(reader, Scope::Producer), readName(reader, roster, Scope::Topic),
                          withChanges(producerSettings(), producerChanges(reader)), readFormerName(reader)};
    objectToClashes(reader, producer.settings);
    return producer;
}

GroupSpec readGroupSpec(TableReader& reader, const Roster& roster)
{
    const std::string name = readNewName(reader, Scope::Group);
    const Interest interest = readInterest(reader, roster);
    GroupSpec group{name,
                    interest.topics,
                    withChanges(groupSettings(), reader.changes(groupSettings())),
                    withChanges(consumerSettings(), consumerChanges(reader, roster)),
                    readConsumerNames(reader),
                    readFormerName(reader),
                    interest.pattern};
    group.bookmarks = readBookmarks(reader, roster, group);
    objectToRejected(reader, runnableIn(group.settings.type, group.consumer));
    if (group.settings.type == GroupType::Consumer) {
        objectToShareSettings(reader, group);
    } else if (group.settings.shareHeartbeatInterval >= group.settings.shareSessionTimeout) {
        reader.fail("share.heartbeat.interval.ms",
                    "share.heartbeat.interval.ms must be less than share.session.timeout.ms");
    }
    if (!heartbeatFitsSession(group.consumer)) {
        reader.fail("heartbeat.interval.ms",
                    fmt::format("heartbeat.interval.ms ({}) must be less than session.timeout.ms ({})",
                                formatTime(group.consumer.heartbeatInterval),
                                formatTime(group.consumer.sessionTimeout)));
    }
    return group;
}

std::vector<SettingChange> producerChanges(TableReader& reader)
{
    constexpr std::string_view key = "partitioner.class";
    reader.valueOrObjection(*findSetting(producerSettings(), "partitioner.ignore.keys"));
    std::vector<SettingChange> changes = reader.changes(producerSettings());
    const std::optional<std::string> given = reader.property(key);
    if (!given || given == "null" || given->empty()) {
        return changes;
    }
    if (namesForeignClass(*given)) {
        reader.object(
            key,
            fmt::format(
                R"({} names a class that is not Kafka's own, and so not modelled; use partitioner = "round-robin", or give partition in a produce action)",
                key));
        return changes;
    }

    // Kafka 4 has only the first. Naming any class switches partitioner.ignore.keys off.
    const std::vector<std::string> classes{"RoundRobinPartitioner", "DefaultPartitioner", "UniformStickyPartitioner"};
    const std::string name = given->substr(given->rfind('.') + 1);
    const auto known = std::ranges::find(classes, name, folded);
    if (known == classes.end()) {
        reader.object(key, fmt::format("{} names no partitioner of Kafka's{}", key, didYouMean(name, classes)));
        return changes;
    }
    const SettingChange kind{"partitioner", std::string(known == classes.begin() ? "round-robin" : "default")};
    if (reader.has(kind.name) && std::ranges::count(changes, kind) == 0) {
        reader.object(key, fmt::format("{} contradicts partitioner; remove one", key));
        return changes;
    }
    addChange(changes, producerSettings(), kind);
    addChange(changes, producerSettings(), {"partitioner.ignore.keys", *known == classes.back()});
    return changes;
}

std::vector<SettingChange> consumerChanges(TableReader& reader, const Roster& roster)
{
    passOverCustomAssignor(reader);
    reader.valueOrObjection(*findSetting(consumerSettings(), "group.instance.id"));
    for (const std::string_view key : {"output", "dead_letter_topic"}) {
        if (const std::string topic = reader.text(key).value_or(""); !topic.empty()) {
            reader.reference(key, topic, "topic", roster.names(Scope::Topic));
        }
    }
    for (const std::string& topic : reader.texts("retry_topics").value_or(std::vector<std::string>{})) {
        reader.reference("retry_topics", topic, "topic", roster.names(Scope::Topic));
    }
    std::vector<SettingChange> changes = reader.changes(consumerSettings());
    if (const auto protocol = std::ranges::find(changes, "group.protocol", &SettingChange::name);
        protocol != changes.end()) {
        objectToRejected(reader, withChanges(consumerSettings(), {*protocol}));
    }

    const std::optional<bool> autoCommit = reader.flag("enable.auto.commit");
    if (!autoCommit) {
        return changes;
    }
    const auto mode = std::ranges::find(changes, "commit", &SettingChange::name);
    if (mode == changes.end()) {
        const CommitMode clients = withChanges(consumerSettings(), changes).commit;
        addChange(changes, consumerSettings(),
                  {"commit", std::string(policyOf(*autoCommit ? clients : CommitMode::Never).name)});
    } else if (const auto& name = std::get<std::string>(mode->value);
               withChanges(consumerSettings(), {*mode}).commitPolicy().isAutomatic() != *autoCommit) {
        reader.fail("enable.auto.commit",
                    fmt::format("enable.auto.commit = {} contradicts commit = {:?}; remove one", *autoCommit, name));
    }
    return changes;
}

} // namespace offsetlab
