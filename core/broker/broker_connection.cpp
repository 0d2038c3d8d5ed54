#include "core/broker/broker_connection.h"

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

Offset BrokerConnection::produce(TopicPartition partition, Record record)
{
    return m_broker.append(partition, std::move(record));
}

FetchResponse BrokerConnection::fetch(TopicPartition partition, Offset from, std::int64_t maxBytes) const
{
    return m_broker.log(partition).fetch(from, maxBytes);
}

OffsetRange BrokerConnection::listOffsets(TopicPartition partition) const
{
    return m_broker.log(partition).offsets();
}

std::optional<Offset> BrokerConnection::offsetForTime(TopicPartition partition, Millis time) const
{
    return m_broker.log(partition).firstAtOrAfter(time);
}

MemberId BrokerConnection::joinGroup(const JoinGroupRequest& request)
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

GroupState BrokerConnection::describeGroup(GroupId group) const
{
    return m_broker.coordinator(group).state();
}

ErrorCode BrokerConnection::commitOffsets(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets)
{
    return m_broker.coordinator(credentials.group).commit(credentials, offsets, m_now);
}

std::optional<Offset> BrokerConnection::fetchOffset(GroupId group, TopicPartition partition) const
{
    return m_broker.coordinator(group).committed(partition);
}

} // namespace offsetlab
