#include "core/views/scene_plan.h"

#include "core/protocol/key_hash.h"
#include "core/scenario/classroom.h"
#include "core/scenario/roster.h"
#include "core/settings/kafka_spelling.h"
#include "core/views/directory.h"

#include <array>
#include <map>

namespace offsetlab {

namespace {

/// Each stem in turn, and then each again with a number.
std::string unusedName(const Scenario& scenario, Scope scope, const std::vector<std::string>& stems,
                       const std::string& joint = {})
{
    const Roster roster(scenario);
    for (std::size_t i = 0;; ++i) {
        std::string name = stems[i % stems.size()];
        if (i >= stems.size()) {
            name += joint + std::to_string(i / stems.size() + 1);
        }
        if (!roster.has({scope, name})) {
            return name;
        }
    }
}

/// Names whose hashes reach every partition equally: two for each of a few, and otherwise one.
std::vector<std::string> customersFor(std::int64_t partitions)
{
    constexpr std::array names{"Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou", "Max"};
    const std::int64_t each = partitions <= 4 ? 2 : 1;
    std::map<PartitionId, std::int64_t> reached;
    std::vector<std::string> keys;
    for (std::size_t index = 0; std::ssize(keys) < each * partitions; ++index) {
        std::string key = names.at(index % names.size());
        key += index < names.size() ? "" : std::to_string(index / names.size() + 1);
        if (++reached[partitionForKey(key, static_cast<std::int32_t>(partitions))] <= each) {
            keys.push_back(std::move(key));
        }
    }
    return keys;
}

} // namespace

AdditionOffer offerToAdd(const Scenario& scenario, const World& world, Scope wanted)
{
    std::vector<std::string> topics;
    for (const TopicId topic : topicIds(world)) {
        topics.push_back(nameOf(world, topic));
    }
    if (wanted == Scope::Topic || topics.empty()) {
        return {{{Scope::Topic, unusedName(scenario, Scope::Topic, {"orders", "payments", "shipments"})}, 3},
                mostPartitions};
    }
    if (wanted == Scope::Producer) {
        return {{{wanted, unusedName(scenario, wanted, {"shop", "app", "till"})}, 1, {topics.back()}}, 1, topics};
    }
    return {
        {{Scope::Group, unusedName(scenario, Scope::Group, {"billing", "analytics", "shipping"})}, 1, {topics.back()}},
        mostConsumersInGroup,
        topics};
}

std::optional<Action> additionOf(const World& world, const NewItem& item)
{
    const std::string& name = item.subject.name;
    // A group that names no topic would read them all, which nobody means by ticking none.
    if (item.subject.scope != Scope::Topic && item.topics.empty()) {
        return std::nullopt;
    }
    switch (item.subject.scope) {
    case Scope::Topic: return action::AddTopic{classroom::topic(name, item.count, item.copies)};
    case Scope::Producer: {
        const std::optional<TopicId> topic = findTopic(world, item.topics.front());
        return action::AddProducer{classroom::producer(name, item.topics.front(),
                                                       customersFor(topic ? settingsOf(world, *topic).partitions : 1))};
    }
    case Scope::Group:
        return action::AddGroup{
            (item.type == GroupType::Share ? classroom::shareGroup : classroom::group)(name, item.topics, item.count)};
    case Scope::Consumer:
    case Scope::Broker:
    case Scope::Run: break;
    }
    return std::nullopt;
}

std::optional<Action> removalOf(const Subject& subject)
{
    switch (subject.scope) {
    case Scope::Topic: return action::RemoveTopic{subject.name};
    case Scope::Producer: return action::RemoveProducer{subject.name};
    case Scope::Group: return action::RemoveGroup{subject.name};
    case Scope::Consumer: return action::RemoveConsumer{subject.name};
    case Scope::Broker:
    case Scope::Run: break;
    }
    return std::nullopt;
}

std::optional<Action> onePartitionMore(const World& world, TopicId topic)
{
    const std::int64_t present = settingsOf(world, topic).partitions;
    if (present >= mostPartitions) {
        return std::nullopt;
    }
    return action::AddPartitions{nameOf(world, topic), present + 1};
}

std::vector<Action> outputTopicFor(const Scenario& scenario, const std::string& group)
{
    const std::string stem = checkName(Scope::Topic, group + "-out-000") ? "output" : group + "-out";
    const std::string name = unusedName(scenario, Scope::Topic, {stem}, "-");
    return {action::AddTopic{classroom::topic(name, 1)},
            action::Set{Scope::Group,
                        group,
                        {{"commit", "transactional"}, {"output", name}, {"isolation.level", "read_committed"}}}};
}

std::vector<Action> retryTopicsFor(const Scenario& scenario, const World& world, GroupId group)
{
    const std::string& source = nameOf(world, topicsOf(world, group).front());
    const auto after = [&](const std::string& suffix) {
        return unusedName(scenario, Scope::Topic,
                          {checkName(Scope::Topic, source + "-retry-000") ? "failed" + suffix : source + suffix}, "-");
    };
    const std::string retries = after("-retry");
    const std::string deadLetters = after("-dlt");
    action::Subscribe wider{{Scope::Group, nameOf(world, group)}, {{retries}}};
    for (const TopicId topic : topicsOf(world, group)) {
        if (isWanted(world, group, topic)) {
            wider.interest.topics.insert(wider.interest.topics.end() - 1, nameOf(world, topic));
        }
    }
    return {action::AddTopic{classroom::topic(retries, 1)}, action::AddTopic{classroom::topic(deadLetters, 1)}, wider,
            action::Set{Scope::Group,
                        wider.who.name,
                        {{"retry_topics", std::vector{retries}},
                         {"retry_delay", std::int64_t{5000}},
                         {"dead_letter_topic", deadLetters}}}};
}

Action actionFor(const Tweak& tweak)
{
    const auto& [subject, change] = tweak;
    if (change.name == "partitions") {
        return action::AddPartitions{subject.name, std::get<std::int64_t>(change.value)};
    }
    return action::Set{subject.scope, subject.name, {change}, change.name == "commit"};
}

} // namespace offsetlab
