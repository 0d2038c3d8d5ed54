#pragma once

#include "core/client/client_context.h"
#include "core/model/partition_mask.h"

#include <tl/expected.hpp>

#include <deque>

namespace offsetlab {

struct ConsumerRecord {
    TopicPartition partition;
    Record record;
    /// Which of its process's batches it came in.
    std::int64_t batch = 0;

    bool operator==(const ConsumerRecord&) const = default;
};

using PollResult = tl::expected<std::vector<ConsumerRecord>, ConsumerFailure>;

/// A consumer's positions, and the records fetched ahead of them.
class Fetcher {
public:
    Fetcher(ConsumerId consumer, GroupId group, ConsumerSettings settings);

    /// `partitions` is sorted. Of any other partition, the position and the fetched records are forgotten.
    void assign(const std::vector<TopicPartition>& partitions);
    /// What is fetched ahead stays until the next poll, which keeps it if it begins at the position after all.
    void seek(TopicPartition partition, Offset offset);

    /// Gives each partition without a position its commit, or else what auto.offset.reset says.
    tl::expected<void, ConsumerFailure> resolvePositions(const ClientContext& context);
    /// Acts on the fetches that have come back out of range, as even a paused consumer does.
    tl::expected<void, ConsumerFailure> resetWhatIsOutOfRange(const ClientContext& context);
    /// Up to max.poll.records records, moving the positions past them.
    PollResult nextBatch(const ClientContext& context);

    bool isAssigned(TopicPartition partition) const { return m_mask.mayHold(partition) && find(partition) != nullptr; }
    std::vector<TopicPartition> assignment() const;
    PartitionMask assignmentMask() const { return m_mask; }
    std::optional<Offset> position(TopicPartition partition) const;
    std::vector<PartitionOffset> positions() const;
    /// What is fetched but not yet returned. Retention cannot take it back.
    OffsetRange buffered(TopicPartition partition) const;
    /// When a reset by duration that found nothing is tried again, or `never`.
    Millis nextRetry() const;

    bool operator==(const Fetcher&) const = default;

private:
    struct PartitionState {
        std::optional<Offset> position;
        /// The last fetch, while it is in the queue. Shared so that copies of the world stay cheap.
        Shared<FetchResponse> fetched;
        std::size_t returned = 0;
        /// Where the rest of that fetch begins.
        Offset fetchedFrom{};
        Millis retryAt = never;
        /// The client is still asking where to begin, so this poll fetches nothing ahead for it.
        bool isResetting = false;

        bool hasUsableFetch() const { return fetched && position == fetchedFrom; }

        bool operator==(const PartitionState&) const = default;
    };

    enum class Fetch : std::uint8_t { ForThisPoll, Ahead };

    const PartitionState* find(TopicPartition partition) const;
    /// It must be assigned.
    PartitionState& stateOf(TopicPartition partition);
    bool sendFetches(const ClientContext& context, Fetch purpose);
    PollResult collect(const ClientContext& context);
    tl::expected<void, ConsumerFailure> reset(const ClientContext& context, TopicPartition partition);

    ConsumerId m_consumer;
    GroupId m_group;
    ConsumerSettings m_settings;
    /// Sorted. Every poll goes through all of them, so they lie side by side.
    std::vector<std::pair<TopicPartition, PartitionState>> m_partitions;
    PartitionMask m_mask;
    /// One partition's fetch is drained, over several polls if need be, before the next one's.
    std::deque<TopicPartition> m_queue;
};

} // namespace offsetlab
