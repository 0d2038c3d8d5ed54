#pragma once

#include "core/broker/broker_context.h"
#include "core/broker/log_cleaner.h"
#include "core/broker/replica_set.h"
#include "core/protocol/requests.h"

namespace offsetlab {

/// Java's String.hashCode, of text in UTF-8.
std::int32_t javaHashCode(std::string_view text);

/// __consumer_offsets: the compacted topic in which every commit is a record. Only a new coordinator reads it.
class OffsetsTopic {
public:
    static constexpr std::string_view name = "__consumer_offsets";
    static constexpr std::int32_t partitionCount = 50;

    struct Partition {
        PartitionLog log;
        LogCleaner cleaner;
        ReplicaSet replicas;
        /// The commits that the high watermark has yet to pass, each with the log end after it. Oldest first.
        std::vector<std::pair<OffsetCommitRequest, Offset>> pending;

        bool operator==(const Partition&) const = default;
    };

    explicit OffsetsTopic(std::int64_t segmentBytes);

    static PartitionId partitionFor(std::string_view group);

    /// Groups are added in the order of their ids.
    void addGroup(const std::string& group, const BrokerSettings& settings);
    /// The key reads "[group,topic,partition]" and the value is the offset; no offset makes a tombstone.
    void write(GroupId group, std::string_view topic, TopicPartition partition, std::optional<Offset> offset,
               Millis now);
    void clean(const BrokerContext& context);

    PartitionId partitionOf(GroupId group) const { return m_groups.at(indexOf(group)).partition; }
    /// One that some group maps to.
    const Partition& partition(PartitionId id) const { return m_partitions.at(id); }
    const Partition& homeOf(GroupId group) const { return m_partitions.at(partitionOf(group)); }
    Partition& homeOf(GroupId group) { return m_partitions.at(partitionOf(group)); }
    std::map<PartitionId, Partition>& partitions() { return m_partitions; }
    /// A group's commits as the log has them, which is what a new coordinator goes by.
    std::vector<PartitionOffset> replay(GroupId group) const;

    bool operator==(const OffsetsTopic&) const = default;

private:
    struct Writer {
        std::string name;
        PartitionId partition{};
        CopyOnWrite<std::map<TopicPartition, Payload>> keys;

        bool operator==(const Writer&) const = default;
    };

    TopicSettings m_settings;
    std::vector<Writer> m_groups;
    std::map<PartitionId, Partition> m_partitions;
};

} // namespace offsetlab
