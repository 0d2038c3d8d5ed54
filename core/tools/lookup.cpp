#include "core/tools/lookup.h"

#include "core/files/quantities.h"
#include "core/scenario/classroom.h"
#include "core/scenario/editing.h"
#include "core/scenario/topic_pattern.h"
#include "core/tools/options.h"
#include "core/tools/shell_words.h"
#include "core/tools/topic_configs.h"
#include "core/views/commit_log.h"
#include "core/views/directory.h"

#include <fmt/format.h>

namespace offsetlab::tools {

std::optional<TopicId> liveTopic(const World& world, std::string_view name)
{
    const std::optional<TopicId> topic = findTopic(world, name);
    return topic && !isDeleted(world, *topic) ? topic : std::nullopt;
}

std::vector<TopicId> topicsMatching(const World& world, std::string pattern)
{
    std::ranges::replace(pattern, ',', '|');
    std::erase(pattern, ' ');
    std::vector<TopicId> topics = topicIds(world);
    std::erase_if(topics, [&](TopicId each) {
        return isDeleted(world, each)
               || (nameOf(world, each) != pattern && !matchesTopic(pattern, nameOf(world, each)));
    });
    std::ranges::sort(topics, {}, [&world](TopicId each) { return nameOf(world, each); });
    return topics;
}

void refuseInternalTopic(std::string_view name)
{
    if (name == CommitLog::topic) {
        throw Exit(Exit::Kind::NotSimulated,
                   fmt::format("The tools here do not reach {0}. View > {0} shows it.", name));
    }
}

std::optional<GroupId> knownGroup(const World& world, std::string_view name)
{
    const std::optional<GroupId> group = findGroup(world, name);
    return group && stateOf(world, *group) != GroupState::Dead && !settingsOf(world, *group).isShare ? group
                                                                                                     : std::nullopt;
}

std::vector<std::string> knownGroupNames(const World& world)
{
    std::vector<std::string> names;
    for (const GroupId group : groupIds(world)) {
        if (knownGroup(world, nameOf(world, group))) {
            names.push_back(nameOf(world, group));
        }
    }
    std::ranges::sort(names);
    return names;
}

TopicArgument TopicArgument::read(const std::string& text)
{
    if (text.find(':') == std::string::npos) {
        return {text};
    }
    const std::vector<std::string> halves = piecesOf(text, ':');
    demand(halves.size() == 2, fmt::format("Invalid topic arg '{}', expected topic name and partitions", text));
    TopicArgument argument{halves[0]};
    for (const std::string& piece : piecesOf(halves[1], ',')) {
        const std::int64_t index = parseInteger(piece).value_or(-1);
        demand(index >= 0 && std::in_range<std::int32_t>(index),
               fmt::format("Invalid partition '{}' specified in topic arg '{}''", piece, text));
        argument.partitions.push_back(static_cast<PartitionId>(index));
    }
    return argument;
}

std::vector<Action> creationOf(const World& world, const std::string& name, const TopicSettings& settings)
{
    const std::optional<TopicId> deleted = findTopic(world, name);
    if (!deleted) {
        return {action::AddTopic{{name, settings}}};
    }
    // It comes back with the settings that it had, where Kafka's would have none of them.
    const action::Set set = changeOf(name, settingsOf(world, *deleted), settings);
    std::vector<Action> actions{action::CreateTopic{name, settings.partitions}};
    if (!set.changes.empty()) {
        actions.emplace_back(set);
    }
    return actions;
}

Action additionOf(const std::string& group, std::vector<std::string> topics)
{
    if (checkName(Scope::Group, group)) {
        throw Exit(Exit::Kind::NotSimulated, "A group needs a name.");
    }
    std::ranges::sort(topics);
    topics.erase(std::ranges::unique(topics).begin(), topics.end());
    GroupSpec spec = classroom::group(group, std::move(topics), 1);
    spec.settings.running = false;
    return action::AddGroup{spec};
}

} // namespace offsetlab::tools
