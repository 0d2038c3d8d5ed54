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

Broker::Broker(const BrokerSettings& settings, const std::vector<TopicSpec>& topics)
    : m_settings(settings)
    , m_growsWithTopics(settings.count == 0)
    , m_offsetsTopic(settings.offsetsSegmentBytes)
{
    m_settings.count = brokersFor(settings, topics);
}

tl::expected<Offset, ErrorCode> Broker::append(TopicPartition partition, Record record, Millis now,
                                               const std::optional<TransactionalId>& transaction)
{
    if (transaction && m_transactions.isFenced(*transaction)) {
        return tl::make_unexpected(ErrorCode::InvalidProducerEpoch);
    }
    if (const ErrorCode error = check(partition, record, now); error != ErrorCode::None) {
        return tl::make_unexpected(error);
    }
    if (transaction) {
        m_transactions.addPartition(*transaction, partition, now);
    }
    return write(partition, std::move(record), now, transaction);
}

ProduceBatchResponse Broker::append(const ProduceBatchRequest& request, Millis now)
{
    const auto& [partition, records, acks, sequence] = request;
    for (const Record& record : *records) {
        if (const ErrorCode error = check(partition, record, now); error != ErrorCode::None) {
            return {error};
        }
    }
    if (acks == Acks::All && !takesWrites(replicas(partition).readiness())) {
        return {ErrorCode::NotEnoughReplicas};
    }
    PartitionLog& target = m_topics[indexOf(partition.topic)].partitions[indexOf(partition.partition)];
    const std::optional<OffsetRange> known = sequence ? target.producers().find(*sequence) : std::nullopt;
    const OffsetRange offsets =
        known.value_or(OffsetRange{target.offsets().end, target.offsets().end + std::ssize(*records)});
    if (sequence && !known) {
        if (!target.producers().isNext(*sequence)) {
            return {ErrorCode::OutOfOrderSequenceNumber};
        }
        target.producers().note(*sequence, offsets);
    }
    for (std::size_t index = 0; !known && index < records->size(); ++index) {
        write(partition, (*records)[index], now, std::nullopt);
    }
    return {ErrorCode::None,
            offsets,
            known.has_value(),
            {partition, offsets.end, replicas(partition).epoch(), topic(partition.topic).life}};
}

WriteFate Broker::fateOf(const PendingWrite& write) const
{
    const auto fateIn = [&write](const PartitionLog& target, const ReplicaSet& copies) {
        if (!copies.isLed() || copies.epoch() != write.epoch) {
            return WriteFate::LeaderLost;
        }
        return target.highWatermark() >= write.end ? WriteFate::Replicated : WriteFate::Waiting;
    };
    if (const auto* partition = std::get_if<TopicPartition>(&write.log)) {
        return has(*partition) && topic(partition->topic).life == write.life
                   ? fateIn(log(*partition), replicas(*partition))
                   : WriteFate::LeaderLost;
    }
    const OffsetsTopic::Partition& home = m_offsetsTopic.homeOf(std::get<GroupId>(write.log));
    return fateIn(home.log, home.replicas);
}

ErrorCode Broker::check(TopicPartition partition, const Record& record, Millis now) const
{
    const Topic& target = topic(partition.topic);
    if (!has(partition)) {
        return ErrorCode::UnknownTopicOrPartition;
    }
    if (!target.replicas[indexOf(partition.partition)].isLed()) {
        return ErrorCode::NotLeaderOrFollower;
    }
    if (!target.settings.acceptsSkew(record.timestamp - now)) {
        return ErrorCode::InvalidTimestamp;
    }
    return target.settings.compacts() && record.key.isNull() ? ErrorCode::InvalidRecord : ErrorCode::None;
}

Offset Broker::write(TopicPartition partition, Record record, Millis now,
                     const std::optional<TransactionalId>& transaction)
{
    Topic& target = m_topics[indexOf(partition.topic)];
    if (target.settings.timestampType == TimestampType::LogAppendTime) {
        record.timestamp = now;
    }
    target.traffic[indexOf(partition.partition)].bytesIn += record.size;
    const Offset offset =
        target.partitions[indexOf(partition.partition)].append(std::move(record), target.settings, transaction);
    noteAppend(partition);
    return offset;
}

