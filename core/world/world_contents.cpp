#include "core/world/world.h"

#include <set>

// Who is in a world: adding to it, and finding what it holds.
namespace offsetlab {
namespace {

template <typename Item>
bool isRemoved(const Item& item)
{
    return item.removed;
}

bool isRemoved(const Producer& producer)
{
    return producer.isRemoved();
}

template <typename Id, typename Item>
std::vector<Id> idsOf(const std::vector<Item>& items)
{
    std::vector<Id> ids;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!isRemoved(items[i])) {
            ids.push_back(idAt<Id>(i));
        }
    }
    return ids;
}

template <typename Id, typename Item, typename NameOf>
std::optional<Id> findIn(const std::vector<Item>& items, std::string_view name, NameOf nameOf)
{
    const auto found = std::ranges::find_if(
        items, [&](const Item& item) { return !isRemoved(item) && std::invoke(nameOf, item) == name; });
    return found == items.end() ? std::nullopt : std::optional(static_cast<Id>(found - items.begin()));
}

} // namespace

std::vector<TopicId> World::topicIds() const
{
    return idsOf<TopicId>(m_broker.topics());
}

std::vector<ProducerId> World::producerIds() const
{
    return idsOf<ProducerId>(m_producers);
}

std::vector<GroupId> World::groupIds() const
{
    return idsOf<GroupId>(m_groups);
}

std::optional<ProducerId> World::findProducer(std::string_view name) const
{
    return findIn<ProducerId>(m_producers, name, &Producer::name);
}

std::optional<GroupId> World::findGroup(std::string_view name) const
{
    return findIn<GroupId>(m_groups, name, &Group::name);
}

std::optional<ConsumerId> World::findConsumer(std::string_view name) const
{
    return findIn<ConsumerId>(m_consumers, name, [](const Consumer& each) { return each.identity.name; });
}

bool World::has(const Subject& subject) const
{
    switch (subject.scope) {
    case Scope::Topic: return findTopic(subject.name).has_value();
    case Scope::Producer: return findProducer(subject.name).has_value();
    case Scope::Group: return findGroup(subject.name).has_value();
    case Scope::Consumer: return findConsumer(subject.name).has_value();
    case Scope::Broker:
    case Scope::Run: break;
    }
    return true;
}

std::vector<TopicPartition> World::partitionsOf(TopicId topic) const
{
    std::vector<TopicPartition> partitions(m_broker.topic(topic).partitions.size());
    for (std::size_t i = 0; i < partitions.size(); ++i) {
        partitions[i] = {topic, idAt<PartitionId>(i)};
    }
    return partitions;
}

std::vector<TopicPartition> World::partitionsOf(GroupId group) const
{
    std::vector<TopicPartition> partitions;
    for (const TopicId topic : this->group(group).topics) {
        std::ranges::copy(partitionsOf(topic), std::back_inserter(partitions));
    }
    return partitions;
}

void World::add(const TopicSpec& spec)
{
    const ProducerSpec console{.settings = {.rate = 0}, .formerly = "console for " + firstName(spec)};
    m_consoles.emplace_back(std::nullopt, console, m_broker.createTopic(spec), m_seed, m_now);
}

void World::add(const ProducerSpec& spec)
{
    m_producers.emplace_back(idAt<ProducerId>(m_producers.size()), spec, findTopic(spec.topic).value(), m_seed, m_now);
}

Group& World::add(const GroupSpec& spec)
{
    std::set<TopicId> named;
    for (const std::string& topic : spec.topics) {
        named.insert(findTopic(topic).value());
    }
    std::vector<TopicId> topics = named.empty() ? topicIds() : std::vector(named.begin(), named.end());
    if (const std::optional<TopicId> output = findTopic(spec.consumer.output);
        output && named.empty() && topics.size() > 1) {
        std::erase(topics, *output);
    }
    Group& added =
        m_groups.emplace_back(Group{m_broker.createGroup(spec.name, Random(m_seed, "members of " + firstName(spec))),
                                    spec.name, topics, spec.consumer, spec.consumerNames});
    for (const TopicPartition partition : partitionsOf(added.id)) {
        const PartitionLog& log = m_broker.log(partition);
        for (const RangeSet* offsets : {&log.markers(), &log.aborted(), &log.gaps()}) {
            m_ledger.page(added.id, partition).excuse(*offsets);
        }
    }
    for (std::int64_t i = 0; i < spec.settings.consumers; ++i) {
        Consumer& member = addConsumer(added);
        if (spec.settings.running) {
            member.process.emplace(member.identity, member.settings);
        }
    }
    return added;
}

Consumer& World::addConsumer(Group& group)
{
    const ConsumerIdentity identity{idAt<ConsumerId>(m_consumers.size()), group.nextConsumerName(), group.id,
                                    group.topics};
    group.consumers.push_back(identity.id);
    ++group.consumersEver;
    return m_consumers.emplace_back(Consumer{identity, group.settings});
}

SceneSize World::sceneSize() const
{
    SceneSize size{std::ssize(m_broker.topics()), std::ssize(m_producers), std::ssize(m_groups)};
    for (const Topic& topic : m_broker.topics()) {
        size.partitions += std::ssize(topic.partitions);
    }
    for (const Group& each : m_groups) {
        size.consumers += std::ssize(each.consumers);
        for (const TopicId topic : each.topics) {
            size.bookmarks += std::ssize(m_broker.topic(topic).partitions);
        }
    }
    return size;
}

} // namespace offsetlab
