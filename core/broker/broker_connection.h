#pragma once

#include "core/broker/broker.h"
#include "core/protocol/connection.h"

namespace offsetlab {

/// Routes clients' requests to a broker at one moment. It is made for that moment, so the broker stays a plain value.
class BrokerConnection final : public Connection {
public:
    BrokerConnection(Broker& broker, Millis now, Outbox& outbox);

    std::int32_t partitionCount(TopicId topic) const override;
    std::int64_t leaderOf(TopicPartition partition) const override { return m_broker.leaderOf(partition); }
    TopicSizes metadata(const std::vector<TopicId>& topics) const override;
    std::optional<TopicId> topicNamed(std::string_view name) const override;

    tl::expected<Offset, ErrorCode> produce(TopicPartition partition, Record record,
                                            const std::optional<TransactionalId>& transaction) override;
    FetchResponse fetch(TopicPartition partition, Offset from, std::int64_t maxBytes,
                        IsolationLevel isolation) override;
    std::span<const Offset> logEnds(TopicId topic) const override { return m_broker.topic(topic).logEnds; }
    OffsetRange listOffsets(TopicPartition partition, IsolationLevel isolation) const override;
    std::optional<Offset> offsetForTime(TopicPartition partition, Millis time) const override;
    tl::expected<MemberId, ErrorCode> joinGroup(const JoinGroupRequest& request) override;
    std::optional<JoinGroupResponse> joinResponse(const GroupCredentials& credentials) const override;
    std::optional<SyncGroupResponse> syncGroup(const GroupCredentials& credentials,
                                               const Assignment& assignment) override;
    ErrorCode heartbeat(const GroupCredentials& credentials) override;
    void leaveGroup(const GroupCredentials& credentials) override;
    ConsumerHeartbeatResponse consumerGroupHeartbeat(const ConsumerHeartbeatRequest& request) override;
    GroupState describeGroup(GroupId group) const override;
    ErrorCode commitOffsets(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets) override;
    std::optional<Offset> fetchOffset(GroupId group, TopicPartition partition) const override;

    void initProducerId(const TransactionalId& id, Millis timeout) override;
    ErrorCode commitTransaction(const TransactionalId& id, const GroupCredentials& credentials,
                                std::span<const PartitionOffset> offsets) override;
    void abortTransaction(const TransactionalId& id) override;

private:
    Broker& m_broker;
    Millis m_now;
    Outbox& m_outbox;
};

} // namespace offsetlab
