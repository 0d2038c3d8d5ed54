#include "core/broker/broker.h"

#include "core/broker/retention.h"

#include <functional>
#include <numeric>

namespace offsetlab {

std::int64_t Topic::storedRecords() const
{
    return std::transform_reduce(partitions.begin(), partitions.end(), std::int64_t{0}, std::plus{},
                                 [](const PartitionLog& log) { return log.offsets().size(); });
}

std::int64_t Topic::storedBytes() const
{
    return std::transform_reduce(partitions.begin(), partitions.end(), std::int64_t{0}, std::plus{},
                                 [](const PartitionLog& log) { return log.bytes(); });
}

Broker::Broker(const BrokerSettings& settings)
    : m_settings(settings)
{
}

Millis Broker::nextDue() const
{
    Millis due = m_nextRetentionCheck;
    for (const GroupCoordinator& coordinator : m_coordinators) {
        due = std::min(due, coordinator.nextDue());
    }
    return due;
}

void Broker::runTimers(Millis now, Outbox& outbox)
{
    if (m_nextRetentionCheck <= now) {
        enforceRetention(now, outbox);
        m_nextRetentionCheck = now + m_settings.retentionCheckInterval;
    }
    for (GroupCoordinator& coordinator : m_coordinators) {
        coordinator.runTimers(now, outbox);
    }
}

Offset Broker::append(TopicPartition partition, Record record)
{
    Topic& target = m_topics.at(indexOf(partition.topic));
    return target.partitions.at(indexOf(partition.partition)).append(std::move(record), target.settings);
}

TopicId Broker::createTopic(const TopicSpec& spec)
{
    m_topics.push_back({spec.name, spec.settings, std::vector<PartitionLog>(indexOf(spec.settings.partitions))});
    return idAt<TopicId>(m_topics.size() - 1);
}

void Broker::createPartitions(TopicId topic, std::int64_t total)
{
    Topic& target = m_topics.at(indexOf(topic));
    target.settings.partitions = total;
    target.partitions.resize(indexOf(total));
}

void Broker::deleteTopic(TopicId topic)
{
    Topic& target = m_topics.at(indexOf(topic));
    target.partitions.clear();
    target.removed = true;
}

GroupId Broker::createGroup(Random memberIds)
{
    const auto id = idAt<GroupId>(m_coordinators.size());
    m_coordinators.emplace_back(id, m_settings.initialRebalanceDelay, memberIds);
    return id;
}

void Broker::deleteGroup(GroupId group)
{
    coordinator(group) = GroupCoordinator(group, m_settings.initialRebalanceDelay, Random(0, {}));
}

void Broker::configure(TopicId topic, const TopicSettings& settings)
{
    m_topics.at(indexOf(topic)).settings = settings;
}

const PartitionLog& Broker::log(TopicPartition partition) const
{
    return topic(partition.topic).partitions.at(indexOf(partition.partition));
}

std::int64_t Broker::storedRecords() const
{
    return std::transform_reduce(m_topics.begin(), m_topics.end(), std::int64_t{0}, std::plus{},
                                 std::mem_fn(&Topic::storedRecords));
}

Millis Broker::deletionTime(TopicPartition partition, std::size_t segment) const
{
    return offsetlab::deletionTime(log(partition), segment, topic(partition.topic).settings, m_nextRetentionCheck,
                                   m_settings.retentionCheckInterval);
}

std::int64_t Broker::groupTransitions() const
{
    return std::transform_reduce(m_coordinators.begin(), m_coordinators.end(), std::int64_t{0}, std::plus{},
                                 [](const GroupCoordinator& coordinator) { return coordinator.transitions(); });
}

void Broker::enforceRetention(Millis now, Outbox& outbox)
{
    using Limit = event::Expired::Limit;
    for (std::size_t t = 0; t < m_topics.size(); ++t) {
        Topic& each = m_topics[t];
        for (std::size_t p = 0; p < each.partitions.size(); ++p) {
            PartitionLog& partitionLog = each.partitions[p];
            const auto expire = [&](std::size_t segments, Limit limit) {
                if (segments > 0) {
                    const TopicPartition partition{idAt<TopicId>(t), idAt<PartitionId>(p)};
                    outbox.emplace_back(event::Expired{partition, partitionLog.deleteOldest(segments), limit});
                }
            };
            expire(segmentsOverSize(partitionLog, each.settings), Limit::Size);
            expire(segmentsOverAge(partitionLog, each.settings, now), Limit::Time);
        }
    }
}

} // namespace offsetlab
