// How topics come and go.
#include "core/broker/broker.h"

namespace offsetlab {

namespace {

void leaveOut(OffsetCommitRequest& commit, TopicId topic)
{
    for (std::ptrdiff_t place = std::ssize(commit.offsets) - 1; place >= 0; --place) {
        if (commit.offsets[indexOf(place)].partition.topic == topic) {
            commit.offsets.erase(commit.offsets.begin() + place);
            if (!commit.epochs.empty()) {
                commit.epochs.erase(commit.epochs.begin() + place);
            }
        }
    }
}

} // namespace

TopicId Broker::createTopic(const TopicSpec& spec, Millis now)
{
    const auto id = idAt<TopicId>(m_topics.size());
    Topic& made =
        m_topics.emplace_back(Topic{.name = spec.name, .settings = spec.settings, .firstLeader = m_nextLeader});
    m_nextLeader += spec.settings.partitions;
    if (m_growsWithTopics) {
        m_settings.count = std::max(m_settings.count, spec.settings.replicationFactor);
    }
    made.partitions.resize(indexOf(spec.settings.partitions));
    const Record filler{
        .timestamp = now, .value = Payload(""), .size = static_cast<std::int32_t>(ProducerSettings().size)};
    for (std::size_t index = 0; index < std::min(spec.logs.size(), made.partitions.size()); ++index) {
        PartitionLog& filled = made.partitions[index] = PartitionLog(spec.logs[index].begin);
        while (filled.offsets().end < spec.logs[index].end) {
            filled.append(filler, made.settings);
            ++m_appends;
        }
    }
    createPartitions(id, spec.settings.partitions, now);
    return id;
}

void Broker::createPartitions(TopicId topic, std::int64_t total, Millis now)
{
    Topic& target = m_topics.at(indexOf(topic));
    target.settings.partitions = total;
    target.partitions.resize(indexOf(total));
    target.cleaners.resize(indexOf(total));
    target.traffic.resize(indexOf(total));
    target.highWatermarks.resize(indexOf(total));
    for (std::int64_t index = std::ssize(target.replicas); index < total; ++index) {
        // The controller gives no new partition to a broker that is down.
        const std::optional<BrokerId> leader = firstUp(target.firstLeader + index);
        target.replicas.emplace_back(leader ? number(*leader) - 1 : target.firstLeader + index,
                                     target.settings.replicationFactor, m_settings.count);
        settle({topic, static_cast<PartitionId>(index)}, {}, BrokerContext::unheard(now));
    }
}

void Broker::deleteTopic(TopicId topic, const BrokerContext& context)
{
    Topic& target = m_topics.at(indexOf(topic));
    event::TopicDeleted deleted{.topic = topic, .groups = deleteOffsetsOf(topic, context.now)};
    for (PartitionLog& each : target.partitions) {
        deleted.logs.push_back(std::exchange(each, {}).offsets());
    }
    std::ranges::fill(target.cleaners, LogCleaner());
    target.highWatermarks.clear();
    target.isDeleted = true;
    target.life = TopicLife{number(target.life) + 1};
    ++m_topicChanges;
    context.raise(std::move(deleted));
}

void Broker::recreateTopic(TopicId topic, const std::optional<TopicSettings>& settings, const BrokerContext& context)
{
    Topic& target = m_topics.at(indexOf(topic));
    if (!target.isDeleted || (!settings && (!m_settings.createsTopics || !firstUp()))) {
        return;
    }
    const std::int64_t before = target.settings.partitions;
    target.settings = settings.value_or(m_settings.topicDefaults);
    target.isDeleted = false;
    target.replicas.clear();
    createPartitions(topic, target.settings.partitions, context.now);
    ++m_topicChanges;
    context.raise(event::TopicCreated{topic, target.settings.partitions, before, !settings});
}

void Broker::removeTopic(TopicId topic, Millis now)
{
    Topic& target = m_topics.at(indexOf(topic));
    target = {.name = target.name, .settings = target.settings, .removed = true, .life = target.life};
    deleteOffsetsOf(topic, now);
}

void Broker::configure(TopicId topic, const TopicSettings& settings, const BrokerContext& context)
{
    m_topics.at(indexOf(topic)).settings = settings;
    for (std::int32_t index = 0; index < this->topic(topic).partitionCount(); ++index) {
        settle({topic, PartitionId{index}}, {}, context);
    }
}

std::vector<GroupId> Broker::deleteOffsetsOf(TopicId topic, Millis now)
{
    for (auto& [id, home] : m_offsetsTopic.partitions()) {
        for (auto& [commit, end] : home.pending) {
            leaveOut(commit, topic);
        }
        std::erase_if(home.pending, [](const auto& commit) { return commit.first.offsets.empty(); });
    }
    std::vector<GroupId> groups;
    for (std::size_t index = 0; index < m_coordinators.size(); ++index) {
        const std::vector<PartitionOffset> gone =
            m_coordinators[index].deleteOffsets([topic](TopicPartition each) { return each.topic == topic; });
        if (!gone.empty()) {
            writeTombstones(groups.emplace_back(idAt<GroupId>(index)), gone, now);
        }
    }
    return groups;
}

} // namespace offsetlab
