#include "core/files/kafka_settings.h"
#include "core/files/quantities.h"
#include "core/files/setting_text.h"
#include "core/settings/kafka_spelling.h"
#include "core/tools/catalogue.h"
#include "core/tools/lookup.h"
#include "core/tools/topic_configs.h"
#include "core/views/commit_log.h"
#include "core/views/directory.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

void checkTopicOptions(const Options& options)
{
    demand(options.countOf({"list", "describe", "create", "alter", "delete"}) == 1,
           "Command must include exactly one action: --list, --describe, --create, --alter or --delete");
    demand(options.has("bootstrap-server"), "--bootstrap-server must be specified");
    if (options.countOf({"list", "describe"}) == 0) {
        options.require("topic");
    }
    if (options.has("alter")) {
        demand(
            !options.has("config"),
            R"~(Option combination "[[bootstrap-server], [config]]" can't be used with option "[alter]" (To alter topic configurations, the kafka-configs tool can be used.))~");
        options.require("partitions");
    }
    options.forbidWith("config", {"list", "describe", "delete"});
    options.forbidWith("partitions", {"list", "describe", "delete"});
    options.forbidWith("replication-factor", {"list", "describe", "delete", "alter"});
    options.forbidWith("if-exists", {"list", "create"});
    options.forbidWith("if-not-exists", {"list", "describe", "delete", "alter"});
}

void configureFromOption(TopicSettings& settings, const std::string& given)
{
    const std::size_t equals = given.find('=');
    failUnless(equals != std::string::npos,
               R"(requirement failed: Invalid topic config: all configs to be added must be in the format "key=val".)");
    configure(settings, given.substr(0, equals), given.substr(equals + 1));
}

std::int64_t partitionsAskedFor(const Options& options, std::int64_t fallback)
{
    const std::int64_t partitions = options.integer("partitions").value_or(fallback);
    if (partitions > mostPartitions) {
        throw Exit(Exit::Kind::NotSimulated,
                   fmt::format("A topic of a scene has at most {} partitions.", mostPartitions));
    }
    return partitions;
}

void createTopic(const Options& options, const World& world, Response& response)
{
    const std::string name = options.text("topic").value_or("");
    const BrokerSettings& broker = world.broker().settings();
    TopicSettings settings = broker.topicDefaults;
    settings.partitions = partitionsAskedFor(options, settings.partitions);
    const std::int64_t copies = options.integer("replication-factor").value_or(settings.replicationFactor);
    if (name.find_first_of("._") != std::string::npos) {
        response.text = "WARNING: Due to limitations in metric names, topics with a period ('.') or underscore ('_') "
                        "could collide. To avoid issues it is best to use either, but not both.\n";
    }
    failUnless(copies > 0, "The replication factor must be between 1 and 32767 inclusive");
    failUnless(settings.partitions > 0, "The partitions must be greater than 0");
    for (const std::string& config : options.all("config")) {
        configureFromOption(settings, config);
    }
    failUnless(settings.compactionLagsFit(),
               fmt::format("conflict topic config setting min.compaction.lag.ms ({}) > max.compaction.lag.ms ({})",
                           settings.minCompactionLag.count(), settings.maxCompactionLag.count()));
    failUnless(isLegalTopicName(name), fmt::format("Topic name is invalid: '{}' contains one or more characters other "
                                                   "than ASCII alphanumerics, '.', '_' and '-'",
                                                   name));
    if (liveTopic(world, name) || name == CommitLog::topic) {
        failUnless(options.has("if-not-exists"), fmt::format("Topic '{}' already exists.", name));
        return;
    }
    failUnless(
        copies <= broker.count,
        fmt::format(
            "Unable to replicate the partition {0} time(s): The target replication factor of {0} cannot be reached "
            "because only {1} broker(s) are registered or some brokers have all their log directories cordoned.",
            copies, broker.count));
    const std::optional<TopicId> deleted = findTopic(world, name);
    if (copies > mostReplicas || (deleted && copies != settingsOf(world, *deleted).replicationFactor)) {
        throw Exit(
            Exit::Kind::NotSimulated,
            fmt::format("A topic of a scene has at most {} copies, and one that is made again has as many as it had.",
                        mostReplicas));
    }
    settings.replicationFactor = copies;
    response.actions = creationOf(world, name, settings);
    response.text += fmt::format("Created topic {}.\n", name);
}