FetchResponse Broker::fetch(TopicPartition partition, Offset from, std::int64_t maxBytes, IsolationLevel isolation)
{
    Topic& source = m_topics[indexOf(partition.topic)];
    if (!source.replicas.at(indexOf(partition.partition)).isLed()) {
        return {.error = ErrorCode::NotLeaderOrFollower};
    }
    FetchResponse response = log(partition).fetch(from, maxBytes, isolation);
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
        rest.epochs.clear();
        if (!rest.offsets.empty() && !inTransaction) {
            commitOffsets(rest, now);
        }
        return {ErrorCode::UnknownTopicOrPartition};
    }
    const GroupId group = request.credentials.group;
    OffsetsTopic::Partition& home = m_offsetsTopic.homeOf(group);
    if (!takesWrites(home.replicas.readiness())) {
        return {ErrorCode::CoordinatorNotAvailable};
    }
    OffsetCommitResponse response = coordinator(group).admit(request, now, inTransaction);
    if (response.error != ErrorCode::None) {
        return response;
    }
    // A share group's state has a topic of its own.
    const bool isShare = coordinator(group).share() != nullptr;
    for (const auto& [partition, offset] : isShare ? std::span<const PartitionOffset>() : request.offsets) {
        m_offsetsTopic.write(group, topic(partition.topic).name, partition, offset, now);
    }
    if (home.replicas.readiness() == Readiness::Steady || inTransaction || isShare) {
        coordinator(group).store(request, now);
    } else {
        home.pending.emplace_back(request, home.log.offsets().end);
        response.pending = {group, home.log.offsets().end, home.replicas.epoch()};
        response.patience = m_settings.offsetsCommitTimeout;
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

GroupId Broker::createGroup(const std::string& name, Random memberIds, const GroupSettings& settings, Millis now)
{
    const auto id = idAt<GroupId>(m_coordinators.size());
    m_coordinators.emplace_back(id, m_settings, memberIds, settings);
    m_offsetsTopic.addGroup(name, m_settings);
    if (!m_controller.isUntroubled()) {
        settleOffsets(m_offsetsTopic.partitionOf(id), {}, BrokerContext::unheard(now));
    }
    return id;
}

void Broker::deleteGroup(GroupId group, Millis now)
{
    writeTombstones(group, coordinator(group).deleteOffsets([](TopicPartition) { return true; }), now);
    std::erase_if(m_offsetsTopic.homeOf(group).pending,
                  [group](const auto& each) { return each.first.credentials.group == group; });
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
    if (!replicas(partition).isLed()) {
        return never;
    }
    return offsetlab::deletionTime(log(partition), segment, topic(partition.topic).settings, m_nextRetentionCheck,
                                   m_settings.retentionCheckInterval);
}

std::int64_t Broker::transitions() const
{
    return std::transform_reduce(m_coordinators.begin(), m_coordinators.end(), m_topicChanges + m_clusterChanges,
                                 std::plus{},
                                 [](const GroupCoordinator& coordinator) { return coordinator.transitions(); });
}

const ReplicaSet& Broker::replicas(TopicPartition partition) const
{
    const std::vector<ReplicaSet>& sets = topic(partition.topic).replicas;
    static const ReplicaSet gone(0, 1, 1);
    return indexOf(partition.partition) < sets.size() ? sets[indexOf(partition.partition)] : gone;
}

void Broker::noteAppend(TopicPartition partition)
{
    ++m_appends;
    m_news.add(partition);
    m_topics[indexOf(partition.topic)].highWatermarks[indexOf(partition.partition)] = log(partition).highWatermark();
}

void Broker::writeTombstones(GroupId group, const std::vector<PartitionOffset>& offsets, Millis now)
{
    for (const PartitionOffset& each : offsets) {
        m_offsetsTopic.write(group, topic(each.partition.topic).name, each.partition, std::nullopt, now);
    }
}

} // namespace offsetlab
