#include "core/scenario/spec_reader.h"

#include "core/model/editing.h"
#include "core/model/kafka_spelling.h"
#include "core/scenario/quantities.h"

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
    const toml::node* given = reader.node(key);
    if (given != nullptr && given->is_array()) {
        given = given->as_array()->get(0);
    }
    const std::string name = given == nullptr ? "" : spellAssignor(folded(given->value_or(std::string())));
    if (name.find('.') != std::string::npos) {
        reader.passOver(key);
    }
}

} // namespace

TopicSpec readTopicSpec(TableReader& reader)
{
    return {readNewName(reader, Scope::Topic), withChanges(topicSettings(), reader.changes(topicSettings())),
            readFormerName(reader)};
}

ProducerSpec readProducerSpec(TableReader& reader, const Roster& roster)
{
    return {readNewName(reader, Scope::Producer), readName(reader, roster, Scope::Topic),
            withChanges(producerSettings(), reader.changes(producerSettings())), readFormerName(reader)};
}

GroupSpec readGroupSpec(TableReader& reader, const Roster& roster)
{
    GroupSpec group{readNewName(reader, Scope::Group),
                    readSubscription(reader, roster),
                    withChanges(groupSettings(), reader.changes(groupSettings())),
                    withChanges(consumerSettings(), consumerChanges(reader, roster)),
                    readConsumerNames(reader),
                    readFormerName(reader)};
    if (!heartbeatFitsSession(group.consumer)) {
        reader.fail("heartbeat.interval.ms",
                    fmt::format("heartbeat.interval.ms ({}) must be less than session.timeout.ms ({})",
                                formatTime(group.consumer.heartbeatInterval),
                                formatTime(group.consumer.sessionTimeout)));
    }
    return group;
}

std::vector<SettingChange> consumerChanges(TableReader& reader, const Roster& roster)
{
    passOverCustomAssignor(reader);
    if (const std::string output = reader.text("output").value_or(""); !output.empty()) {
        reader.reference("output", output, "topic", roster.names(Scope::Topic));
    }
    std::vector<SettingChange> changes = reader.changes(consumerSettings());
    const std::optional<bool> autoCommit = reader.flag("enable.auto.commit");
    if (!autoCommit) {
        return changes;
    }
    const auto mode = std::ranges::find(changes, "commit", &SettingChange::name);
    if (mode == changes.end()) {
        // In the table's order, as the same changes are when a saved file has them.
        changes.push_back({"commit", std::string(*autoCommit ? "auto" : "never")});
        std::ranges::sort(changes, {},
                          [](const SettingChange& each) { return findSetting(consumerSettings(), each.name); });
    } else if (const auto& name = std::get<std::string>(mode->value); name.starts_with("auto") != *autoCommit) {
        reader.fail("enable.auto.commit",
                    fmt::format("enable.auto.commit = {} contradicts commit = {:?}; remove one", *autoCommit, name));
    }
    return changes;
}

} // namespace offsetlab
