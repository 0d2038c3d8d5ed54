#pragma once

#include "core/base/partition_mask.h"
#include "core/client/client_context.h"

#include <tl/expected.hpp>

#include <set>

namespace offsetlab {

struct ConsumerRecord {
    TopicPartition partition;
    Record record;
    /// Which of its process's batches it came in.
    std::int64_t batch = 0;
    TopicLife life{};
    LeaderEpoch epoch{};

    bool operator==(const ConsumerRecord&) const = default;
};

/// What one poll returns. The caller keeps it from poll to poll, to save allocating one each time.
using Batch = std::vector<ConsumerRecord>;

/// A consumer's positions, and the records fetched ahead of them.
class Fetcher {
public:
    /// `partitions` is sorted. Of any other partition, the position and the fetched records are forgotten.
    void assign(const std::vector<TopicPartition>& partitions);
    /// A paused partition keeps its position and what is fetched, and a poll returns nothing of it.
    void pause(TopicPartition partition) { m_paused.insert(partition); }
    void resume(TopicPartition partition);
    /// Of partitions that it no longer has. Returns them.
    std::vector<TopicPartition> forgetPauses(const std::vector<TopicPartition>& partitions);
    /// Forgets its place in each topic that has been deleted since it found that place.
    void forgetDeletedTopics(const ConsumerContext& context);
    /// What is fetched ahead stays until the next poll, which keeps it if it begins at the position after all.
    void seek(TopicPartition partition, Offset offset);

    /// Gives each partition without a position the offset in the database, its commit, or what auto.offset.reset says.
    tl::expected<void, ConsumerFailure> resolvePositions(const ConsumerContext& context);
    /// Acts on the fetches that have come back out of range, as even a paused consumer does.
    tl::expected<void, ConsumerFailure> resetWhatIsOutOfRange(const ConsumerContext& context);
    /// Fills an empty batch with up to max.poll.records records, moving the positions past them.
    tl::expected<void, ConsumerFailure> fill(const ConsumerContext& context, Batch& batch);

    bool isAssigned(TopicPartition partition) const { return m_mask.mayHold(partition) && find(partition) != nullptr; }
    bool isPaused(TopicPartition partition) const { return !m_paused.empty() && m_paused.contains(partition); }
    std::vector<TopicPartition> assignment() const;
    PartitionMask assignmentMask() const { return m_mask; }
    std::optional<Offset> position(TopicPartition partition) const;
    std::vector<PartitionOffset> positions() const;
    /// Of the record before the position. A seek or a reset forgets it.
    std::optional<LeaderEpoch> epochOf(TopicPartition partition) const;
    /// What is fetched but not yet returned. Retention cannot take it back.
    OffsetRange buffered(TopicPartition partition) const;
    /// When a reset by duration that found nothing is tried again, or `never`.
    Millis nextRetry() const;

    bool operator==(const Fetcher&) const = default;

private:
    /// The last fetch of a partition, while it is in the queue.
    struct Fetched {
        FetchResponse response;
        /// Where what is left of it begins.
        Offset from{};
        FetchedRecords::Cursor cursor;

        bool operator==(const Fetched&) const = default;
    };

    struct PartitionState {
        TopicPartition partition;
        std::optional<Offset> position;
        /// The client is still asking where to begin, so this poll fetches nothing ahead for it.
        bool isResetting = false;
        Millis retryAt = never;
        std::optional<Fetched> fetched;
        /// Of the topic, when the position was found.
        TopicLife life{};
        std::optional<LeaderEpoch> epoch;
        /// There has been an election since that epoch was last checked against the leader's log.
        bool mustValidate = false;

        bool hasUsableFetch() const { return fetched && position == fetched->from; }

        bool operator==(const PartitionState&) const = default;
    };

    enum class Fetch : std::uint8_t { ForThisPoll, Ahead };

    const PartitionState* find(TopicPartition partition) const;
    std::size_t placeOf(const PartitionState& state) const { return indexOf(&state - m_partitions.data()); }
    tl::expected<void, ConsumerFailure> validatePositions(const ConsumerContext& context);
    bool sendFetches(const ConsumerContext& context, Fetch purpose);
    tl::expected<void, ConsumerFailure> collect(const ConsumerContext& context, Batch& batch);
    tl::expected<void, ConsumerFailure> reset(const ConsumerContext& context, PartitionState& state);

    /// Sorted. Every poll goes through all of them, so they lie side by side.
    std::vector<PartitionState> m_partitions;
    PartitionMask m_mask;
    /// Places in that list. One partition's fetch is drained, over several polls if need be, before the next one's.
    std::vector<std::size_t> m_queue;
    std::set<TopicPartition> m_paused;
    /// A reset by duration has found nothing at some time.
    bool m_mayRetry = false;
    std::int64_t m_electionsSeen = 0;
};

} // namespace offsetlab
