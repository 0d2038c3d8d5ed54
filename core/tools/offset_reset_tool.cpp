#include "core/files/quantities.h"
#include "core/settings/kafka_spelling.h"
#include "core/tools/catalogue.h"
#include "core/tools/dates.h"
#include "core/tools/lookup.h"
#include "core/tools/table.h"
#include "core/views/directory.h"
#include "core/views/tool_plans.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

using Reset = action::ResetOffsets;

void checkResetOptions(const Options& options, Response& response)
{
    demand(options.countOf({"execute", "dry-run"}) < 2,
           "Option [reset-offsets] only accepts one of [execute] and [dry-run]");
    if (options.countOf({"execute", "dry-run"}) == 0) {
        response.text =
            "WARN: No action will be performed as the --execute option is missing. In version 5.0, this command will "
            "require either --dry-run or --execute to be specified. You should add the --dry-run option explicitly if "
            "you are scripting this command and want to keep the current default behavior without prompting.\n";
    }
    const std::initializer_list<std::string_view> targets{"to-offset", "to-datetime", "by-duration", "to-earliest",
                                                          "to-latest", "to-current",  "shift-by"};
    for (const std::string_view target : targets) {
        options.forbidWith(target, targets);
    }
}

Reset::Target timeTarget(const std::string& text, const Cluster& cluster)
{
    const std::optional<Millis> date = parseDateTime(text);
    if (!date) {
        throw Exit(Exit::Kind::Failure,
                   "java.text.ParseException: "
                       + (text.find('T') == std::string::npos
                              ? "Error parsing timestamp. It does not contain a 'T' according to ISO8601 format"
                              : fmt::format("Unparseable date: \"{}Z\"", text)));
    }
    const Millis time = *date - cluster.startDate;
    // A scenario has no times before its start.
    return time >= Millis{0} ? Reset::Target(std::min(time, longestRun))
                             : Reset::ByDuration{std::min(timeOf(cluster.world) - time, longestRun)};
}

Reset::Target targetOf(const Options& options, const Cluster& cluster)
{
    if (const auto offset = options.integer("to-offset")) {
        return Offset{std::clamp<std::int64_t>(*offset, 0, largestOffset)};
    }
    if (const auto shift = options.integer("shift-by")) {
        return Reset::ShiftBy{std::clamp(*shift, -largestOffset, largestOffset)};
    }
    if (const auto date = options.text("to-datetime")) {
        return timeTarget(*date, cluster);
    }
    if (const auto text = options.text("by-duration")) {
        if (const std::optional<Millis> duration = parseIsoDuration(folded(*text))) {
            return Reset::ByDuration{std::min(*duration, longestRun)};
        }
        throw Exit(Exit::Kind::Failure, "Text cannot be parsed to a Duration");
    }
    demand(options.countOf({"to-earliest", "to-latest", "to-current"}) > 0,
           "Option '[reset-offsets]' requires one of the following scenarios: [[by-duration], [to-latest], "
           "[to-current], [to-earliest], [to-offset], [shift-by], [from-file], [to-datetime]]");
    return options.has("to-earliest") ? Reset::Target(Reset::ToEarliest{}) : Reset::ToLatest{};
}

std::vector<TopicPartition> bookmarkedBy(const World& world, const std::string& name)
{
    const std::optional<GroupId> group = findGroup(world, name);
    std::vector<TopicPartition> partitions = group ? world.partitionsOf(*group) : std::vector<TopicPartition>();
    std::erase_if(partitions, [&](TopicPartition each) { return !committedOffset(world, *group, each); });
    return partitions;
}

std::set<TopicPartition> scopeOf(const Options& options, const World& world, const std::string& group)
{
    if (options.has("all-topics")) {
        const std::vector<TopicPartition> bookmarked = bookmarkedBy(world, group);
        return {bookmarked.begin(), bookmarked.end()};
    }
    demand(options.has("topic"), "One of the reset scopes should be defined: --all-topics, --topic.");
    std::set<TopicPartition> scope;
    std::vector<std::string> missing;
    for (const std::string& each : options.all("topic")) {
        const auto [name, partitions] = TopicArgument::read(each);
        const std::optional<TopicId> topic = liveTopic(world, name);
        if (!topic) {
            throw Exit(Exit::Kind::Failure, std::string(unknownPartition));
        }
        if (partitions.empty()) {
            std::ranges::copy(world.partitionsOf(*topic), std::inserter(scope, scope.end()));
        }
        for (const PartitionId partition : partitions) {
            if (!world.broker().has(*scope.insert({*topic, partition}).first)) {
                missing.push_back(fmt::format("{}-{}", name, number(partition)));
            }
        }
    }
    if (!missing.empty()) {
        throw Exit(Exit::Kind::Failure, fmt::format("The partitions \"{}\" do not exist", fmt::join(missing, ",")));
    }
    return scope;
}

