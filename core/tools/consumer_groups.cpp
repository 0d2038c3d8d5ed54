#include "core/files/quantities.h"
#include "core/tools/catalogue.h"
#include "core/tools/group_tables.h"
#include "core/tools/lookup.h"
#include "core/tools/shell_words.h"
#include "core/views/directory.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

constexpr std::string_view kafkaErrors = "org.apache.kafka.common.errors.";
constexpr std::string_view noSuchGroup = "The group id does not exist.";

void checkGroupOptions(const Options& options)
{
    demand(options.countOf({"list", "describe", "delete", "reset-offsets", "delete-offsets"}) == 1,
           "Command must include exactly one action: --list, --describe, --delete, --reset-offsets, --delete-offsets, "
           "--validate-regex");
    options.require("bootstrap-server");
    for (const std::string_view verb : {"describe", "delete", "reset-offsets"}) {
        demand(!options.has(verb) || options.countOf({"group", "all-groups"}) > 0,
               fmt::format("Option [{}] takes one of these options: [group], [all-groups]", verb));
    }
    if (options.has("describe")) {
        demand(options.countOf({"members", "offsets", "state"}) <= 1,
               "Option [describe] takes at most one of these options: [members], [offsets], [state]");
        demand(!options.text("state"), "Option [describe] does not take a value for [state]");
    }
    demand(!options.has("delete") || !options.has("topic"),
           "The consumer does not support topic-specific offset deletion from a consumer group.");
    demand(!options.has("delete-offsets") || options.countOf({"group", "topic"}) == 2,
           "Option [delete-offsets] takes the following options: [group], [topic]");
    options.forbidWith("group", {"all-groups", "list"});
    options.forbidWith("topic", {"list", "describe"});
}

/// Those of `valid` that an option names, in any letter case; all of them if it names none.
std::vector<std::string> chosenAmong(const std::vector<std::string>& valid, const std::string& list,
                                     std::string_view noun, std::string_view nouns)
{
    std::vector<std::string> chosen;
    for (const std::string& piece : piecesOf(list, ',')) {
        const auto found = std::ranges::find(valid, folded(piece), folded);
        demand(found != valid.end(),
               fmt::format("Invalid {} list '{}'. Valid {} are: {}", noun, list, nouns, fmt::join(valid, ", ")));
        chosen.push_back(*found);
    }
    return chosen.empty() ? valid : chosen;
}

std::string listGroups(const Options& options, const World& world)
{
    const auto types = chosenAmong({"Consumer", "Classic"}, options.text("type").value_or(""), "types", "types");
    const auto states = chosenAmong(
        {"CompletingRebalance", "Dead", "Empty", "Reconciling", "PreparingRebalance", "Assigning", "Stable"},
        options.text("state").value_or(""), "state", "states");
    Table table{{{"GROUP", 25}, {"TYPE", 20}, {"STATE", 20}}};
    std::string names;
    for (const std::string& name : knownGroupNames(world)) {
        const GroupCoordinator& coordinator = world.broker().coordinator(*findGroup(world, name));
        const Table::Row row{name, coordinator.protocol() == GroupProtocol::Consumer ? "Consumer" : "Classic",
                             std::string(nameOf(coordinator.state()))};
        if (std::ranges::count(types, row[1]) > 0 && std::ranges::count(states, row[2]) > 0) {
            table.rows.push_back(row);
            table.columns[0].leastWidth = std::max(table.columns[0].leastWidth, name.size() + 10);
            names += name + '\n';
        }
    }
    for (const auto& [option, column] : {std::pair("type", "TYPE"), {"state", "STATE"}}) {
        if (!options.has(option)) {
            table.dropColumn(column);
        }
    }
    return table.columns.size() == 1 ? names : table.text();
}

std::string describeGroups(const Options& options, const World& world, const std::set<std::string>& names)
{
    const Aspect unlessMembers = options.has("state") ? Aspect::State : Aspect::Offsets;
    std::string text;
    for (const std::string& name : names) {
        const std::optional<GroupId> group = knownGroup(world, name);
        if (!group) {
            throw Exit(Exit::Kind::Failure,
                       fmt::format("{}GroupIdNotFoundException: Group {} not found.", kafkaErrors, name));
        }
        text +=
            describe(world, *group, options.has("members") ? Aspect::Members : unlessMembers, options.has("verbose"));
    }
    return text;
}

