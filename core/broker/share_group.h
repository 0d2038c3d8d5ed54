#pragma once

#include "core/broker/group_metadata.h"
#include "core/broker/share_partition.h"

#include <set>

namespace offsetlab {

/// The broker's side of a share group: who reads which partitions, and the state of their records.
class ShareGroup {
public:
    explicit ShareGroup(const GroupSettings& settings)
        : m_settings(settings)
    {
    }

    ConsumerHeartbeatResponse heartbeat(const ConsumerHeartbeatRequest& request, const TopicSizes& topics,
                                        const GroupContext& context);
    /// Someone has joined or gone.
    static void bumpEpoch(const GroupContext& context);

    /// Made at the first fetch, where share.auto.offset.reset says.
    SharePartition& open(GroupId group, TopicPartition partition, const PartitionLog& log,
                         const BrokerContext& context);
    const GroupSettings& settings() const { return m_settings; }
    std::map<TopicPartition, SharePartition>& partitions() { return m_partitions; }
    const SharePartition* find(TopicPartition partition) const;
    Millis nextDue() const;

    bool operator==(const ShareGroup&) const = default;

private:
    void assign(const GroupContext& context);

    GroupSettings m_settings;
    std::map<TopicPartition, SharePartition> m_partitions;
    /// The topics whose state has been set up, which a first heartbeat only asks for; and how large each was at first.
    TopicSizes m_topics;
    std::map<TopicId, std::int32_t> m_firstSizes;
    std::int32_t m_targetEpoch = 0;
    Millis m_nextTarget{0};
};

} // namespace offsetlab
