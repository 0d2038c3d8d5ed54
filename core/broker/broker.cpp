#include "core/broker/broker.h"

#include "core/broker/retention.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace offsetlab {

std::int64_t Topic::storedRecords() const
{
    return std::transform_reduce(partitions.begin(), partitions.end(), std::int64_t{0}, std::plus{},
                                 [](const PartitionLog& log) { return log.records(); });
}

std::int64_t Topic::storedBytes() const
{
    return std::transform_reduce(partitions.begin(), partitions.end(), std::int64_t{0}, std::plus{},
                                 [](const PartitionLog& log) { return log.bytes(); });
}

Broker::Broker(const BrokerSettings& settings)
    : m_settings(settings)
    , m_offsetsTopic(settings.offsetsSegmentBytes)
{
}

tl::expected<Offset, ErrorCode> Broker::append(TopicPartition partition, Record record,
                                               const std::optional<TransactionalId>& transaction)
{
    Topic& target = m_topics.at(indexOf(partition.topic));
    if (transaction && m_transactions.isFenced(*transaction)) {
        return tl::make_unexpected(ErrorCode::InvalidProducerEpoch);
    }
    if (target.settings.compacts() && record.key.isNull()) {
        return tl::make_unexpected(ErrorCode::InvalidRecord);
    }
    if (transaction) {
        m_transactions.addPartition(*transaction, partition, record.timestamp);
    }
    target.traffic.at(indexOf(partition.partition)).bytesIn += record.size;
    const Offset offset =
        target.partitions.at(indexOf(partition.partition)).append(std::move(record), target.settings, transaction);
    noteAppend(partition);
    return offset;
}

FetchResponse Broker::fetch(TopicPartition partition, Offset from, std::int64_t maxBytes, IsolationLevel isolation)
{
    FetchResponse response = log(partition).fetch(from, maxBytes, isolation);
    m_topics[indexOf(partition.topic)].traffic[indexOf(partition.partition)].bytesOut += response.records.bytes();
    return response;
}

OffsetRange Broker::deleteRecords(TopicPartition partition, Offset before)
{
    return m_topics.at(indexOf(partition.topic)).partitions.at(indexOf(partition.partition)).deleteBefore(before);
}

OffsetCommitResponse Broker::commitOffsets(const OffsetCommitRequest& request, Millis now)
{
    const GroupId group = request.credentials.group;
    OffsetCommitResponse response = coordinator(group).commit(request, now);
    if (response.error == ErrorCode::None) {
        for (const auto& [partition, offset] : request.offsets) {
            m_offsetsTopic.write(group, topic(partition.topic).name, partition, offset, now);
        }
    }
    return response;
}

void Broker::endTransaction(const TransactionalId& id, Ending ending, const BrokerContext& context)
{
    const RecordKind marker = ending == Ending::Committed ? RecordKind::CommitMarker : RecordKind::AbortMarker;
    const bool wasOpen = m_transactions.isOpen(id);
    event::TransactionEnded ended{.cause = ending};
    if (const auto* consumer = std::get_if<ConsumerId>(&id)) {
        ended.by = *consumer;
    }
    for (const TopicPartition partition : m_transactions.end(id)) {
        if (Topic& target = m_topics.at(indexOf(partition.topic)); !target.removed) {
            PartitionLog& partitionLog = target.partitions.at(indexOf(partition.partition));
            const Offset markerOffset = partitionLog.offsets().end;
            ended.parts.push_back(
                {partition, partitionLog.endTransaction(id, marker, context.now, target.settings), markerOffset});
            noteAppend(partition);
        }
    }
    if (wasOpen) {
        context.raise(std::move(ended));
    }
}

TopicId Broker::createTopic(const TopicSpec& spec)
{
    const auto id = idAt<TopicId>(m_topics.size());
    m_topics.push_back({.name = spec.name, .settings = spec.settings, .firstLeader = m_nextLeader});
    m_nextLeader += spec.settings.partitions;
    createPartitions(id, spec.settings.partitions);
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

void Broker::deleteTopic(TopicId topic, Millis now)
{
    Topic& target = m_topics.at(indexOf(topic));
    target = {.name = target.name, .settings = target.settings, .removed = true};
    for (std::size_t i = 0; i < m_coordinators.size(); ++i) {
        writeTombstones(idAt<GroupId>(i), m_coordinators[i].deleteOffsets(topic), now);
    }
}

GroupId Broker::createGroup(const std::string& name, Random memberIds)
{
    const auto id = idAt<GroupId>(m_coordinators.size());
    m_coordinators.emplace_back(id, m_settings, memberIds);
    m_offsetsTopic.addGroup(name);
    return id;
}

void Broker::deleteGroup(GroupId group, Millis now)
{
    writeTombstones(group, coordinator(group).deleteOffsets(std::nullopt), now);
    coordinator(group) = GroupCoordinator(group, m_settings, Random(0, {}));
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

TopicSizes Broker::metadata(const std::vector<TopicId>& topics) const
{
    TopicSizes sizes;
    for (const TopicId id : std::set(topics.begin(), topics.end())) {
        sizes.emplace_back(id, static_cast<std::int32_t>(topic(id).partitions.size()));
    }
    std::ranges::stable_sort(sizes, {}, [this](const auto& each) { return std::string_view(topic(each.first).name); });
    return sizes;
}

std::optional<TopicId> Broker::topicNamed(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(m_topics, [name](const Topic& each) { return !each.removed && each.name == name; });
    return found == m_topics.end() ? std::nullopt : std::optional(static_cast<TopicId>(found - m_topics.begin()));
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

std::int64_t Broker::leaderOf(TopicPartition partition) const
{
    return (topic(partition.topic).firstLeader + number(partition.partition)) % m_settings.count + 1;
}

std::int64_t Broker::coordinatorOf(GroupId group) const
{
    return number(m_offsetsTopic.partitionOf(group)) % m_settings.count + 1;
}

void Broker::noteAppend(TopicPartition partition)
{
    ++m_appends;
    m_news.add(partition);
    m_topics[indexOf(partition.topic)].logEnds[indexOf(partition.partition)] = log(partition).offsets().end;
}

void Broker::writeTombstones(GroupId group, const std::vector<PartitionOffset>& offsets, Millis now)
{
    for (const PartitionOffset& each : offsets) {
        m_offsetsTopic.write(group, topic(each.partition.topic).name, each.partition, std::nullopt, now);
    }
}

} // namespace offsetlab
