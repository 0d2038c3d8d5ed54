#include "core/broker/broker.h"

namespace offsetlab {

// What a partition's leader does for share groups.

std::vector<AcquiredRecord> Broker::acquire(const ShareFetchRequest& request, const BrokerContext& context)
{
    const TopicPartition partition = request.partition;
    std::vector<AcquiredRecord> records;
    if (!has(partition) || !replicas(partition).isLed()) {
        return records;
    }
    ShareGroup& share = *coordinator(request.group).share();
    Topic& source = m_topics[indexOf(partition.topic)];
    const PartitionLog& from = log(partition);
    for (const Offset offset :
         share.open(request.group, partition, from, context).acquire(from, request, share.settings(), context.now)) {
        records.push_back({partition, *from.find(offset), source.life, from.epochs().at(offset)});
        source.traffic[indexOf(partition.partition)].bytesOut += records.back().record.size;
    }
    return records;
}

ShareAcknowledgeResponse Broker::acknowledge(const ShareAcknowledgeRequest& request)
{
    ShareGroup& share = *coordinator(request.group).share();
    const auto found = share.partitions().find(request.partition);
    if (found == share.partitions().end()) {
        return {.refused = request.offsets};
    }
    // It may have freed a record, or made room for more.
    m_news.add(request.partition);
    return found->second.acknowledge(request, share.settings());
}

void Broker::releaseLocks(GroupId group, ConsumerId holder, const BrokerContext& context)
{
    endLocks(
        group, event::LocksEnded::Cause::Disconnected,
        [holder](TopicPartition, const auto& record) { return record.holder == holder; }, context);
}

void Broker::endLocks(GroupId group, event::LocksEnded::Cause cause,
                      const std::function<bool(TopicPartition, const SharePartition::InFlight&)>& ends,
                      const BrokerContext& context)
{
    ShareGroup* share = coordinator(group).share();
    if (share == nullptr) {
        return;
    }
    for (auto& [partition, shared] : share->partitions()) {
        for (event::LocksEnded& ended : shared.endLocks(cause, std::bind_front(ends, partition), share->settings())) {
            ended.group = group;
            ended.partition = partition;
            m_news.add(partition);
            context.raise(std::move(ended));
        }
    }
}

} // namespace offsetlab
