#pragma once

#include "core/base/range_set.h"
#include "core/broker/producer_states.h"
#include "core/broker/segment.h"
#include "core/protocol/messages.h"
#include "core/settings/settings.h"

#include <deque>
#include <map>

namespace offsetlab {

/// An append-only chain of segments, oldest first. The last one is active.
class PartitionLog {
public:
    PartitionLog() = default;
    explicit PartitionLog(Offset start)
        : m_offsets{start, start}
    {
    }

    Offset append(Record record, const TopicSettings& settings, const std::optional<TransactionalId>& transaction = {});
    /// Appends the marker, and returns the records that the transaction had here.
    RangeSet endTransaction(const TransactionalId& id, RecordKind marker, Millis now, const TopicSettings& settings);
    FetchResponse fetch(Offset from, std::int64_t maxBytes,
                        IsolationLevel isolation = IsolationLevel::ReadUncommitted) const;

    /// Raises the log start past the oldest `count` segments, but not past the high watermark. Returns what went.
    OffsetRange deleteOldest(std::size_t count);
    /// Raises the log start, even to the middle of a segment. The segments stay until retention comes by.
    OffsetRange deleteBefore(Offset offset);
    /// Puts what the cleaner has made of the oldest `count` segments, without the offsets `removed`, in their place.
    void replaceOldest(std::size_t count, std::vector<Segment> cleaned, const RangeSet& removed);

    /// With `farEnd`, it keeps up with the log end.
    void holdHighWatermark(Offset offset) { m_highWatermark = offset; }
    void beginEpoch(LeaderEpoch epoch) { m_epochs.begin(epoch, m_offsets.end); }
    /// Lets go of what a log that it replaces has deleted already.
    void catchUpWithStartOf(const PartitionLog& replaced);

    /// From the log start to the log end.
    OffsetRange offsets() const { return m_offsets; }
    Offset highWatermark() const { return std::min(m_highWatermark, m_offsets.end); }
    const LeaderEpochs& epochs() const { return m_epochs; }
    bool wasWritten(Offset offset, LeaderEpoch epoch) const
    {
        return offset < m_offsets.end && m_epochs.at(offset) == epoch;
    }
    /// Below this, the two were written the same records.
    Offset divergenceFrom(const PartitionLog& other) const;
    ProducerStates& producers() { return m_producers; }
    /// The first offset of the oldest open transaction, or else the high watermark.
    Offset lastStable() const;
    /// What a consumer may read.
    OffsetRange readable(IsolationLevel isolation) const;
    /// Aborted records count; markers and gaps do not.
    std::int64_t records() const { return m_offsets.size() - m_offsetsWithoutData; }
    std::int64_t bytes() const { return m_bytes; }

    // Each of these lies within offsets().
    const RangeSet& markers() const { return m_markers; }
    const RangeSet& aborted() const { return m_aborted; }
    const RangeSet& gaps() const { return m_gaps; }
    RangeSet inOpenTransactions() const;

    /// What deleteBefore() has taken, as against retention.
    const RangeSet& deletedOnRequest() const { return m_deletedOnRequest; }

    const std::deque<Segment>& segments() const { return m_segments; }
    /// The index of the segment that holds `offset`, or of the first one after it.
    std::size_t segmentIndex(Offset offset) const;
    /// Null outside the log, and in a gap.
    const Record* find(Offset offset) const;
    /// The first record or marker at or after `offset`, or null.
    const Record* findFrom(Offset offset) const;
    /// The lowest offset with such a timestamp, which need not be the nearest in time.
    std::optional<Offset> firstAtOrAfter(Millis time) const;
    /// The largest timestamp of a segment and of those before it, all of which must expire first.
    Millis largestTimestampUpTo(std::size_t segment) const;
    const std::map<TransactionalId, RangeSet>& openTransactions() const { return m_openTransactions; }
    bool isOpen(const TransactionalId& id) const { return m_openTransactions.contains(id); }

    bool operator==(const PartitionLog&) const = default;

private:
    OffsetRange raiseStart(Offset offset);
    /// The segment of the first record or marker at or after `offset`, or null; and its index there.
    std::pair<const Segment*, std::size_t> locate(Offset offset) const;

    std::deque<Segment> m_segments;
    OffsetRange m_offsets;
    Offset m_highWatermark = farEnd;
    LeaderEpochs m_epochs;
    ProducerStates m_producers;
    std::int64_t m_bytes = 0;
    std::map<TransactionalId, RangeSet> m_openTransactions;
    RangeSet m_markers;
    RangeSet m_aborted;
    RangeSet m_gaps;
    RangeSet m_deletedOnRequest;
    std::int64_t m_offsetsWithoutData = 0;
    /// No record has ever been older than one before it, which spares a search.
    bool m_isInTimeOrder = true;
};

} // namespace offsetlab
