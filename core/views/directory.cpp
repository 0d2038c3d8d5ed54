#include "core/views/directory.h"

#include "core/world/world.h"

#include <set>

namespace offsetlab {

Millis timeOf(const World& world)
{
    return world.now();
}

std::optional<RunLimit> limitReached(const World& world)
{
    return world.limitReached();
}

SceneSize sizeOf(const World& world)
{
    return world.sceneSize();
}

std::int64_t storedRecords(const World& world)
{
    return world.broker().storedRecords();
}

std::vector<TopicId> topicIds(const World& world)
{
    return world.topicIds();
}

std::vector<ProducerId> producerIds(const World& world)
{
    return world.producerIds();
}

std::vector<GroupId> groupIds(const World& world)
{
    return world.groupIds();
}

std::optional<TopicId> findTopic(const World& world, std::string_view name)
{
    return world.findTopic(name);
}

std::optional<ProducerId> findProducer(const World& world, std::string_view name)
{
    return world.findProducer(name);
}

std::optional<GroupId> findGroup(const World& world, std::string_view name)
{
    return world.findGroup(name);
}

std::optional<ConsumerId> findConsumer(const World& world, std::string_view name)
{
    return world.findConsumer(name);
}

bool exists(const World& world, const Subject& subject)
{
    return world.has(subject);
}

bool exists(const World& world, TopicId topic)
{
    return indexOf(topic) < world.broker().topics().size() && !world.broker().topic(topic).removed;
}

bool exists(const World& world, TopicPartition partition)
{
    return exists(world, partition.topic)
           && indexOf(partition.partition) < world.broker().topic(partition.topic).partitions.size();
}

bool exists(const World& world, ProducerId producer)
{
    return indexOf(producer) < world.producers().size() && !world.producer(producer).isRemoved();
}

bool exists(const World& world, GroupId group)
{
    return indexOf(group) < world.groups().size() && !world.group(group).removed;
}

bool exists(const World& world, ConsumerId consumer)
{
    return hasExisted(world, consumer) && !world.consumer(consumer).removed;
}

bool hasExisted(const World& world, ConsumerId consumer)
{
    return indexOf(consumer) < world.consumers().size();
}

const std::string& nameOf(const World& world, TopicId topic)
{
    return world.broker().topic(topic).name;
}

const std::string& nameOf(const World& world, ProducerId producer)
{
    return world.producer(producer).name();
}

const std::string& nameOf(const World& world, GroupId group)
{
    return world.group(group).name;
}

const std::string& nameOf(const World& world, ConsumerId consumer)
{
    return world.consumer(consumer).identity.name;
}

const BrokerSettings& brokerSettingsOf(const World& world)
{
    return world.broker().settings();
}

const TopicSettings& settingsOf(const World& world, TopicId topic)
{
    return world.broker().topic(topic).settings;
}

const ProducerSettings& settingsOf(const World& world, ProducerId producer)
{
    return world.producer(producer).settings();
}

const ConsumerSettings& settingsOf(const World& world, GroupId group)
{
    return world.group(group).settings;
}

const ConsumerSettings& settingsOf(const World& world, ConsumerId consumer)
{
    return world.consumer(consumer).settings;
}

std::size_t ordinalOf(const World& world, GroupId group)
{
    std::set<std::string_view> earlier;
    for (auto each = world.groups().begin(); each->name != world.group(group).name; ++each) {
        earlier.insert(each->name);
    }
    return earlier.size();
}

TopicId topicOf(const World& world, ProducerId producer)
{
    return world.producer(producer).topic();
}

GroupId groupOf(const World& world, ConsumerId consumer)
{
    return world.consumer(consumer).identity.group;
}

const std::vector<ConsumerId>& consumersOf(const World& world, GroupId group)
{
    return world.group(group).consumers;
}

const std::vector<TopicId>& topicsOf(const World& world, GroupId group)
{
    return world.group(group).topics;
}

bool follows(const World& world, GroupId group, TopicId topic)
{
    return world.group(group).follows(topic);
}

bool isWanted(const World& world, GroupId group, TopicId topic)
{
    return world.isWanted(group, topic);
}

Interest interestOf(const World& world, const Subject& who)
{
    const auto named = [&world](const std::vector<TopicId>& topics, const std::string& pattern) {
        Interest interest{.pattern = pattern};
        for (const TopicId topic : pattern.empty() ? topics : std::vector<TopicId>()) {
            interest.topics.push_back(nameOf(world, topic));
        }
        return interest;
    };
    if (who.scope == Scope::Group) {
        const Group& group = world.group(world.findGroup(who.name).value());
        return named(group.subscription, group.pattern);
    }
    const ConsumerIdentity& identity = world.consumer(world.findConsumer(who.name).value()).identity;
    return named(identity.topics, identity.pattern);
}

bool isDeleted(const World& world, TopicId topic)
{
    return world.broker().topic(topic).isDeleted;
}

bool isPaused(const World& world, ConsumerId consumer, TopicPartition partition)
{
    const std::optional<PollLoop>& process = world.consumer(consumer).process;
    return process && process->client().fetcher().isAssigned(partition)
           && process->client().fetcher().isPaused(partition);
}

std::vector<TopicPartition> partitionsOf(const World& world, TopicId topic)
{
    return world.partitionsOf(topic);
}

std::vector<TopicPartition> partitionsOf(const World& world, GroupId group)
{
    return world.partitionsOf(group);
}

bool isRunning(const World& world, ConsumerId consumer)
{
    return world.consumer(consumer).process.has_value();
}

GroupState stateOf(const World& world, GroupId group)
{
    return world.broker().coordinator(group).state();
}

OffsetRange offsetsOf(const World& world, TopicPartition partition)
{
    return world.broker().log(partition).offsets();
}

std::optional<Record> recordAt(const World& world, TopicPartition partition, Offset offset)
{
    const Record* record = world.broker().log(partition).find(offset);
    return record != nullptr ? std::optional(*record) : std::nullopt;
}

std::optional<Offset> committedOffset(const World& world, GroupId group, TopicPartition partition)
{
    return world.broker().coordinator(group).committed(partition);
}

} // namespace offsetlab
