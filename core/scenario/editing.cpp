#include "core/scenario/editing.h"

#include "core/base/overloaded.h"
#include "core/scenario/roster.h"
#include "core/settings/kafka_spelling.h"

#include <map>
#include <utility>

namespace offsetlab {
namespace {

using Renames = std::map<std::string, std::string>;

void renameReferences(Scenario& scenario, Scope scope, const Renames& renames)
{
    const auto rename = [&](Scope kind, std::string& name) {
        if (const auto found = renames.find(name); kind == scope && found != renames.end()) {
            name = found->second;
        }
    };
    for (ProducerSpec& producer : scenario.producers) {
        rename(Scope::Topic, producer.topic);
    }
    for (GroupSpec& group : scenario.groups) {
        forEachTopicName(group, std::bind_front(rename, Scope::Topic));
    }
    for (TimedAction& each : scenario.actions) {
        forEachName(each.action, rename);
    }
    for (Expectation& each : scenario.expectations) {
        if (each.group) {
            rename(Scope::Group, *each.group);
        }
        if (each.producer) {
            rename(Scope::Producer, *each.producer);
        }
        if (each.topic) {
            rename(Scope::Topic, *each.topic);
        }
        for (Expectation::Check& check : each.checks) {
            if (auto* owner = std::get_if<std::string>(&check.value); owner != nullptr && check.field == "owner") {
                rename(Scope::Consumer, *owner);
            }
        }
    }
}

/// Calls `visit` with each declaration of `subject`. There are several if it is removed and added again.
template <typename Visit>
void forEachSpecOf(Scenario& scenario, const Subject& subject, const Visit& visit)
{
    const auto offer = [&](Scope scope, auto& spec) {
        if (scope == subject.scope && spec.name == subject.name) {
            visit(spec);
        }
    };
    forEachSpec(scenario, Overloaded{[&](TopicSpec& spec) { offer(Scope::Topic, spec); },
                                     [&](ProducerSpec& spec) { offer(Scope::Producer, spec); },
                                     [&](GroupSpec& spec) { offer(Scope::Group, spec); }});
}

/// Gives each of a group's consumers the name that `choose` makes of its present name and its number.
template <typename Choose>
Renames renameConsumers(Scenario& scenario, const std::string& group, const std::string& newGroup, const Choose& choose)
{
    const auto added = std::ranges::count(scenario.actions, Action(action::AddConsumer{group}), &TimedAction::action);
    Renames renames;
    forEachSpec(scenario, [&](GroupSpec& spec) {
        if (spec.name != group) {
            return;
        }
        std::vector<std::string> names;
        const std::int64_t count =
            std::max<std::int64_t>(spec.settings.consumers + added, std::ssize(spec.consumerNames));
        for (std::int64_t ordinal = 1; ordinal <= count; ++ordinal) {
            const std::string present = consumerName(group, ordinal, spec.consumerNames);
            renames[present] = names.emplace_back(choose(present, ordinal));
        }
        while (!names.empty() && names.back() == consumerName(newGroup, std::ssize(names))) {
            names.pop_back();
        }
        spec.consumerNames = std::move(names);
    });
    return renames;
}

template <typename Owner>
void setIfListed(const SettingsTable<Owner>& table, Owner& owner, const SettingChange& change)
{
    if (const Setting<Owner>* setting = findSetting(table, change.name)) {
        setting->set(owner, change.value);
    }
}

bool concerns(const Roster& roster, const Subject& target, const Subject& subject)
{
    if (target.scope == Scope::Consumer && subject.scope == Scope::Group) {
        const auto place = roster.placeOf(target.name);
        return place && place->first == subject.name;
    }
    return target == subject;
}

/// Takes a setting out of an action, and returns whether that leaves the action with nothing to do.
bool isUndoneWithout(Action& action, const std::string& setting)
{
    if (auto* set = std::get_if<action::Set>(&action)) {
        return std::erase_if(set->changes, [&](const SettingChange& each) { return each.name == setting; }) > 0
               && set->changes.empty();
    }
    return (setting == "partitions" && std::holds_alternative<action::AddPartitions>(action))
           || (setting == "consumers"
               && (std::holds_alternative<action::AddConsumer>(action)
                   || std::holds_alternative<action::RemoveConsumer>(action)));
}

void dropLaterChanges(Scenario& scenario, const Tweak& tweak)
{
    const Roster roster(scenario);
    for (TimedAction& each : std::exchange(scenario.actions, {})) {
        if (!concerns(roster, subjectOf(each.action), tweak.subject)
            || !isUndoneWithout(each.action, tweak.change.name)) {
            scenario.actions.push_back(std::move(each));
        }
    }
}

void redirectMissingConsumers(Scenario& scenario, const Roster& before, const GroupSpec& group)
{
    Renames standIns;
    for (const std::string& name : before.names(Scope::Consumer)) {
        const auto [itsGroup, ordinal] = *before.placeOf(name);
        if (itsGroup == group.name && group.settings.consumers > 0) {
            standIns[name] =
                consumerName(group.name, (ordinal - 1) % group.settings.consumers + 1, group.consumerNames);
        }
    }
    renameReferences(scenario, Scope::Consumer, standIns);
}

void apply(Scenario& scenario, const Tweak& tweak)
{
    const Roster before(scenario);
    dropLaterChanges(scenario, tweak);
    if (tweak.subject.scope == Scope::Run) {
        setIfListed(runSettings(), scenario.run, tweak.change);
    } else if (tweak.subject.scope == Scope::Broker) {
        setIfListed(brokerSettings(), scenario.broker, tweak.change);
    }
    forEachSpecOf(scenario, tweak.subject,
                  Overloaded{
                      [&](TopicSpec& spec) { setIfListed(topicSettings(), spec.settings, tweak.change); },
                      [&](ProducerSpec& spec) { setIfListed(producerSettings(), spec.settings, tweak.change); },
                      [&](GroupSpec& spec) {
                          setIfListed(groupSettings(), spec.settings, tweak.change);
                          setIfListed(consumerSettings(), spec.consumer, tweak.change);
                          if (tweak.change.name == "consumers") {
                              redirectMissingConsumers(scenario, before, spec);
                          }
                      },
                  });
}

/// A tweak of one setting can leave others that Kafka would not run with.
void keepRunnable(GroupSpec& group)
{
    ConsumerSettings& settings = group.consumer;
    settings.isShare = group.settings.type == GroupType::Share;
    for (const std::string_view name : settingsRejectedFor(settings)) {
        const Setting<ConsumerSettings>* setting = findSetting(consumerSettings(), name);
        setting->set(settings, setting->get(defaultsFor(settings)));
    }
    settings.isShare = false;
}

bool dangles(const Roster& roster, Action action)
{
    bool missing = brokerNamedBy(action) > BrokerId{roster.brokers()};
    forEachName(action, [&](Scope scope, const std::string& name) { missing = missing || !roster.has({scope, name}); });
    const auto place = partitionNamedBy(action);
    if (missing || !place) {
        return missing;
    }
    const Subject subject = subjectOf(action);
    const std::string topic = subject.scope == Scope::Producer ? roster.widestTopicOf(subject.name) : place->first;
    return number(place->second) >= roster.partitions(topic);
}

bool dangles(const Roster& roster, const Expectation& expected)
{
    if ((expected.group && !roster.has({Scope::Group, *expected.group}))
        || (expected.producer && !roster.has({Scope::Producer, *expected.producer}))) {
        return true;
    }
    return expected.topic
           && (expected.partition >= static_cast<PartitionId>(roster.partitions(*expected.topic))
               || (expected.group && !roster.reads(*expected.group, *expected.topic)));
}

void dropDanglingBookmarks(const Scenario& scenario, GroupSpec& group)
{
    std::erase_if(group.bookmarks, [&scenario](const BookmarkSpec& each) {
        const auto topic = std::ranges::find(scenario.topics, each.topic, &TopicSpec::name);
        return topic != scenario.topics.end() && number(each.partition) >= topic->settings.partitions;
    });
    // The owners hold only all together.
    if (std::ranges::any_of(group.bookmarks,
                            [&group](const auto& each) { return each.owner > group.settings.consumers; })) {
        std::ranges::for_each(group.bookmarks, [](BookmarkSpec& each) { each.owner.reset(); });
    }
}

/// How many names there would be with every group full, since a group that grows needs its next number free.
std::size_t possibleConsumers(Scenario scenario)
{
    forEachSpec(scenario, [](GroupSpec& spec) { spec.settings.consumers = mostConsumersInGroup; });
    return Roster(scenario).names(Scope::Consumer).size();
}

} // namespace

std::optional<NameFault> checkName(Scope scope, const std::string& name)
{
    if (name.find_first_not_of(" \t") == std::string::npos) {
        return NameFault::Empty;
    }
    return scope == Scope::Topic && !isLegalTopicName(name) ? std::optional(NameFault::NotATopicName) : std::nullopt;
}

std::optional<NameFault> checkRename(const Scenario& scenario, const Subject& subject, const std::string& name)
{
    if (const std::optional<NameFault> fault = checkName(subject.scope, name); fault || name == subject.name) {
        return fault;
    }
    // A group's new name renames its consumers too, and two that came to share a name would count as one.
    const bool clashes = Roster(scenario).has({subject.scope, name})
                         || possibleConsumers(renamed(scenario, subject, name)) < possibleConsumers(scenario);
    return clashes ? std::optional(NameFault::Taken) : std::nullopt;
}

Scenario renamed(Scenario scenario, const Subject& subject, const std::string& name)
{
    if (subject.scope == Scope::Consumer) {
        // Once its group is removed, a consumer's name can come round again in another.
        for (const std::string& group : Roster(scenario).names(Scope::Group)) {
            renameConsumers(scenario, group, group, [&](const std::string& present, std::int64_t /*ordinal*/) {
                return present == subject.name ? name : present;
            });
        }
    } else if (subject.scope == Scope::Group) {
        const auto follow = [&](const std::string& present, std::int64_t ordinal) {
            return present == consumerName(subject.name, ordinal) ? consumerName(name, ordinal) : present;
        };
        renameReferences(scenario, Scope::Consumer, renameConsumers(scenario, subject.name, name, follow));
    }
    forEachSpecOf(scenario, subject, [&name](auto& spec) {
        spec.formerly = firstName(spec) == name ? std::string() : firstName(spec);
        spec.name = name;
    });
    renameReferences(scenario, subject.scope, {{subject.name, name}});
    return scenario;
}

Scenario tweaked(Scenario scenario, const std::vector<Tweak>& tweaks)
{
    for (const Tweak& tweak : tweaks) {
        apply(scenario, tweak);
    }
    for (const Tweak& tweak : tweaks) {
        if (tweak.change.name == "group.protocol" || tweak.change.name == "client" || tweak.change.name == "type") {
            forEachSpec(scenario, [&tweak](GroupSpec& spec) {
                if (tweak.subject == Subject{Scope::Group, spec.name}) {
                    keepRunnable(spec);
                }
            });
        }
    }
    dropDangling(scenario);
    return scenario;
}

void dropDangling(Scenario& scenario)
{
    const auto isUndeclared = [&scenario](const std::string& topic) {
        return std::ranges::count(scenario.topics, topic, &TopicSpec::name) == 0;
    };
    for (GroupSpec& group : scenario.groups) {
        for (std::string* topic : {&group.consumer.output, &group.consumer.deadLetterTopic}) {
            *topic = isUndeclared(*topic) ? std::string() : *topic;
        }
        std::erase_if(group.consumer.retryTopics, isUndeclared);
    }
    forEachSpec(scenario,
                Overloaded{[](TopicSpec& topic) {
                               topic.logs.resize(std::min(topic.logs.size(), indexOf(topic.settings.partitions)));
                           },
                           [&scenario](GroupSpec& group) { dropDanglingBookmarks(scenario, group); }});
    // An action that goes may be the one that added something else.
    for (bool dropped = true; dropped;) {
        const Roster roster(scenario);
        dropped =
            std::erase_if(scenario.actions, [&](const TimedAction& each) { return dangles(roster, each.action); }) > 0;
        std::erase_if(scenario.expectations, [&](const Expectation& each) { return dangles(roster, each); });
    }
}

SceneSize declaredSize(const Scenario& scenario)
{
    SceneSize size{std::ssize(scenario.topics), std::ssize(scenario.producers), std::ssize(scenario.groups)};
    for (const GroupSpec& group : scenario.groups) {
        size.consumers += group.settings.consumers;
    }
    for (const TopicSpec& topic : scenario.topics) {
        const std::int64_t readers = std::ranges::count_if(scenario.groups, [&topic](const GroupSpec& group) {
            return group.topics.empty() || std::ranges::count(group.topics, topic.name) > 0
                   || std::ranges::count(group.bookmarks, topic.name, &BookmarkSpec::topic) > 0;
        });
        size.partitions += topic.settings.partitions;
        size.bookmarks += readers * topic.settings.partitions;
    }
    return size;
}

std::vector<TimedAction> inRunningOrder(std::vector<TimedAction> actions)
{
    std::ranges::stable_sort(actions, {}, [](const TimedAction& each) { return std::pair(each.at, each.after); });
    return actions;
}

} // namespace offsetlab
