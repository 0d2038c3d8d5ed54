#include "core/scenario/topic_pattern.h"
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

std::vector<TopicId> World::topicsOf(const Interest& interest) const
{
    std::vector<TopicId> topics = topicIds();
    std::erase_if(topics, [&](TopicId each) {
        const std::string& name = m_broker.topic(each).name;
        return std::ranges::count(interest.topics, name) == 0 && !matchesTopic(interest.pattern, name);
    });
    return topics;
}

bool World::isWanted(GroupId group, TopicId topic) const
{
    const Group& subject = this->group(group);
    return subject.consumers.empty() ? std::ranges::binary_search(subject.subscription, topic)
                                     : std::ranges::any_of(subject.consumers, [&](ConsumerId id) {
                                           return std::ranges::binary_search(consumer(id).identity.topics, topic);
                                       });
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
    m_consoles.emplace_back(std::nullopt, console, m_broker.createTopic(spec, m_now), m_seed, m_now);
}

void World::add(const ProducerSpec& spec)
{
    m_producers.emplace_back(idAt<ProducerId>(m_producers.size()), spec, findTopic(spec.topic).value(), m_seed, m_now);
}

Group& World::add(const GroupSpec& spec)
{
    std::vector<TopicId> topics = topicsOf({spec.topics, spec.pattern});
    if (spec.topics.empty() && spec.pattern.empty()) {
        const auto isRead = [&](TopicId each) { return !spec.onlyWrites(m_broker.topic(each).name); };
        const std::vector<TopicId> all = topicIds();
        std::ranges::copy_if(all, std::back_inserter(topics), isRead);
        topics = topics.empty() ? all : topics;
    }
    std::ranges::copy(topicsOf({spec.consumer.retryTopics}), std::back_inserter(topics));
    std::ranges::sort(topics);
    topics.erase(std::ranges::unique(topics).begin(), topics.end());
    Group& added = m_groups.emplace_back(Group{
        .id = m_broker.createGroup(spec.name, Random(m_seed, "members of " + firstName(spec)), spec.settings, m_now),
        .name = spec.name,
        .settings = runnableIn(spec.settings.type, spec.consumer),
        .subscription = topics,
        .pattern = spec.pattern,
        .consumerNames = spec.consumerNames});
    for (const TopicId topic : topics) {
        follow(added, topic);
    }
    placeBookmarks(added, spec);
    // A pattern may match nothing yet, and a group needs a place on the stage.
    if (added.topics.empty()) {
        follow(added, topicIds().front());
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
                                    group.subscription, group.pattern};
    group.consumers.push_back(identity.id);
    ++group.consumersEver;
    return m_consumers.emplace_back(Consumer{identity, group.settings});
}

void World::follow(Group& group, TopicId topic)
{
    if (group.follows(topic)) {
        return;
    }
    group.topics.insert(std::ranges::lower_bound(group.topics, topic), topic);
    for (const TopicPartition partition : partitionsOf(topic)) {
        const PartitionLog& log = m_broker.log(partition);
        for (const RangeSet* offsets : {&log.markers(), &log.aborted(), &log.gaps()}) {
            m_ledger.page(group.id, partition).excuse(*offsets);
        }
    }
}

void World::placeBookmarks(Group& group, const GroupSpec& spec)
{
    std::map<std::string, std::vector<TopicPartition>> shares;
    for (const BookmarkSpec& each : spec.bookmarks) {
        const TopicPartition partition{findTopic(each.topic).value(), each.partition};
        follow(group, partition.topic);
        if (each.committed && m_broker.has(partition)) {
            m_broker.commitOffsets({{.group = group.id}, {{partition, *each.committed}}}, m_now);
            m_ledger.page(group.id, partition)
                .notePosition(std::min(*each.committed, m_broker.log(partition).offsets().end));
        }
        if (each.owner && m_broker.has(partition)) {
            shares[consumerName(spec.name, *each.owner, spec.consumerNames)].push_back(partition);
        }
    }
    if (!shares.empty() && spec.settings.running && spec.settings.type == GroupType::Consumer) {
        m_broker.coordinator(group.id).bequeath(std::move(shares), m_now);
    }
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