std::string topicUuid(const Topic& topic)
{
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    Random dice(number(topic.life), topic.name);
    std::string id(22, ' ');
    std::ranges::generate(id, [&] { return letters[dice.below(letters.size())]; });
    return id;
}

std::string configsOf(const TopicSettings& settings)
{
    std::string text = fmt::format("min.insync.replicas={}", settings.minInSync);
    for (const Setting<TopicSettings>& setting : topicSettings()) {
        if (const SettingValue value = setting.get(settings);
            isTopicConfig(setting) && setting.name != "min.insync.replicas" && value != setting.get({})) {
            text += fmt::format(",{}={}", setting.name, configText(setting, value));
        }
    }
    return text;
}

std::string describeTopic(const World& world, TopicId id, bool withPartitions)
{
    const Topic& topic = world.broker().topic(id);
    std::string text = fmt::format("Topic: {}\tTopicId: {}\tPartitionCount: {}\tReplicationFactor: {}\tConfigs: {}\n",
                                   topic.name, topicUuid(topic), topic.partitionCount(),
                                   topic.settings.replicationFactor, configsOf(topic.settings));
    for (const TopicPartition each : withPartitions ? world.partitionsOf(id) : std::vector<TopicPartition>()) {
        const ReplicaSet& copies = world.broker().replicas(each);
        const auto listed = [&copies](const auto& picks) {
            std::vector<std::int64_t> brokers;
            for (const ReplicaSet::Replica& replica : copies.replicas()) {
                if (std::invoke(picks, replica)) {
                    brokers.push_back(number(replica.broker));
                }
            }
            return fmt::format("{}", fmt::join(brokers, ","));
        };
        text += fmt::format(
            "\tTopic: {}\tPartition: {}\tLeader: {}\tReplicas: {}\tIsr: {}\tElr: {}\tLastKnownElr: {}\n", topic.name,
            number(each.partition), copies.leader() ? std::to_string(number(copies.lastLeader())) : "none",
            listed([](const auto&) { return true; }), listed(&ReplicaSet::Replica::isInSync),
            listed(&ReplicaSet::Replica::isEligible),
            copies.leader() ? "" : std::to_string(number(copies.lastLeader())));
    }
    return text;
}

Action growthOf(const Topic& topic, std::int64_t total)
{
    failUnless(total != topic.partitionCount(), fmt::format("Topic already has {} partition(s).", total));
    failUnless(total > topic.partitionCount(),
               fmt::format("The topic {} currently has {} partition(s); {} would not be an increase.", topic.name,
                           topic.partitionCount(), total));
    return action::AddPartitions{topic.name, total};
}

} // namespace

void runTopics(const Options& options, const Cluster& cluster, Response& response)
{
    checkTopicOptions(options);
    const World& world = cluster.world;
    if (options.has("create")) {
        createTopic(options, world, response);
        return;
    }
    const std::optional<std::string> pattern = options.text("topic");
    refuseInternalTopic(pattern.value_or(""));
    const std::vector<TopicId> topics = topicsMatching(world, pattern.value_or(".*"));
    failUnless(!topics.empty() || !pattern || options.countOf({"list", "if-exists"}) > 0,
               fmt::format("Topic '{}' does not exist as expected", pattern.value_or("")));
    if (options.has("list") && !pattern && !options.has("exclude-internal") && !knownGroupNames(world).empty()) {
        response.text = fmt::format("{}\n", CommitLog::topic);
    }
    for (const TopicId topic : topics) {
        if (options.has("list")) {
            response.text += nameOf(world, topic) + '\n';
        } else if (options.has("describe")) {
            response.text += describeTopic(world, topic, !options.has("topics-with-overrides"));
        } else if (options.has("alter")) {
            response.actions.push_back(growthOf(world.broker().topic(topic), partitionsAskedFor(options, 0)));
        } else {
            response.actions.emplace_back(action::DeleteTopic{nameOf(world, topic)});
        }
    }
}

} // namespace offsetlab::tools
