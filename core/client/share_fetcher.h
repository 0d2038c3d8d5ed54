#pragma once

#include "core/client/fetcher.h"

namespace offsetlab {

/// A share consumer's records: those that it has been lent, and what it tells the broker of them.
class ShareFetcher {
public:
    /// Accepts what is left of the last batch, as implicit acknowledgement does, and fills an empty one.
    void fill(const ConsumerContext& context, const std::vector<TopicPartition>& assignment, Batch& batch);
    /// acknowledge() and commitSync() together.
    void acknowledge(const ConsumerContext& context, PartitionOffset record, AcknowledgeType type);

    bool operator==(const ShareFetcher&) const = default;

private:
    void acceptLastBatch(const ConsumerContext& context);

    std::map<TopicPartition, RangeSet> m_lent;
    /// Each poll begins with the next partition, so that none is starved.
    std::size_t m_turn = 0;
};

} // namespace offsetlab
