#include "core/tools/group_tables.h"

#include "core/settings/kafka_spelling.h"
#include "core/views/directory.h"
#include "core/views/status.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

constexpr const char* clientHost = "/127.0.0.1";

std::string cellOf(const std::optional<std::int64_t>& value)
{
    return value ? std::to_string(*value) : "-";
}

std::string clientIdOf(const GroupMember& member)
{
    return member.firstClientId.value_or(member.clientId);
}

Table offsetsByMember(const World& world, GroupId group, bool isVerbose)
{
    constexpr std::size_t member = 6;
    Table table = offsetsTable(world, group);
    std::map<std::string, std::int64_t> shares;
    for (const Table::Row& row : table.rows) {
        shares[row[member]] += row[member] == "-" ? 0 : 1;
    }
    // The largest share first, and what nobody owns last.
    std::ranges::stable_sort(table.rows, {}, [&shares](const Table::Row& row) {
        return std::tuple(-shares.at(row[member]), row.back(), row[member], row[1]);
    });
    if (isVerbose) {
        table.columns.insert(table.columns.begin() + 3, {"LEADER-EPOCH", 15});
        for (Table::Row& row : table.rows) {
            row.insert(row.begin() + 3, "-");
        }
    }
    return table;
}

/// As kafka-share-groups has it.
std::string describeShareGroup(const World& world, GroupId group)
{
    Table table{{{"GROUP", 15}, {"TOPIC", 15}, {"PARTITION", 10}, {"START-OFFSET", 13}, {"LAG"}}};
    for (const PartitionStatus& row : groupStatus(world, group).partitions) {
        table.rows.push_back({nameOf(world, group), nameOf(world, row.partition.topic),
                              std::to_string(number(row.partition.partition)),
                              row.startOffset ? std::to_string(number(*row.startOffset)) : "-", cellOf(row.lag)});
    }
    return '\n' + table.text();
}

std::string assignmentText(const World& world, const std::vector<TopicPartition>& partitions)
{
    std::map<std::string, std::vector<std::int32_t>> byTopic;
    for (const TopicPartition each : partitions) {
        byTopic[nameOf(world, each.topic)].push_back(number(each.partition));
    }
    std::vector<std::string> parts;
    parts.reserve(byTopic.size());
    for (const auto& [topic, numbers] : byTopic) {
        parts.push_back(fmt::format("{}:{}", topic, fmt::join(numbers, ",")));
    }
    return parts.empty() ? "-" : fmt::format("{}", fmt::join(parts, ";"));
}

/// Only a group of the consumer protocol has epochs.
std::string epochCell(const GroupCoordinator& coordinator, std::int32_t epoch)
{
    return coordinator.protocol() == GroupProtocol::Consumer ? std::to_string(epoch) : "-";
}

Table membersTable(const World& world, GroupId group, bool isVerbose)
{
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    Table table{{{"GROUP", 15},
                 {"CONSUMER-ID", 15},
                 {"GROUP-INSTANCE-ID", 17},
                 {"HOST", 15},
                 {"CLIENT-ID", 15},
                 {"#PARTITIONS", 15},
                 {"CURRENT-EPOCH", 15},
                 {"CURRENT-ASSIGNMENT", 20},
                 {"TARGET-EPOCH", 15},
                 {"TARGET-ASSIGNMENT", 20}}};
    for (const GroupMember& member : coordinator.members()) {
        table.rows.push_back(
            {nameOf(world, group), member.id, member.instanceId.value_or(""), clientHost, clientIdOf(member),
             std::to_string(member.assignment.size()), epochCell(coordinator, member.epoch),
             assignmentText(world, member.assignment), epochCell(coordinator, coordinator.targetEpoch()),
             coordinator.protocol() == GroupProtocol::Consumer ? assignmentText(world, member.target) : "-"});
    }
    if (std::ranges::none_of(coordinator.members(),
                             [](const GroupMember& each) { return each.instanceId.has_value(); })) {
        table.dropColumn("GROUP-INSTANCE-ID");
    }
    if (!isVerbose) {
        table.columns.resize(table.columns.size() - 4);
    }
    return table;
}

std::string_view strategyOf(const GroupCoordinator& coordinator)
{
    if (coordinator.protocol() == GroupProtocol::Consumer) {
        return remoteAssignorNames.at(indexOf(coordinator.remoteAssignor()));
    }
    return coordinator.state() == GroupState::Stable ? protocolNames.at(indexOf(coordinator.chosenAssignor())) : "-";
}

Table stateTable(const World& world, GroupId group, bool isVerbose)
{
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    const std::int64_t broker = number(world.broker().offsetsTopic().homeOf(group).replicas.lastLeader());
    Table table{{{"GROUP", 15},
                 {"COORDINATOR (ID)", 25},
                 {"ASSIGNMENT-STRATEGY", 20},
                 {"STATE", 20},
                 {"GROUP-EPOCH", 15},
                 {"TARGET-ASSIGNMENT-EPOCH", 25},
                 {"#MEMBERS"}}};
    table.rows.push_back({nameOf(world, group), fmt::format("localhost:{}  ({})", 9091 + broker, broker),
                          std::string(strategyOf(coordinator)), std::string(nameOf(coordinator.state())),
                          epochCell(coordinator, coordinator.generation()),
                          epochCell(coordinator, coordinator.targetEpoch()),
                          std::to_string(coordinator.members().size())});
    if (!isVerbose) {
        table.dropColumn("GROUP-EPOCH");
        table.dropColumn("TARGET-ASSIGNMENT-EPOCH");
    }
    return table;
}

} // namespace

Table offsetsTable()
{
    return {{{"GROUP", 15},
             {"TOPIC", 15},
             {"PARTITION", 10},
             {"CURRENT-OFFSET", 15},
             {"LOG-END-OFFSET", 15},
             {"LAG", 15},
             {"CONSUMER-ID", 15},
             {"HOST", 15},
             {"CLIENT-ID"}}};
}

Table offsetsTable(const World& world, GroupId group)
{
    Table table = offsetsTable();
    for (const PartitionStatus& each : groupStatus(world, group).partitions) {
        if (each.owner || each.committed) {
            const Owner owner = each.owner.value_or(Owner{"-", "-"});
            table.rows.push_back(
                {nameOf(world, group), nameOf(world, each.partition.topic), cellOf(number(each.partition.partition)),
                 each.committed ? cellOf(number(*each.committed)) : "-", cellOf(number(each.logEnd)), cellOf(each.lag),
                 owner.memberId, each.owner ? clientHost : "-",
                 each.owner ? clientIdOf(*world.broker().coordinator(group).member(owner.memberId)) : "-"});
        }
    }
    return table;
}

std::string describe(const World& world, GroupId group, Aspect aspect, bool isVerbose)
{
    const GroupState state = stateOf(world, group);
    if (state == GroupState::Dead) {
        return {};
    }
    if (settingsOf(world, group).isShare) {
        return describeShareGroup(world, group);
    }
    std::string warning;
    if (state == GroupState::Empty) {
        warning = fmt::format("\nConsumer group '{}' has no active members.\n", nameOf(world, group));
    } else if (state != GroupState::Stable) {
        warning = fmt::format("\nWarning: Consumer group '{}' is rebalancing.\n", nameOf(world, group));
    }
    constexpr std::array tables{offsetsByMember, membersTable, stateTable};
    const Table table = tables.at(indexOf(aspect))(world, group, isVerbose);
    return aspect == Aspect::Offsets && table.rows.empty() ? warning : warning + '\n' + table.text();
}

} // namespace offsetlab::tools
