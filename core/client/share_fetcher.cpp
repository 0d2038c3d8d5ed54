#include "core/client/share_fetcher.h"

namespace offsetlab {
namespace {

void sendAcknowledgement(const ConsumerContext& context, TopicPartition partition, const RangeSet& offsets,
                         AcknowledgeType type)
{
    const auto& [id, name, group, topics, pattern] = context.identity;
    const event::Acknowledged acknowledged{
        id, partition, offsets, type, context.broker.ask(ShareAcknowledgeRequest{group, id, partition, offsets, type})};
    context.outbox.emplace_back(acknowledged);
}

} // namespace

void ShareFetcher::fill(const ConsumerContext& context, const std::vector<TopicPartition>& assignment, Batch& batch)
{
    acceptLastBatch(context);
    const std::int64_t most = context.settings.maxPollRecords;
    for (std::size_t tried = 0; tried < assignment.size() && std::ssize(batch) < most; ++tried) {
        const TopicPartition partition = assignment[(m_turn + tried) % assignment.size()];
        for (AcquiredRecord& each :
             context.broker.ask(ShareFetchRequest{context.identity.group, context.identity.id, partition,
                                                  most - std::ssize(batch), context.settings.acquireMode})) {
            m_lent[partition].add(each.record.offset);
            batch.push_back({partition, std::move(each.record), 0, each.life, each.epoch});
        }
    }
    m_turn += batch.empty() ? 0U : 1U;
}

void ShareFetcher::acknowledge(const ConsumerContext& context, PartitionOffset record, AcknowledgeType type)
{
    m_lent[record.partition].remove(record.offset);
    sendAcknowledgement(context, record.partition, RangeSet({record.offset, record.offset + 1}), type);
}

void ShareFetcher::acceptLastBatch(const ConsumerContext& context)
{
    for (const auto& [partition, offsets] : std::exchange(m_lent, {})) {
        if (!offsets.empty()) {
            sendAcknowledgement(context, partition, offsets, AcknowledgeType::Accept);
        }
    }
}

} // namespace offsetlab
