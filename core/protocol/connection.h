#pragma once

#include "core/protocol/messages.h"

#include <span>

namespace offsetlab {

/// All that a client can ask of the broker, one call for each of Kafka's requests. Requests take no time.
/// The broker holds back its answers to JoinGroup and SyncGroup; until it gives one, the caller gets nothing.
class Connection {
public:
    virtual ~Connection() = default;

    virtual std::int32_t partitionCount(TopicId topic) const = 0;
    virtual Offset produce(TopicPartition partition, Record record) = 0;
    virtual FetchResponse fetch(TopicPartition partition, Offset from, std::int64_t maxBytes) const = 0;

    /// ListOffsets for the earliest and the latest offset.
    virtual OffsetRange listOffsets(TopicPartition partition) const = 0;
    virtual std::optional<Offset> offsetForTime(TopicPartition partition, Millis time) const = 0;

    virtual MemberId joinGroup(const JoinGroupRequest& request) = 0;
    virtual std::optional<JoinGroupResponse> joinResponse(const GroupCredentials& credentials) const = 0;
    virtual std::optional<SyncGroupResponse> syncGroup(const GroupCredentials& credentials,
                                                       const Assignment& assignment) = 0;
    virtual ErrorCode heartbeat(const GroupCredentials& credentials) = 0;
    virtual void leaveGroup(const GroupCredentials& credentials) = 0;
    virtual GroupState describeGroup(GroupId group) const = 0;

    virtual ErrorCode commitOffsets(const GroupCredentials& credentials, std::span<const PartitionOffset> offsets) = 0;
    virtual std::optional<Offset> fetchOffset(GroupId group, TopicPartition partition) const = 0;
};

} // namespace offsetlab
