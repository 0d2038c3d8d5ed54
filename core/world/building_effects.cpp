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

Millis nextMetadataRefresh(const World& world, const Group& group)
{
    Millis next = never;
    for (const ConsumerId id : group.consumers) {
        if (const std::optional<PollLoop>& process = world.consumer(id).process) {
            next = std::min(next, process->client().membership().nextMetadataRefresh());
        }
    }
    return next;
}

void requireFree(const WorldEditor& editor, const Subject& subject)
{
    require(!editor.world().has(subject), Refusal::Reason::NameTaken, subject.name);
}

void requireRoom(const WorldEditor& editor, const SceneSize& more)
{
    SceneSize size = editor.world().sceneSize();
    for (const auto count : {&SceneSize::topics, &SceneSize::producers, &SceneSize::groups, &SceneSize::partitions,
                             &SceneSize::consumers, &SceneSize::bookmarks}) {
        size.*count += more.*count;
    }
    if (const std::optional<SceneSize::Excess> excess = size.excess()) {
        throw RefusedAction({Refusal::Reason::SceneFull, std::string(excess->what), std::to_string(excess->most)});
    }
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
    std::erase_if(group.pendingMoves, [topic](const auto& move) { return move.first.topic == topic; });
    for (const ConsumerId id : group.consumers) {
        Consumer& consumer = editor.consumer(id);
        consumer.identity.topics = group.topics;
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
    requireRoom(editor, {.topics = 1, .partitions = add.spec.settings.partitions});
    editor.add(add.spec);
    editor.raise(event::Added{subject});
}

void carryOut(WorldEditor& editor, const action::AddProducer& add)
{
    const Subject subject{Scope::Producer, add.spec.name};
    requireFree(editor, subject);
    editor.topicNamed(add.spec.topic);
    requireRoom(editor, {.producers = 1});
    editor.add(add.spec);
    editor.raise(event::Added{subject, {add.spec.topic}});
}

void carryOut(WorldEditor& editor, const action::AddGroup& add)
{
    const GroupSpec& spec = add.spec;
    event::Added added{{Scope::Group, spec.name}};
    requireFree(editor, added.subject);
    std::int64_t bookmarks = spec.topics.empty() ? editor.world().sceneSize().partitions : 0;
    for (const std::string& topic : std::set(spec.topics.begin(), spec.topics.end())) {
        bookmarks += editor.world().broker().topic(editor.topicNamed(topic)).settings.partitions;
    }
    requireRoom(editor, {.groups = 1, .consumers = spec.settings.consumers, .bookmarks = bookmarks});
    if (!spec.consumer.output.empty()) {
        editor.topicNamed(spec.consumer.output);
    }
    require(!editor.world().topicIds().empty(), Refusal::Reason::NoTopic, spec.name);
    require(spec.settings.consumers <= 1 || spec.consumer.instanceId.empty(), Refusal::Reason::SharedInstanceId,
            spec.consumer.instanceId);
    std::set<std::string> names;
    for (std::int64_t ordinal = 1; ordinal <= spec.settings.consumers; ++ordinal) {
        const std::string name = consumerName(spec.name, ordinal, spec.consumerNames);
        requireFree(editor, {Scope::Consumer, name});
        require(names.insert(name).second, Refusal::Reason::NameTaken, name);
    }
    for (const TopicId topic : editor.add(spec).topics) {
        added.topics.push_back(editor.world().broker().topic(topic).name);
    }
    editor.raise(std::move(added));
}

void carryOut(WorldEditor& editor, const action::AddConsumer& add)
{
    Group& group = editor.groupNamed(add.group);
    require(std::ssize(group.consumers) < mostConsumersInGroup, Refusal::Reason::GroupFull, group.name);
    requireFree(editor, {Scope::Consumer, group.nextConsumerName()});
    requireRoom(editor, {.consumers = 1});
    requireOwnInstanceIds(editor, group, {{group.nextConsumerName(), group.settings}});
    launch(editor, editor.addConsumer(group));
}

void carryOut(WorldEditor& editor, const action::AddPartitions& add)
{
    const TopicId topic = editor.topicNamed(add.topic);
    event::PartitionsAdded added{topic, editor.world().broker().topic(topic).settings.partitions, add.total};
    require(add.total > added.before, Refusal::Reason::NotAnIncrease, add.topic, std::to_string(added.before));
    require(add.total <= mostPartitions, Refusal::Reason::BadSetting, "partitions");
    const std::int64_t readers =
        std::ranges::count_if(editor.world().groups(), [topic](const Group& each) { return each.subscribes(topic); });
    requireRoom(editor, {.partitions = add.total - added.before, .bookmarks = (add.total - added.before) * readers});
    editor.broker().createPartitions(topic, add.total);
    for (const Group& group : editor.world().groups()) {
        if (!group.subscribes(topic)) {
            continue;
        }
        if (const Millis refresh = nextMetadataRefresh(editor.world(), group); refresh != never) {
            added.notices.push_back({group.id, refresh - editor.world().now()});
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
        if (group.topics == std::vector{topic}) {
            dissolve(editor, group);
            removed.alongWith.push_back(group.name);
        } else if (group.subscribes(topic)) {
            unsubscribe(editor, group, topic);
        }
    }
    editor.broker().deleteTopic(topic, editor.world().now());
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
