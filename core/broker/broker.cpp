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

tl::expected<Offset, ErrorCode> Broker::append(TopicPartition partition, Record record, Millis now,
                                               const std::optional<TransactionalId>& transaction)
{
    Topic& target = m_topics.at(indexOf(partition.topic));
    if (transaction && m_transactions.isFenced(*transaction)) {
        return tl::make_unexpected(ErrorCode::InvalidProducerEpoch);
    }
    if (!has(partition)) {
        return tl::make_unexpected(ErrorCode::UnknownTopicOrPartition);
    }
    if (!target.settings.acceptsSkew(record.timestamp - now)) {
        return tl::make_unexpected(ErrorCode::InvalidTimestamp);
    }
    if (target.settings.timestampType == TimestampType::LogAppendTime) {
        record.timestamp = now;
    }
    if (target.settings.compacts() && record.key.isNull()) {
        return tl::make_unexpected(ErrorCode::InvalidRecord);
    }
    if (transaction) {
        m_transactions.addPartition(*transaction, partition, now);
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
    Topic& source = m_topics[indexOf(partition.topic)];
    source.traffic.at(indexOf(partition.partition)).bytesOut += response.records.bytes();
    response.life = source.life;
    return response;
}

OffsetRange Broker::deleteRecords(TopicPartition partition, Offset before)
{
    return m_topics.at(indexOf(partition.topic)).partitions.at(indexOf(partition.partition)).deleteBefore(before);
}

OffsetCommitResponse Broker::commitOffsets(const OffsetCommitRequest& request, Millis now, bool inTransaction)
{
    const auto isMissing = [this](const PartitionOffset& each) { return !has(each.partition); };
    if (std::ranges::any_of(request.offsets, isMissing)) {
        // Kafka answers for each partition, so the others are stored.
        OffsetCommitRequest rest = request;
        std::erase_if(rest.offsets, isMissing);
        if (!rest.offsets.empty() && !inTransaction) {
            commitOffsets(rest, now);
        }
        return {ErrorCode::UnknownTopicOrPartition};
    }
    const GroupId group = request.credentials.group;
    OffsetCommitResponse response = coordinator(group).commit(request, now, inTransaction);
    if (response.error == ErrorCode::None) {
        for (const auto& [partition, offset] : request.offsets) {
            m_offsetsTopic.write(group, topic(partition.topic).name, partition, offset, now);
        }
    }
    return response;
}

std::vector<PartitionOffset> Broker::deleteOffsets(GroupId group, const std::vector<TopicPartition>& partitions,
                                                   Millis now)
{
    std::vector<PartitionOffset> gone = coordinator(group).deleteOffsets(
        [&partitions](TopicPartition each) { return std::ranges::count(partitions, each) > 0; });
    writeTombstones(group, gone, now);
    return gone;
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
        if (log(partition).isOpen(id)) {
            Topic& target = m_topics.at(indexOf(partition.topic));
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

GroupId Broker::createGroup(const std::string& name, Random memberIds)
{
    const auto id = idAt<GroupId>(m_coordinators.size());
    m_coordinators.emplace_back(id, m_settings, memberIds);
    m_offsetsTopic.addGroup(name);
    return id;
}

void Broker::deleteGroup(GroupId group, Millis now)
{
    writeTombstones(group, coordinator(group).deleteOffsets([](TopicPartition) { return true; }), now);
    coordinator(group) = GroupCoordinator(group, m_settings, Random(0, {}));
}

const PartitionLog& Broker::log(TopicPartition partition) const
{
    const std::vector<PartitionLog>& logs = topic(partition.topic).partitions;
    if (indexOf(partition.partition) < logs.size()) {
        return logs[indexOf(partition.partition)];
    }
    static const PartitionLog gone;
    return gone;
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
        sizes.emplace_back(id, topic(id).partitionCount());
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

std::int64_t Broker::transitions() const
{
    return std::transform_reduce(m_coordinators.begin(), m_coordinators.end(), m_topicChanges, std::plus{},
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