/// One group's part of the command.
class GroupReset {
public:
    GroupReset(const Options& options, const Cluster& cluster, std::string group)
        : m_options(&options)
        , m_cluster(&cluster)
        , m_group(std::move(group))
        , m_scope(scopeOf(options, cluster.world, m_group))
        , m_target(targetOf(options, cluster))
        , m_trial(cluster.world)
    {
    }

    void plan(Response& response, Table& table)
    {
        if (!m_scope.empty() && !m_trial.findGroup(m_group)) {
            std::vector<std::string> topics;
            std::ranges::transform(m_scope, std::back_inserter(topics),
                                   [this](TopicPartition each) { return nameOf(m_trial, each.topic); });
            m_trial.apply(response.actions.emplace_back(additionOf(m_group, topics)), {});
        }
        const std::optional<GroupId> group = m_trial.findGroup(m_group);
        for (auto next = m_scope.begin(); group && next != m_scope.end();) {
            const std::optional<Offset> committed = committedOffset(m_trial, *group, *next);
            if (m_options->has("to-current") && committed) {
                table.rows.push_back(rowOf({*next++, *committed}));
                continue;
            }
            const Reset reset{m_group, nameOf(m_trial, next->topic),
                              takesWhole(next->topic) ? std::nullopt : std::optional(next->partition), m_target};
            const auto planned = planReset(m_trial, reset);
            if (!planned) {
                demand(planned.error().reason != Refusal::Reason::NoCommitToShift,
                       fmt::format("Cannot shift offset for partition {} since there is no current committed offset",
                                   placeOf(firstWithoutBookmark(*group))));
                response.refusal = planned.error();
                return;
            }
            for (const PlannedReset& each : *planned) {
                response.text += warningOf(each);
                table.rows.push_back(rowOf({*next++, each.move.to}));
            }
            response.actions.emplace_back(reset);
        }
    }

private:
    bool takesWhole(TopicId topic) const
    {
        return !m_options->has("to-current") && std::ranges::includes(m_scope, m_trial.partitionsOf(topic));
    }

    TopicPartition firstWithoutBookmark(GroupId group) const
    {
        const auto found =
            std::ranges::find_if(m_scope, [&](TopicPartition each) { return !committedOffset(m_trial, group, each); });
        return found == m_scope.end() ? *m_scope.begin() : *found;
    }

    std::string placeOf(TopicPartition partition) const
    {
        return fmt::format("{}-{}", nameOf(m_trial, partition.topic), number(partition.partition));
    }

    Table::Row rowOf(PartitionOffset offset) const
    {
        return {m_group, nameOf(m_trial, offset.partition.topic), std::to_string(number(offset.partition.partition)),
                std::to_string(number(offset.offset))};
    }

    std::string warningOf(const PlannedReset& planned) const
    {
        const BookmarkMove& move = planned.move;
        if (planned.caveat == PlannedReset::Caveat::NothingThatRecent) {
            return fmt::format("\nWarn: Partition {} from topic {} is empty. Falling back to latest known offset.\n",
                               number(move.partition.partition), nameOf(m_trial, move.partition.topic));
        }
        const std::int64_t asked = m_options->integer("to-offset").value_or(number(move.asked));
        return asked == number(move.to)
                   ? ""
                   : logLine(
                         *m_cluster, "WARN",
                         fmt::format("New offset ({}) is {} offset for topic partition {}. Value will be set to {}.",
                                     asked, asked > number(move.to) ? "higher than latest" : "lower than earliest",
                                     placeOf(move.partition), number(move.to)),
                         "tools.GroupOffsetsResetter");
    }

    const Options* m_options;
    const Cluster* m_cluster;
    std::string m_group;
    std::set<TopicPartition> m_scope;
    Reset::Target m_target;
    World m_trial;
};

} // namespace

void runOffsetReset(const Options& options, const std::set<std::string>& groups, const Cluster& cluster,
                    Response& response)
{
    checkResetOptions(options, response);
    Table table{{{"GROUP", 15}, {"TOPIC", 15}, {"PARTITION", 10}, {"NEW-OFFSET"}}};
    for (const std::string& name : groups) {
        if (const auto group = findGroup(cluster.world, name); group && !isInactive(stateOf(cluster.world, *group))) {
            response.text += fmt::format(
                "\nError: Assignments can only be reset if the group '{}' is inactive, but the current state is {}.\n",
                name, nameOf(stateOf(cluster.world, *group)));
        } else {
            GroupReset(options, cluster, name).plan(response, table);
        }
    }
    if (!options.has("execute")) {
        response.actions.clear();
    }
    if (!options.has("export")) {
        response.text += '\n' + (groups.empty() ? "" : table.text());
        return;
    }
    for (const Table::Row& row : table.rows) {
        response.text +=
            fmt::format("{}\n", fmt::join(row.begin() + (options.all("group").size() == 1 ? 1 : 0), row.end(), ","));
    }
}

} // namespace offsetlab::tools
