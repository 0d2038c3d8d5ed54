#include "core/files/spec_reader.h"

#include "core/files/quantities.h"
#include "core/files/spelling.h"
#include "core/scenario/editing.h"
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

std::vector<std::string> readSubscription(TableReader& reader, const Roster& roster)
{
    std::vector<std::string> topics = reader.texts("topics").value_or(std::vector<std::string>{});
    for (const std::string& name : topics) {
        reader.reference("topics", name, "topic", roster.names(Scope::Topic));
    }
    if (topics.empty() && reader.has("topics")) {
        reader.fail("topics", "topics needs at least one topic; leave it out to read them all");
    }
    return topics;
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

void objectToRejected(TableReader& reader, GroupProtocol protocol)
{
    for (const std::string_view name : settingsRejectedUnder(protocol)) {
        if (reader.has(name)) {
            reader.object(name, whyRejected(name, protocol));
        }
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
    return {readNewName(reader, Scope::Topic), withChanges(topicSettings(), reader.changes(topicSettings()), defaults),
            readFormerName(reader)};
}

ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster)
{
    return {readNewName(reader, Scope::Producer), readName(reader, roster, Scope::Topic),
            withChanges(producerSettings(), producerChanges(reader)), readFormerName(reader)};
}

GroupSpec readGroupSpec(TableReader& reader, const Roster& roster)
{
    GroupSpec group{readNewName(reader, Scope::Group),
                    readSubscription(reader, roster),
                    withChanges(groupSettings(), reader.changes(groupSettings())),
                    withChanges(consumerSettings(), consumerChanges(reader, roster)),
                    readConsumerNames(reader),
                    readFormerName(reader)};
    objectToRejected(reader, group.consumer.protocol);
    if (group.settings.consumers > 1 && !group.consumer.instanceId.empty()) {
        reader.object("group.instance.id", "several consumers with one group.instance.id fence each other, which is "
                                           "not modelled; use static = true, which gives each its own");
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
    if (const std::string output = reader.text("output").value_or(""); !output.empty()) {
        reader.reference("output", output, "topic", roster.names(Scope::Topic));
    }
    std::vector<SettingChange> changes = reader.changes(consumerSettings());
    if (const auto protocol = std::ranges::find(changes, "group.protocol", &SettingChange::name);
        protocol != changes.end()) {
        objectToRejected(reader, withChanges(consumerSettings(), {*protocol}).protocol);
    }

    const std::optional<bool> autoCommit = reader.flag("enable.auto.commit");
    if (!autoCommit) {
        return changes;
    }
    const auto mode = std::ranges::find(changes, "commit", &SettingChange::name);
    if (mode == changes.end()) {
        addChange(changes, consumerSettings(), {"commit", std::string(*autoCommit ? "auto" : "never")});
    } else if (const auto& name = std::get<std::string>(mode->value);
               withChanges(consumerSettings(), {*mode}).commitPolicy().isAutomatic() != *autoCommit) {
        reader.fail("enable.auto.commit",
                    fmt::format("enable.auto.commit = {} contradicts commit = {:?}; remove one", *autoCommit, name));
    }
    return changes;
}

} // namespace offsetlab
