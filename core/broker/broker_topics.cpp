// How topics come and go.
#include "core/broker/broker.h"

namespace offsetlab {

TopicId Broker::createTopic(const TopicSpec& spec, Millis now)
{
    const auto id = idAt<TopicId>(m_topics.size());
    Topic& made =
        m_topics.emplace_back(Topic{.name = spec.name, .settings = spec.settings, .firstLeader = m_nextLeader});
    m_nextLeader += spec.settings.partitions;
    createPartitions(id, spec.settings.partitions);
    const Record filler{
        .timestamp = now, .value = Payload(""), .size = static_cast<std::int32_t>(ProducerSettings().size)};
    for (std::size_t index = 0; index < std::min(spec.logs.size(), made.partitions.size()); ++index) {
        PartitionLog& filled = made.partitions[index] = PartitionLog(spec.logs[index].begin);
        while (filled.offsets().end < spec.logs[index].end) {
            filled.append(filler, made.settings);
            ++m_appends;
        }
        made.logEnds[index] = filled.offsets().end;
    }
    return id;
}

void Broker::createPartitions(TopicId topic, std::int64_t total)
{
    Topic& target = m_topics.at(indexOf(topic));
    target.settings.partitions = total;
    target.partitions.resize(indexOf(total));
    target.cleaners.resize(indexOf(total));
    target.traffic.resize(indexOf(total));
    target.logEnds.resize(indexOf(total));
}

void Broker::deleteTopic(TopicId topic, const BrokerContext& context)
{
    Topic& target = m_topics.at(indexOf(topic));
    event::TopicDeleted deleted{.topic = topic, .groups = deleteOffsetsOf(topic, context.now)};
    for (PartitionLog& each : target.partitions) {
        deleted.logs.push_back(std::exchange(each, {}).offsets());
    }
    std::ranges::fill(target.cleaners, LogCleaner());
    target.logEnds.clear();
    target.isDeleted = true;
    target.life = TopicLife{number(target.life) + 1};
    ++m_topicChanges;
    context.raise(std::move(deleted));
}

void Broker::recreateTopic(TopicId topic, const std::optional<TopicSettings>& settings, const BrokerContext& context)
{
    Topic& target = m_topics.at(indexOf(topic));
    if (!target.isDeleted || (!settings && !m_settings.createsTopics)) {
        return;
    }
    const std::int64_t before = target.settings.partitions;
    target.settings = settings.value_or(m_settings.topicDefaults);
    target.isDeleted = false;
    createPartitions(topic, target.settings.partitions);
    ++m_topicChanges;
    context.raise(event::TopicCreated{topic, target.settings.partitions, before, !settings});
}

void Broker::removeTopic(TopicId topic, Millis now)
{
    Topic& target = m_topics.at(indexOf(topic));
    target = {.name = target.name, .settings = target.settings, .removed = true, .life = target.life};
    deleteOffsetsOf(topic, now);
}

void Broker::configure(TopicId topic, const TopicSettings& settings)
{
    m_topics.at(indexOf(topic)).settings = settings;
}

std::vector<GroupId> Broker::deleteOffsetsOf(TopicId topic, Millis now)
{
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
