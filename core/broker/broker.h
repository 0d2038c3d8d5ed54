#pragma once

#include "core/broker/group_coordinator.h"
#include "core/broker/partition_log.h"
#include "core/model/specs.h"

namespace offsetlab {

struct Topic {
    std::string name;
    TopicSettings settings;
    std::vector<PartitionLog> partitions;
    bool removed = false;

    std::int64_t storedRecords() const;
    std::int64_t storedBytes() const;

    bool operator==(const Topic&) const = default;
};

/// The topics and the group coordinators. Clients reach it through a BrokerConnection.
class Broker {
public:
    explicit Broker(const BrokerSettings& settings);

    Millis nextDue() const;
    void runTimers(Millis now, Outbox& outbox);

    Offset append(TopicPartition partition, Record record);
    TopicId createTopic(const TopicSpec& spec);
    void createPartitions(TopicId topic, std::int64_t total);
    void deleteTopic(TopicId topic);
    void configure(TopicId topic, const TopicSettings& settings);
    GroupId createGroup(Random memberIds);
    void deleteGroup(GroupId group);

    const std::vector<Topic>& topics() const { return m_topics; }
    const Topic& topic(TopicId id) const { return m_topics.at(indexOf(id)); }
    const PartitionLog& log(TopicPartition partition) const;
    std::int64_t storedRecords() const;
    /// When retention will delete a segment if nothing more is appended, or `never`.
    Millis deletionTime(TopicPartition partition, std::size_t segment) const;

    const GroupCoordinator& coordinator(GroupId id) const { return m_coordinators.at(indexOf(id)); }
    GroupCoordinator& coordinator(GroupId id) { return m_coordinators.at(indexOf(id)); }
    /// The sum of GroupCoordinator::transitions().
    std::int64_t groupTransitions() const;

    bool operator==(const Broker&) const = default;

private:
    void enforceRetention(Millis now, Outbox& outbox);

    BrokerSettings m_settings;
    std::vector<Topic> m_topics;
    std::vector<GroupCoordinator> m_coordinators;
    Millis m_nextRetentionCheck{0};
};

} // namespace offsetlab
