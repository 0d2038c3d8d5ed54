#include "core/scenario/spec_reader.h"

#include "core/model/editing.h"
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
                    withChanges(consumerSettings(), consumerChanges(reader)),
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

} // namespace offsetlab
