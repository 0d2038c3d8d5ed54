#pragma once

#include "core/broker/group_coordinator.h"
#include "core/broker/partition_log.h"
#include "core/model/scenario.h"

namespace offsetlab {

struct Topic {
    std::string name;
    TopicSettings settings;
    std::vector<PartitionLog> partitions;

    std::int64_t storedRecords() const;
    std::int64_t storedBytes() const;
};

/// The topics and the group coordinators. Clients reach it through a BrokerConnection.
class Broker {
public:
    explicit Broker(const Scenario& scenario);

    Millis nextDue() const;
    void runTimers(Millis now, Outbox& outbox);

    Offset append(TopicPartition partition, Record record);
    void configure(TopicId topic, const TopicSettings& settings);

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

private:
    void enforceRetention(Millis now, Outbox& outbox);

    BrokerSettings m_settings;
    std::vector<Topic> m_topics;
    std::vector<GroupCoordinator> m_coordinators;
    Millis m_nextRetentionCheck{0};
};

} // namespace offsetlab
