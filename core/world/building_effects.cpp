#include "core/scenario/topic_pattern.h"
#include "core/world/actions.h"
#include "core/world/processes.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace offsetlab {

namespace {

bool hasBegun(const World& world, GroupId group)
{
    return std::ranges::any_of(world.partitionsOf(group), [&](TopicPartition partition) {
        return world.ledger().page(group, partition).origin().has_value();
    });
}

/// Notes how soon the first of a group's running clients will do something, if any will.
void addNotice(std::vector<event::Notice>& notices, const World& world, const Group& group,
               Millis (*timeOf)(const KafkaConsumer&))
{
    Millis next = never;
    for (const ConsumerId id : group.consumers) {
        if (const std::optional<PollLoop>& process = world.consumer(id).process) {
            next = std::min(next, timeOf(process->client()));
        }
    }
    if (next != never) {
        notices.push_back({group.id, next - world.now()});
    }
}

bool hasPatternFor(const World& world, const Group& group, const std::string& topic)
{
    return !group.removed
           && (matchesTopic(group.pattern, topic) || std::ranges::any_of(group.consumers, [&](ConsumerId id) {
                   const std::string& pattern = world.consumer(id).identity.pattern;
                   return pattern != group.pattern && matchesTopic(pattern, topic);
               }));
}

/// Its running processes find that out at their next refresh.
void extendPatterns(WorldEditor& editor, Group& group, const std::string& name)
{
    const TopicId topic = editor.topicNamed(name);
    const bool isUnderWay = hasBegun(editor.world(), group.id);
    editor.follow(group, topic);
    const bool isGroups = matchesTopic(group.pattern, name);
    if (isGroups) {
        group.subscription.push_back(topic);
    }
    for (const ConsumerId id : group.consumers) {
        if (ConsumerIdentity& identity = editor.consumer(id).identity;
            !editor.consumer(id).real
            && (identity.pattern == group.pattern ? isGroups : matchesTopic(identity.pattern, name))) {
            identity.topics.push_back(topic);
        }
    }
    // As with added partitions, it owes the topic every record.
    for (const TopicPartition partition :
         isUnderWay ? editor.world().partitionsOf(topic) : std::vector<TopicPartition>()) {
        editor.ledger().page(group.id, partition).notePosition(editor.world().broker().log(partition).offsets().begin);
    }
}

void requireFree(const WorldEditor& editor, const Subject& subject)
{
    require(!editor.world().has(subject), Refusal::Reason::NameTaken, subject.name);
}

void dissolve(WorldEditor& editor, Group& group)
{
    for (const ConsumerId id : std::exchange(group.consumers, {})) {
        Consumer& consumer = editor.consumer(id);
        editor.broker().endTransaction(id, Broker::Ending::Aborted, editor.asBroker());
        editor.network().disconnect(id);
        consumer.process.reset();
        consumer.removed = true;
    }
    group.topics.clear();
    group.pendingMoves.clear();
    group.removed = true;
    editor.broker().deleteGroup(group.id, editor.world().now());
}

// A process is given its subscription when it starts, like its settings.
void unsubscribe(WorldEditor& editor, Group& group, TopicId topic)
{
    std::vector<Consumer*> closed;
    std::erase(group.topics, topic);
    std::erase(group.subscription, topic);
    std::erase_if(group.pendingMoves, [topic](const auto& move) { return move.first.topic == topic; });
    for (const ConsumerId id : group.consumers) {
        Consumer& consumer = editor.consumer(id);
        std::erase(consumer.identity.topics, topic);
        if (consumer.process) {
            closeForRestart(editor, consumer, consumer.settings, MembershipOperation::LeaveGroup);
            closed.push_back(&consumer);
        }
    }
    for (Consumer* consumer : closed) {
        launch(editor, *consumer);
    }
}

void carryOut(WorldEditor& editor, const action::AddTopic& add)
{
    const Subject subject{Scope::Topic, add.spec.name};
    requireFree(editor, subject);
    require(add.spec.settings.compactionLagsFit(), Refusal::Reason::BadSetting, "max.compaction.lag.ms");
    require(editor.world().broker().hasRoomFor(add.spec.settings.replicationFactor), Refusal::Reason::TooFewBrokers,
            subject.name, std::to_string(editor.world().broker().settings().count));
    const auto isWaitingForIt = [&](const Group& each) { return hasPatternFor(editor.world(), each, subject.name); };
    const std::int64_t partitions = add.spec.settings.partitions;
    editor.requireRoom({.topics = 1,
                        .partitions = partitions,
                        .bookmarks = partitions * std::ranges::count_if(editor.groups(), isWaitingForIt)});
    editor.add(add.spec);
    event::Added added{subject};
    for (Group& group : editor.groups()) {
        if (isWaitingForIt(group)) {
            extendPatterns(editor, group, subject.name);
            addNotice(added.notices, editor.world(), group,
                      [](const KafkaConsumer& client) { return client.nextPatternMatch(); });
        }
    }
    editor.raise(std::move(added));
}

void carryOut(WorldEditor& editor, const action::AddProducer& add)
{
    const Subject subject{Scope::Producer, add.spec.name};
    requireFree(editor, subject);
    editor.topicNamed(add.spec.topic);
    editor.requireRoom({.producers = 1});
    editor.add(add.spec);
    editor.raise(event::Added{subject, {add.spec.topic}});
}

void carryOut(WorldEditor& editor, const action::AddGroup& add)
{
    const GroupSpec& spec = add.spec;
    event::Added added{{Scope::Group, spec.name}};
    requireFree(editor, added.subject);
    std::int64_t bookmarks = spec.topics.empty() ? editor.world().sceneSize().partitions : 0;
    std::set named(spec.topics.begin(), spec.topics.end());
    std::ranges::transform(spec.bookmarks, std::inserter(named, named.end()), &BookmarkSpec::topic);
    for (const std::string& topic : named) {
        bookmarks += editor.world().broker().topic(editor.topicNamed(topic)).settings.partitions;
    }
    editor.requireRoom({.groups = 1, .consumers = spec.settings.consumers, .bookmarks = bookmarks});
    forEachTopicName(spec, [&editor](const std::string& topic) { editor.topicNamed(topic); });
    require(!editor.world().topicIds().empty(), Refusal::Reason::NoTopic, spec.name);
    std::set<std::string> names;
    for (std::int64_t ordinal = 1; ordinal <= spec.settings.consumers; ++ordinal) {
        const std::string name = consumerName(spec.name, ordinal, spec.consumerNames);
        requireFree(editor, {Scope::Consumer, name});
        require(names.insert(name).second, Refusal::Reason::NameTaken, name);
    }
    for (const TopicId topic : editor.add(spec).subscription) {
        added.topics.push_back(editor.world().broker().topic(topic).name);
    }
    editor.raise(std::move(added));
}

void carryOut(WorldEditor& editor, const action::AddConsumer& add)
{
    Group& group = editor.groupNamed(add.group);
    require(std::ssize(group.consumers) < mostConsumersInGroup, Refusal::Reason::GroupFull, group.name);
    requireFree(editor, {Scope::Consumer, group.nextConsumerName()});
    editor.requireRoom({.consumers = 1});
    launch(editor, editor.addConsumer(group));
}

void carryOut(WorldEditor& editor, const action::AddPartitions& add)
{
    const TopicId topic = editor.liveTopicNamed(add.topic);
    editor.requireABroker();
    event::PartitionsAdded added{topic, editor.world().broker().topic(topic).settings.partitions, add.total};
    require(add.total > added.before, Refusal::Reason::NotAnIncrease, add.topic, std::to_string(added.before));
    require(add.total <= mostPartitions, Refusal::Reason::BadSetting, "partitions");
    editor.requireRoomToGrow(topic, add.total);
    editor.broker().createPartitions(topic, add.total, editor.world().now());
    for (const Group& group : editor.world().groups()) {
        if (!group.follows(topic)) {
            continue;
        }
        if (editor.world().isWanted(group.id, topic)) {
            addNotice(added.notices, editor.world(), group,
                      [](const KafkaConsumer& client) { return client.membership().nextMetadataRefresh(); });
        }
        // A group that is under way owes a new partition every record, wherever auto.offset.reset later puts it.
        if (hasBegun(editor.world(), group.id)) {
            for (std::int64_t index = added.before; index < add.total; ++index) {
                editor.ledger().page(group.id, {topic, static_cast<PartitionId>(index)}).notePosition(Offset{0});
            }
        }
    }
    editor.raise(std::move(added));
}

void carryOut(WorldEditor& editor, const action::RemoveTopic& remove)
{
    const TopicId topic = editor.topicNamed(remove.topic);
    event::Removed removed{{Scope::Topic, remove.topic}};
    for (Producer& producer : editor.producers()) {
        if (producer.topic() == topic && !producer.isRemoved()) {
            producer.remove(editor.world().now());
            removed.alongWith.push_back(producer.name());
        }
    }
    for (Group& group : editor.groups()) {
        // A pattern that matches nothing has only borrowed its place on the stage.
        if (const std::vector<TopicId> all = editor.world().topicIds(); group.topics == std::vector{topic}
                                                                        && !editor.world().isWanted(group.id, topic)
                                                                        && !group.pattern.empty() && all.size() > 1) {
            editor.follow(group, all.front() == topic ? all.back() : all.front());
        }
        if (group.topics == std::vector{topic}) {
            dissolve(editor, group);
            removed.alongWith.push_back(group.name);
        } else if (group.follows(topic)) {
            unsubscribe(editor, group, topic);
        }
    }
    editor.broker().removeTopic(topic, editor.world().now());
    editor.raise(std::move(removed));
}

void carryOut(WorldEditor& editor, const action::RemoveProducer& remove)
{
    editor.producerNamed(remove.producer).remove(editor.world().now());
    editor.raise(event::Removed{{Scope::Producer, remove.producer}});
}

void carryOut(WorldEditor& editor, const action::RemoveGroup& remove)
{
    dissolve(editor, editor.groupNamed(remove.group));
    editor.raise(event::Removed{{Scope::Group, remove.group}});
}

void carryOut(WorldEditor& editor, const action::RemoveConsumer& remove)
{
    Consumer& consumer = editor.consumerNamed(remove.consumer);
    if (consumer.process) {
        closeProcess(editor, consumer, MembershipOperation::LeaveGroup);
    }
    consumer.removed = true;
    std::erase(editor.groupOf(consumer).consumers, consumer.identity.id);
    editor.raise(event::Removed{{Scope::Consumer, remove.consumer}});
}

} // namespace

void perform(WorldEditor& editor, const Action& action, BuildingActions /*family*/)
{
    BuildingActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
