#pragma once

#include "core/base/partition_mask.h"
#include "core/broker/group_coordinator.h"
#include "core/broker/offsets_topic.h"
#include "core/broker/replica_set.h"
#include "core/broker/transaction_coordinator.h"
#include "core/scenario/specs.h"

#include <utility>

namespace offsetlab {

struct Topic {
    struct Traffic {
        std::int64_t bytesIn = 0;
        std::int64_t bytesOut = 0;

        bool operator==(const Traffic&) const = default;
    };

    std::string name;
    TopicSettings settings;
    /// Each leader's log, or the last one's.
    std::vector<PartitionLog> partitions;
    bool removed = false;
    /// Where partition 0 lies, counted from 0 and round the cluster. The others follow in turn.
    std::int64_t firstLeader = 0;
    // One of each for each partition.
    std::vector<LogCleaner> cleaners;
    std::vector<ReplicaSet> replicas;
    std::vector<Traffic> traffic;
    /// Every poll looks at these, so they lie side by side.
    std::vector<Offset> highWatermarks;
    /// Kafka has no such topic now. It keeps its place in the scene, with empty logs and no `highWatermarks`.
    bool isDeleted = false;
    TopicLife life{};

    std::int32_t partitionCount() const { return static_cast<std::int32_t>(highWatermarks.size()); }

    std::int64_t storedRecords() const;
    std::int64_t storedBytes() const;

    bool operator==(const Topic&) const = default;
};

/// The whole cluster: its topics and its coordinators. Clients reach it by requests.
class Broker {
public:
    using Ending = event::TransactionEnded::Cause;

    /// `topics` are those that it will begin with, which decide its size unless the settings do.
    explicit Broker(const BrokerSettings& settings, const std::vector<TopicSpec>& topics = {});

    Millis nextDue() const;
    void runTimers(const BrokerContext& context);

    tl::expected<Offset, ErrorCode> append(TopicPartition partition, Record record, Millis now,
                                           const std::optional<TransactionalId>& transaction = {});
    ProduceBatchResponse append(const ProduceBatchRequest& request, Millis now);
    WriteFate fateOf(const PendingWrite& write) const;
    FetchResponse fetch(TopicPartition partition, Offset from, std::int64_t maxBytes, IsolationLevel isolation);
    OffsetRange deleteRecords(TopicPartition partition, Offset before);
    OffsetCommitResponse commitOffsets(const OffsetCommitRequest& request, Millis now, bool inTransaction = false);
    /// Returns those that there were.
    std::vector<PartitionOffset> deleteOffsets(GroupId group, const std::vector<TopicPartition>& partitions,
                                               Millis now);
    /// Does nothing if no transaction is open under this id.
    void endTransaction(const TransactionalId& id, Ending ending, const BrokerContext& context);

    // broker_topics.cpp
    TopicId createTopic(const TopicSpec& spec, Millis now);
    void createPartitions(TopicId topic, std::int64_t total, Millis now);
    void deleteTopic(TopicId topic, const BrokerContext& context);
    /// Makes a deleted topic again. Without settings, that is at a client's request, which the broker may turn down.
    void recreateTopic(TopicId topic, const std::optional<TopicSettings>& settings, const BrokerContext& context);
    /// Takes it out of the scene.
    void removeTopic(TopicId topic, Millis now);
    void configure(TopicId topic, const TopicSettings& settings, const BrokerContext& context);
    /// Whether a topic can have so many copies.
    bool hasRoomFor(std::int64_t copies) const { return m_growsWithTopics || copies <= m_settings.count; }

    // broker_failures.cpp
    /// The first that is up, from `place` on and round the cluster.
    std::optional<BrokerId> firstUp(std::int64_t place = 0) const;
    void crash(BrokerId broker, const BrokerContext& context);
    void stop(BrokerId broker, const BrokerContext& context);
    void start(BrokerId broker, const BrokerContext& context);
    void freeze(BrokerId broker, Millis duration, const BrokerContext& context);
    bool canElect(TopicPartition partition, ElectionType type) const;
    void elect(TopicPartition partition, ElectionType type, const BrokerContext& context);

    // broker_shares.cpp
    std::vector<AcquiredRecord> acquire(const ShareFetchRequest& request, const BrokerContext& context);
    ShareAcknowledgeResponse acknowledge(const ShareAcknowledgeRequest& request);
    /// A share consumer's connections have ended.
    void releaseLocks(GroupId group, ConsumerId holder, const BrokerContext& context);

    GroupId createGroup(const std::string& name, Random memberIds, const GroupSettings& settings, Millis now);
    void deleteGroup(GroupId group, Millis now);

