#pragma once

#include "core/base/copy_on_write.h"
#include "core/events/event.h"
#include "core/world/send_ledger.h"

#include <limits>
#include <map>
#include <utility>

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
    /// A copy repeats the effect of a record at another offset.
    void noteEffect(Offset offset, bool wrong, bool isCopy = false);
    /// Nobody has to process these: markers, aborted records, and what compaction has removed.
    void excuse(const RangeSet& offsets) { m_settled.add(offsets.within({m_foldedBelow, farEnd})); }
    void noteCompacted(const RangeSet& offsets);
    /// A real consumer has fetched them or committed past them, and only it knows what it did with them.
    void noteUnseen(OffsetRange offsets);
    /// Returns what was last noted.
    bool noteHandover(bool cooperative) { return std::exchange(m_handedOver, cooperative); }
    /// A person moved the group, so the repeats or losses between the two offsets are deliberate.
    /// The record `inHand` is still to be finished from before the move, and that run is not the replay.
    void noteMove(Offset from, Offset to, std::optional<Offset> inHand = {});
    /// These records were lost already when retention deleted them.
    void notePassedOver(const RangeSet& offsets);
    /// Keeps only totals below `offset`, where nothing can be processed any more.
    void foldBelow(Offset offset);
    /// It is no longer to be processed here, having been sent on to another topic.
    void noteForwarded(Offset offset);
    /// The topic has been deleted, and offsets begin again. Returns how many records that has lost.
    std::int64_t startAfresh(OffsetRange log);
    /// The log has been cut, and offsets from here on will name other records. Returns how many had been processed.
    std::int64_t truncate(Offset offset);
    /// A consumer still had a record of the deleted topic in its memory, and has dealt with it.
    void noteStraggler(Offset offset, bool isProcessed, bool hasEffect);
    /// The same for one that an election has cut off.
    void noteOrphan(bool hasEffect);
    /// Takes over the totals of a partition that has gone.
    void absorb(const PartitionLedger& other);

    std::optional<Offset> origin() const { return m_origin; }
    Offset foldedBelow() const { return m_foldedBelow; }
    std::int64_t processedCount() const { return m_processedCount; }
    std::int64_t duplicateCount() const { return m_duplicateCount; }
    std::int64_t replayCount() const { return m_replayCount; }
    /// Processed, and cut from the log by an election.
    std::int64_t orphanCount() const { return m_orphanCount; }
    std::int64_t foldedLosses() const { return m_foldedLosses; }

    const RangeSet& processed() const { return m_processed; }
    /// Processed or excused.
    const RangeSet& settled() const { return m_settled; }
    std::int64_t effectCount() const { return m_effectCount; }
    std::int64_t repeatedEffectCount() const { return m_repeatedEffectCount; }
    std::int64_t wrongCount() const { return m_foldedWrong + m_mishaps->wrong.count(); }
    const RangeSet& withEffect() const { return m_withEffect; }
    /// The records whose latest effect is wrong.
    const RangeSet& wrong() const { return m_mishaps->wrong; }
    /// Leaves out what is excused or folded, and what lies before the origin.
    RangeSet unprocessed(OffsetRange window) const;
    /// Processed, and not compacted away since.
    RangeSet repeatable(OffsetRange window) const { return m_processed.within(window).without(m_mishaps->compacted); }
    /// What reading on from `offset` would repeat without anyone having asked.
    RangeSet repeatsFrom(Offset offset) const;
    const RangeSet& replayAsked() const { return m_mishaps->replayAsked; }
    const RangeSet& skipAsked() const { return m_mishaps->skipAsked; }
    const RangeSet& forwarded() const { return m_mishaps->forwarded; }
    const RangeSet& passedOver() const { return m_mishaps->passedOver; }
    const RangeSet& unseen() const { return m_mishaps->unseen; }

    Repeats repeatsAt(Offset offset) const;
    /// Each entry holds from its offset up to the next entry's.
    const std::map<Offset, Repeats>& repeats() const { return m_mishaps->repeats; }

    bool operator==(const PartitionLedger&) const = default;

private:
    /// What a group that simply reads on never changes, and so shares with its checkpoints.
    struct Mishaps {
        RangeSet wrong;
        RangeSet replayAsked;
        RangeSet skipAsked;
        RangeSet passedOver;
        RangeSet compacted;
        RangeSet forwarded;
        RangeSet unseen;
        /// The losses of the last deletion, by their offsets in the log that went.
        RangeSet stranded;
        std::map<Offset, Repeats> repeats;

        bool operator==(const Mishaps&) const = default;
    };

    void countRepeat(Offset offset, Delivery delivery);

    // Every record processed touches these, so they share cache lines.
    std::int64_t m_processedCount = 0;
    std::int64_t m_effectCount = 0;
    std::int64_t m_repeatedEffectCount = 0;
    std::optional<Offset> m_askedOnceFinished;
    CopyOnWrite<Mishaps> m_mishaps;
    RangeSet m_processed;
    RangeSet m_settled;
    RangeSet m_withEffect;

    std::optional<Offset> m_origin;
    Offset m_foldedBelow{};
    bool m_handedOver = false;
    std::int64_t m_duplicateCount = 0;
    std::int64_t m_replayCount = 0;
    std::int64_t m_foldedLosses = 0;
    std::int64_t m_foldedWrong = 0;
    std::int64_t m_orphanCount = 0;
};

/// Knows what Kafka cannot: what was processed. Nothing in the broker or the clients reads it.
class Ledger {
public:
    /// Opening a new page can move the others.
    PartitionLedger& page(GroupId group, TopicPartition partition);
    const PartitionLedger& page(GroupId group, TopicPartition partition) const;

    SendLedger& sends() { return m_sends; }
    const SendLedger& sends() const { return m_sends; }

    /// The runs of a consumer's handler that count only if its transaction commits.
    std::vector<event::Processed>& pending(ConsumerId consumer) { return m_pending[consumer]; }

    /// Where a record in a retry topic was first written, which a header tells in real life.
    void noteOrigin(PartitionOffset copy, PartitionOffset source);
    /// Its offsets will name other records from now on.
    void forgetOrigins(TopicId topic);
    PartitionOffset originOf(PartitionOffset copy) const;

    /// Something that happens to record after record is news only once in a while. `kind` tells such things apart.
    bool isNews(GroupId group, std::size_t kind, Millis now, Millis quiet) const;
    void noteNews(GroupId group, std::size_t kind, Millis now) { m_lastNews[{group, kind}] = now; }

    bool operator==(const Ledger&) const = default;

private:
    /// By group, topic and partition.
    std::vector<std::vector<std::vector<PartitionLedger>>> m_pages;
    SendLedger m_sends;
    std::map<ConsumerId, std::vector<event::Processed>> m_pending;
    CopyOnWrite<std::map<std::pair<TopicPartition, Offset>, PartitionOffset>> m_origins;
    std::map<std::pair<GroupId, std::size_t>, Millis> m_lastNews;
};

} // namespace offsetlab
