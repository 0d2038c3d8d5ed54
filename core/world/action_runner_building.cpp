#include "core/world/action_runner.h"
#include "core/world/refused_action.h"

#include <set>

// The actions that change who is in a world.
namespace offsetlab {
namespace {

using Reason = Refusal::Reason;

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

} // namespace

void ActionRunner::carryOut(const action::AddTopic& add)
{
    const Subject subject{Scope::Topic, add.spec.name};
    requireFree(subject);
    requireRoom({.topics = 1, .partitions = add.spec.settings.partitions});
    m_world.add(add.spec);
    m_context.outbox.emplace_back(event::Added{subject});
}

void ActionRunner::carryOut(const action::AddProducer& add)
{
    const Subject subject{Scope::Producer, add.spec.name};
    requireFree(subject);
    topicNamed(add.spec.topic);
    requireRoom({.producers = 1});
    m_world.add(add.spec);
    m_context.outbox.emplace_back(event::Added{subject, {add.spec.topic}});
}

void ActionRunner::carryOut(const action::AddGroup& add)
{
    const GroupSpec& spec = add.spec;
    event::Added added{{Scope::Group, spec.name}};
    requireFree(added.subject);
    std::int64_t bookmarks = spec.topics.empty() ? m_world.sceneSize().partitions : 0;
    for (const std::string& topic : std::set(spec.topics.begin(), spec.topics.end())) {
        bookmarks += m_world.broker().topic(topicNamed(topic)).settings.partitions;
    }
    requireRoom({.groups = 1, .consumers = spec.settings.consumers, .bookmarks = bookmarks});
    if (!spec.consumer.output.empty()) {
        topicNamed(spec.consumer.output);
    }
    require(!m_world.topicIds().empty(), Reason::NoTopic, spec.name);
    require(spec.settings.consumers <= 1 || spec.consumer.instanceId.empty(), Reason::SharedInstanceId,
            spec.consumer.instanceId);
    std::set<std::string> names;
    for (std::int64_t ordinal = 1; ordinal <= spec.settings.consumers; ++ordinal) {
        const std::string name = consumerName(spec.name, ordinal, spec.consumerNames);
        requireFree({Scope::Consumer, name});
        require(names.insert(name).second, Reason::NameTaken, name);
    }
    for (const TopicId topic : m_world.add(spec).topics) {
        added.topics.push_back(m_world.broker().topic(topic).name);
    }
    m_context.outbox.emplace_back(std::move(added));
}

void ActionRunner::carryOut(const action::AddPartitions& add)
{
    const TopicId topic = topicNamed(add.topic);
    event::PartitionsAdded added{topic, m_world.broker().topic(topic).settings.partitions, add.total};
    require(add.total > added.before, Reason::NotAnIncrease, add.topic, std::to_string(added.before));
    require(add.total <= mostPartitions, Reason::BadSetting, "partitions");
    const std::int64_t readers =
        std::ranges::count_if(m_world.groups(), [topic](const Group& each) { return each.subscribes(topic); });
    requireRoom({.partitions = add.total - added.before, .bookmarks = (add.total - added.before) * readers});
    m_world.m_broker.createPartitions(topic, add.total);
    for (const Group& group : m_world.groups()) {
        if (!group.subscribes(topic)) {
            continue;
        }
        if (const Millis refresh = nextMetadataRefresh(m_world, group); refresh != never) {
            added.notices.push_back({group.id, refresh - m_context.now});
        }
        // A group that is under way owes a new partition every record, wherever auto.offset.reset later puts it.
        if (hasBegun(m_world, group.id)) {
            for (std::int64_t index = added.before; index < add.total; ++index) {
                m_world.m_ledger.page(group.id, {topic, static_cast<PartitionId>(index)}).notePosition(Offset{0});
            }
        }
    }
    m_context.outbox.emplace_back(std::move(added));
}

void ActionRunner::carryOut(const action::RemoveTopic& remove)
{
    const TopicId topic = topicNamed(remove.topic);
    event::Removed removed{{Scope::Topic, remove.topic}};
    for (Producer& producer : m_world.m_producers) {
        if (producer.topic() == topic && !producer.isRemoved()) {
            producer.remove(m_context.now);
            removed.alongWith.push_back(producer.name());
        }
    }
    for (Group& group : m_world.m_groups) {
        if (group.topics == std::vector{topic}) {
            dissolve(group);
            removed.alongWith.push_back(group.name);
        } else if (group.subscribes(topic)) {
            unsubscribe(group, topic);
        }
    }
    m_world.m_broker.deleteTopic(topic, m_context.now);
    m_context.outbox.emplace_back(std::move(removed));
}

void ActionRunner::carryOut(const action::RemoveProducer& remove)
{
    producerNamed(remove.producer).remove(m_context.now);
    m_context.outbox.emplace_back(event::Removed{{Scope::Producer, remove.producer}});
}

void ActionRunner::carryOut(const action::RemoveGroup& remove)
{
    dissolve(groupNamed(remove.group));
    m_context.outbox.emplace_back(event::Removed{{Scope::Group, remove.group}});
}

void ActionRunner::carryOut(const action::RemoveConsumer& remove)
{
    Consumer& consumer = consumerNamed(remove.consumer);
    if (consumer.process) {
        close(consumer, std::nullopt, MembershipOperation::LeaveGroup);
    }
    consumer.removed = true;
    std::erase(groupOf(consumer).consumers, consumer.identity.id);
    m_context.outbox.emplace_back(event::Removed{{Scope::Consumer, remove.consumer}});
}

void ActionRunner::requireFree(const Subject& subject) const
{
    require(!m_world.has(subject), Reason::NameTaken, subject.name);
}

void ActionRunner::requireRoom(const SceneSize& more) const
{
    SceneSize size = m_world.sceneSize();
    for (const auto count : {&SceneSize::topics, &SceneSize::producers, &SceneSize::groups, &SceneSize::partitions,
                             &SceneSize::consumers, &SceneSize::bookmarks}) {
        size.*count += more.*count;
    }
    if (const std::optional<SceneSize::Excess> excess = size.excess()) {
        throw RefusedAction({Reason::SceneFull, std::string(excess->what), std::to_string(excess->most)});
    }
}

void ActionRunner::dissolve(Group& group)
{
    for (const ConsumerId id : std::exchange(group.consumers, {})) {
        Consumer& consumer = m_world.m_consumers[indexOf(id)];
        m_context.broker.abortTransaction(id);
        consumer.process.reset();
        consumer.removed = true;
    }
    group.topics.clear();
    group.pendingMoves.clear();
    group.removed = true;
    m_world.m_broker.deleteGroup(group.id, m_context.now);
}

// A process is given its subscription when it starts, like its settings.
void ActionRunner::unsubscribe(Group& group, TopicId topic)
{
    std::vector<Consumer*> closed;
    std::erase(group.topics, topic);
    std::erase_if(group.pendingMoves, [topic](const auto& move) { return move.first.topic == topic; });
    for (const ConsumerId id : group.consumers) {
        Consumer& consumer = m_world.m_consumers[indexOf(id)];
        consumer.identity.topics = group.topics;
        if (consumer.process) {
            ConsumerSettings settings = consumer.settings;
            settings.commit = consumer.nextCommitMode.value_or(settings.commit);
            close(consumer, settings, MembershipOperation::LeaveGroup);
            closed.push_back(&consumer);
        }
    }
    for (Consumer* consumer : closed) {
        launch(*consumer);
    }
}

} // namespace offsetlab
