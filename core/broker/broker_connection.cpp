#include "core/broker/broker_connection.h"

#include <algorithm>

namespace offsetlab {

BrokerConnection::BrokerConnection(Broker& broker, Millis now, Outbox& outbox)
    : m_broker(broker)
    , m_now(now)
    , m_outbox(outbox)
{
}

std::int32_t BrokerConnection::partitionCount(TopicId topic) const
{
    return static_cast<std::int32_t>(m_broker.topic(topic).partitions.size());
}

TopicSizes BrokerConnection::metadata(const std::vector<TopicId>& topics) const
{
    TopicSizes sizes;
    for (const TopicId topic : std::set(topics.begin(), topics.end())) {
        sizes.emplace_back(topic, partitionCount(topic));
    }
    std::ranges::stable_sort(sizes, {},
                             [this](const auto& each) { return std::string_view(m_broker.topic(each.first).name); });
    return sizes;
}

std::optional<TopicId> BrokerConnection::topicNamed(std::string_view name) const
{
    const std::vector<Topic>& topics = m_broker.topics();
    const auto found =
        std::ranges::find_if(topics, [name](const Topic& each) { return !each.removed && each.name == name; });
    return found == topics.end() ? std::nullopt : std::optional(static_cast<TopicId>(found - topics.begin()));
}

tl::expected<Offset, ErrorCode> BrokerConnection::produce(TopicPartition partition, Record record,
                                                          const std::optional<TransactionalId>& transaction)
{
    return m_broker.append(partition, std::move(record), transaction);
}

FetchResponse BrokerConnection::fetch(TopicPartition partition, Offset from, std::int64_t maxBytes,
                                      IsolationLevel isolation)
{
    return m_broker.fetch(partition, from, maxBytes, isolation);
}

OffsetRange BrokerConnection::listOffsets(TopicPartition partition, IsolationLevel isolation) const
{
    return m_broker.log(partition).readable(isolation);
}

std::optional<Offset> BrokerConnection::offsetForTime(TopicPartition partition, Millis time) const
{
    return m_broker.log(partition).firstAtOrAfter(time);
}

tl::expected<MemberId, ErrorCode> BrokerConnection::joinGroup(const JoinGroupRequest& request)
{
    return m_broker.coordinator(request.group).join(request, m_now, m_outbox);
}

std::optional<JoinGroupResponse> BrokerConnection::joinResponse(const GroupCredentials& credentials) const
{
    return m_broker.coordinator(credentials.group).joinResponse(credentials.member);
}

std::optional<SyncGroupResponse> BrokerConnection::syncGroup(const GroupCredentials& credentials,
                                                             const Assignment& assignment)
{
    return m_broker.coordinator(credentials.group).sync(credentials, assignment, m_now, m_outbox);
}

ErrorCode BrokerConnection::heartbeat(const GroupCredentials& credentials)
{
    return m_broker.coordinator(credentials.group).heartbeat(credentials, m_now);
}

void BrokerConnection::leaveGroup(const GroupCredentials& credentials)
{
    m_broker.coordinator(credentials.group).leave(credentials.member, m_now, m_outbox);
}

ConsumerHeartbeatResponse BrokerConnection::consumerGroupHeartbeat(const ConsumerHeartbeatRequest& request)
{
    return m_broker.coordinator(request.credentials.group)
        .consumerHeartbeat(request, metadata(request.topics), m_now, m_outbox);
}

GroupState BrokerConnection::describeGroup(GroupId group) const
{
    return m_broker.coordinator(group).state();
}

ErrorCode BrokerConnection::commitOffsets(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets)
{
    return m_broker.commitOffsets(credentials, offsets, m_now);
}

std::optional<Offset> BrokerConnection::fetchOffset(GroupId group, TopicPartition partition) const
{
    return m_broker.coordinator(group).committed(partition);
}

void BrokerConnection::initProducerId(const TransactionalId& id, Millis timeout)
{
    m_broker.endTransaction(id, Broker::Ending::Superseded, m_now, m_outbox);
    m_broker.transactions().enrol(id, timeout);
}

ErrorCode BrokerConnection::commitTransaction(const TransactionalId& id, const GroupCredentials& credentials,
                                              std::span<const PartitionOffset> offsets)
{
    if (m_broker.transactions().isFenced(id)) {
        return ErrorCode::InvalidProducerEpoch;
    }
    const ErrorCode error = offsets.empty() ? ErrorCode::None : commitOffsets(credentials, offsets);
    if (error == ErrorCode::None) {
        m_broker.endTransaction(id, Broker::Ending::Committed, m_now, m_outbox);
    }
    return error;
}

void BrokerConnection::abortTransaction(const TransactionalId& id)
{
    m_broker.endTransaction(id, Broker::Ending::Aborted, m_now, m_outbox);
}

} // namespace offsetlab