    const BrokerSettings& settings() const { return m_settings; }
    const std::vector<Topic>& topics() const { return m_topics; }
    const Topic& topic(TopicId id) const { return m_topics.at(indexOf(id)); }
    /// A client may still hold a partition that has gone, and its log is empty.
    const PartitionLog& log(TopicPartition partition) const;
    bool has(TopicPartition partition) const
    {
        return number(partition.partition) < topic(partition.topic).partitionCount();
    }
    std::int64_t topicChanges() const { return m_topicChanges; }
    std::int64_t storedRecords() const;
    TopicSizes metadata(const std::vector<TopicId>& topics) const;
    /// Passes over what has been removed.
    std::optional<TopicId> topicNamed(std::string_view name) const;
    /// When retention will delete a segment if nothing more is appended, or `never`.
    Millis deletionTime(TopicPartition partition, std::size_t segment) const;
    /// The check at which the first of a group's offsets will expire if nobody joins it, or `never`.
    Millis offsetsExpiry(GroupId group) const;
    const Controller& controller() const { return m_controller; }
    const ReplicaSet& replicas(TopicPartition partition) const;
    /// The leader of the group's partition of __consumer_offsets.
    std::optional<BrokerId> coordinatorOf(GroupId group) const
    {
        return m_offsetsTopic.homeOf(group).replicas.leader();
    }
    /// Null unless it is a share group that has begun there.
    const SharePartition* sharePartition(GroupId group, TopicPartition partition) const
    {
        const ShareGroup* share = coordinator(group).share();
        return share != nullptr ? share->find(partition) : nullptr;
    }
    std::int64_t elections() const { return m_elections; }

    const OffsetsTopic& offsetsTopic() const { return m_offsetsTopic; }
    const TransactionCoordinator& transactions() const { return m_transactions; }
    TransactionCoordinator& transactions() { return m_transactions; }
    const GroupCoordinator& coordinator(GroupId id) const { return m_coordinators.at(indexOf(id)); }
    GroupCoordinator& coordinator(GroupId id) { return m_coordinators.at(indexOf(id)); }
    /// Grows with each change to a group, a topic or the cluster that a waiting client must hear of.
    std::int64_t transitions() const;
    /// How many records and markers have ever been appended.
    std::int64_t appends() const { return m_appends; }
    /// The partitions that have been appended to since takeNews().
    PartitionMask news() const { return m_news; }
    PartitionMask takeNews() { return std::exchange(m_news, {}); }

    bool operator==(const Broker&) const = default;

private:
    template <typename Visit>
    void forEachPartition(const Visit& visit)
    {
        for (std::size_t t = 0; t < m_topics.size(); ++t) {
            for (std::size_t p = 0; p < m_topics[t].partitions.size(); ++p) {
                visit(TopicPartition{idAt<TopicId>(t), idAt<PartitionId>(p)}, m_topics[t], m_topics[t].partitions[p]);
            }
        }
    }
    ErrorCode check(TopicPartition partition, const Record& record, Millis now) const;
    Offset write(TopicPartition partition, Record record, Millis now,
                 const std::optional<TransactionalId>& transaction);
    void noteAppend(TopicPartition partition);
    /// Returns the groups that had any.
    std::vector<GroupId> deleteOffsetsOf(TopicId topic, Millis now);
    void enforceRetention(const BrokerContext& context);
    void compact(const BrokerContext& context);
    void expireOffsets(const BrokerContext& context);
    void writeTombstones(GroupId group, const std::vector<PartitionOffset>& offsets, Millis now);

    // broker_failures.cpp
    Millis nextClusterCheck() const;
    void watchBrokers(const BrokerContext& context);
    void announce(BrokerId broker, event::BrokerChanged::Change change, Millis wait,
                  const BrokerContext& context) const;
    void settleAll(const ReplicaSet::Occasion& occasion, const BrokerContext& context);
    void settle(TopicPartition partition, const ReplicaSet::Occasion& occasion, const BrokerContext& context);
    void takeOver(TopicPartition partition, const PartitionLog& replaced, event::LeaderChanged& change, Millis now);
    void settleOffsets(PartitionId id, const ReplicaSet::Occasion& occasion, const BrokerContext& context);
    void rewriteOffsets(GroupId group, Millis now);
    void reloadOffsets(GroupId group, Millis now);

    // broker_shares.cpp
    void endLocks(GroupId group, event::LocksEnded::Cause cause,
                  const std::function<bool(TopicPartition, const SharePartition::InFlight&)>& ends,
                  const BrokerContext& context);

    BrokerSettings m_settings;
    bool m_growsWithTopics;
    Controller m_controller;
    std::int64_t m_elections = 0;
    std::int64_t m_clusterChanges = 0;
    /// The periodic checks of the cluster have been made up to here.
    Millis m_clusterCheckedAt{0};
    std::vector<Topic> m_topics;
    std::vector<GroupCoordinator> m_coordinators;
    OffsetsTopic m_offsetsTopic;
    TransactionCoordinator m_transactions;
    std::int64_t m_appends = 0;
    std::int64_t m_topicChanges = 0;
    PartitionMask m_news;
    std::int64_t m_nextLeader = 0;
    Millis m_nextRetentionCheck{0};
    Millis m_nextCleaning{0};
    Millis m_nextOffsetsCheck{0};
};

} // namespace offsetlab
