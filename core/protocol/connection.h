#pragma once

#include "core/protocol/messages.h"

#include <tl/expected.hpp>

#include <span>

namespace offsetlab {

/// All that a client can ask of the broker, in calls shaped like Kafka's requests. Requests take no time.
/// The broker holds back its answers to JoinGroup and SyncGroup; until it gives one, the caller gets nothing.
class Connection {
public:
    virtual ~Connection() = default;

    virtual std::int32_t partitionCount(TopicId topic) const = 0;
    virtual std::int64_t leaderOf(TopicPartition partition) const = 0;
    virtual TopicSizes metadata(const std::vector<TopicId>& topics) const = 0;
    virtual std::optional<TopicId> topicNamed(std::string_view name) const = 0;

    virtual tl::expected<Offset, ErrorCode> produce(TopicPartition partition, Record record,
                                                    const std::optional<TransactionalId>& transaction) = 0;
    virtual FetchResponse fetch(TopicPartition partition, Offset from, std::int64_t maxBytes,
                                IsolationLevel isolation) = 0;
    /// Where each partition ends, until the topic next changes. This is no request: it stands for a fetch that waits
    /// at the broker, and so need not be sent again and again.
    virtual std::span<const Offset> logEnds(TopicId topic) const = 0;
    /// ListOffsets for the earliest and the latest offset.
    virtual OffsetRange listOffsets(TopicPartition partition, IsolationLevel isolation) const = 0;
    virtual std::optional<Offset> offsetForTime(TopicPartition partition, Millis time) const = 0;

    virtual tl::expected<MemberId, ErrorCode> joinGroup(const JoinGroupRequest& request) = 0;
    virtual std::optional<JoinGroupResponse> joinResponse(const GroupCredentials& credentials) const = 0;
    virtual std::optional<SyncGroupResponse> syncGroup(const GroupCredentials& credentials,
                                                       const Assignment& assignment) = 0;
    virtual ErrorCode heartbeat(const GroupCredentials& credentials) = 0;
    virtual void leaveGroup(const GroupCredentials& credentials) = 0;
    virtual ConsumerHeartbeatResponse consumerGroupHeartbeat(const ConsumerHeartbeatRequest& request) = 0;
    virtual GroupState describeGroup(GroupId group) const = 0;

    virtual ErrorCode commitOffsets(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets) = 0;
    virtual std::optional<Offset> fetchOffset(GroupId group, TopicPartition partition) const = 0;

    /// Aborts whatever an earlier process left open under this id.
    virtual void initProducerId(const TransactionalId& id, Millis timeout) = 0;
    /// TxnOffsetCommit and EndTxn together: the offsets and the records count, or neither does.
    virtual ErrorCode commitTransaction(const TransactionalId& id, const GroupCredentials& credentials,
                                        std::span<const PartitionOffset> offsets) = 0;
    virtual void abortTransaction(const TransactionalId& id) = 0;
};

} // namespace offsetlab
