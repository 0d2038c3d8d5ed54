#pragma once

#include "core/model/event.h"

#include <map>

namespace offsetlab {

/// What one group really did with one partition's records.
class PartitionLedger {
public:
    struct Repeats {
        std::int64_t duplicates = 0;
        std::int64_t replays = 0;

        bool operator==(const Repeats&) const = default;
    };

    /// The first position ever noted is where the group began. What lies before it is not the group's to lose.
    void notePosition(Offset offset);
    Delivery noteProcessed(Offset offset);
    /// A person moved the group, so the repeats or losses between the two offsets are deliberate.
    /// The record `inHand` is still to be finished from before the move, and that run is not the replay.
    void noteMove(Offset from, Offset to, std::optional<Offset> inHand = {});
    /// These records were lost already when retention deleted them.
    void notePassedOver(const RangeSet& offsets) { m_passedOver.add(offsets); }
    /// Keeps only totals below `offset`, where nothing can be processed any more.
    void foldBelow(Offset offset);

    std::optional<Offset> origin() const { return m_origin; }
    Offset foldedBelow() const { return m_foldedBelow; }
    std::int64_t processedCount() const { return m_processedCount; }
    std::int64_t duplicateCount() const { return m_duplicateCount; }
    std::int64_t replayCount() const { return m_replayCount; }
    std::int64_t foldedLosses() const { return m_foldedLosses; }

    const RangeSet& processed() const { return m_processed; }
    /// Leaves out what is folded, and what lies before the origin.
    RangeSet unprocessed(OffsetRange window) const;
    /// What reading on from `offset` would repeat without anyone having asked.
    RangeSet repeatsFrom(Offset offset) const;
    const RangeSet& replayAsked() const { return m_replayAsked; }
    const RangeSet& skipAsked() const { return m_skipAsked; }
    const RangeSet& passedOver() const { return m_passedOver; }

    Repeats repeatsAt(Offset offset) const;
    /// Each entry holds from its offset up to the next entry's.
    const std::map<Offset, Repeats>& repeats() const { return m_repeats; }

    bool operator==(const PartitionLedger&) const = default;

private:
    void countRepeat(Offset offset, Delivery delivery);

    std::optional<Offset> m_origin;
    Offset m_foldedBelow{};
    RangeSet m_processed;
    RangeSet m_replayAsked;
    std::optional<Offset> m_askedOnceFinished;
    RangeSet m_skipAsked;
    RangeSet m_passedOver;
    std::map<Offset, Repeats> m_repeats;
    std::int64_t m_processedCount = 0;
    std::int64_t m_duplicateCount = 0;
    std::int64_t m_replayCount = 0;
    std::int64_t m_foldedLosses = 0;
};

/// Knows what Kafka cannot: what was processed. Nothing in the broker or the clients reads it.
class Ledger {
public:
    PartitionLedger& page(GroupId group, TopicPartition partition) { return m_pages[{group, partition}]; }
    const PartitionLedger& page(GroupId group, TopicPartition partition) const;

    bool operator==(const Ledger&) const = default;

private:
    std::map<std::pair<GroupId, TopicPartition>, PartitionLedger> m_pages;
};

} // namespace offsetlab