void deleteGroups(const World& world, const std::set<std::string>& names, Response& response)
{
    std::vector<std::string> deleted;
    std::string failures;
    for (const std::string& name : names) {
        const std::optional<GroupId> group = knownGroup(world, name);
        if (group && stateOf(world, *group) == GroupState::Empty) {
            deleted.push_back(name);
            response.actions.emplace_back(action::DeleteGroup{name});
        } else {
            failures += fmt::format("* Group '{}' could not be deleted due to: {}{}\n", name, kafkaErrors,
                                    group ? "GroupNotEmptyException: The group is not empty."
                                          : fmt::format("GroupIdNotFoundException: {}", noSuchGroup));
        }
    }
    const std::string list = fmt::format("'{}'", fmt::join(deleted, "', '"));
    if (failures.empty()) {
        response.text = fmt::format("Deletion of requested consumer groups ({}) was successful.\n", list);
    } else {
        response.text =
            "\nError: Deletion of some consumer groups failed:\n" + failures
            + (deleted.empty() ? "" : fmt::format("\nThese consumer groups were deleted successfully: {}\n", list));
    }
}

/// The exception, or nothing if the bookmark can go.
std::string obstacleToDeleting(const World& world, const std::string& groupName, const std::string& topicName,
                               PartitionId partition)
{
    const std::optional<GroupId> group = knownGroup(world, groupName);
    const std::optional<TopicId> topic = liveTopic(world, topicName);
    if (!group) {
        return fmt::format("GroupIdNotFoundException: {}", noSuchGroup);
    }
    if (!topic || !world.broker().has({*topic, partition})) {
        return fmt::format("UnknownTopicOrPartitionException: {}", unknownPartition);
    }
    return world.broker().coordinator(*group).subscribes(*topic)
               ? "GroupSubscribedToTopicException: Deleting offsets of a topic is forbidden while the consumer group "
                 "is actively subscribed to it."
               : "";
}

void deleteOffsets(const Options& options, const World& world, Response& response)
{
    const std::string group = options.text("group").value_or("");
    Table table{{{"TOPIC", 15}, {"PARTITION", 10}, {"STATUS"}}};
    bool hasFailed = false;
    for (const std::string& each : options.all("topic")) {
        auto [name, partitions] = TopicArgument::read(each);
        const bool isWhole = partitions.empty();
        if (const std::optional<TopicId> topic = liveTopic(world, name); topic && isWhole) {
            std::ranges::transform(world.partitionsOf(*topic), std::back_inserter(partitions),
                                   &TopicPartition::partition);
        } else if (isWhole) {
            table.rows.push_back(
                {name, "-",
                 fmt::format("Error: {}UnknownTopicOrPartitionException: {}", kafkaErrors, unknownPartition)});
        }
        for (const PartitionId partition : partitions) {
            const std::string obstacle = obstacleToDeleting(world, group, name, partition);
            hasFailed = hasFailed || !obstacle.empty();
            table.rows.push_back({name, std::to_string(number(partition)),
                                  obstacle.empty() ? "Successful" : fmt::format("Error: {}{}", kafkaErrors, obstacle)});
            if (obstacle.empty() && (!isWhole || partition == PartitionId{0})) {
                response.actions.emplace_back(
                    action::DeleteOffsets{group, name, isWhole ? std::nullopt : std::optional(partition)});
            }
        }
    }
    if (!knownGroup(world, group)) {
        response.text = fmt::format("\nError: {}\n", noSuchGroup);
    } else if (hasFailed) {
        response.text = "\nError: Encountered some partition-level error, see the follow-up details.\n";
    } else {
        response.text = fmt::format("Request succeeded for deleting offsets from group {}.\n", group);
    }
    response.text += '\n' + table.text();
}

} // namespace

void runConsumerGroups(const Options& options, const Cluster& cluster, Response& response)
{
    checkGroupOptions(options);
    const World& world = cluster.world;
    const std::vector<std::string> named = options.has("all-groups") ? knownGroupNames(world) : options.all("group");
    const std::set<std::string> names(named.begin(), named.end());
    if (options.has("list")) {
        response.text = listGroups(options, world);
    } else if (options.has("describe")) {
        response.text = describeGroups(options, world, names);
    } else if (options.has("delete")) {
        deleteGroups(world, names, response);
    } else if (options.has("delete-offsets")) {
        deleteOffsets(options, world, response);
    } else {
        runOffsetReset(options, names, cluster, response);
    }
}

} // namespace offsetlab::tools
