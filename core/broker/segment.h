#pragma once

#include "core/protocol/packed_run.h"

namespace offsetlab {

/// One file of a partition's log: the unit that retention deletes. Compaction can leave gaps in it, or nothing at all.
class Segment {
public:
    /// `time` stands in for its timestamps for as long as it has no record.
    Segment(OffsetRange offsets, Millis time);

    void append(Record record);
    /// Nothing may be appended afterwards.
    void roll();
    /// As PackedRun's, for all of its runs.
    void dropUnpacked();

    OffsetRange offsets() const { return m_offsets; }
    std::int64_t bytes() const { return m_bytes; }
    Millis firstTimestamp() const { return m_firstTimestamp; }
    Millis largestTimestamp() const { return m_largestTimestamp; }

    std::size_t size() const { return m_size; }
    const Record& at(std::size_t index) const;
    /// The packed run that holds a record, or null; and the record's index in its run.
    std::pair<const PackedRun*, std::size_t> placeOf(std::size_t index) const
    {
        return {index / runLength < m_closed.size() ? &m_closed[index / runLength] : nullptr, index % runLength};
    }
    /// The index of the first record at or after `offset`, or size().
    std::size_t indexFrom(Offset offset) const;
    /// The same for a time.
    std::size_t indexFrom(Millis time) const;

    const std::vector<PackedRun>& packedRuns() const { return m_closed; }
    /// Roughly what a copy keeps in memory, shared or not.
    std::size_t memory() const;

    bool operator==(const Segment&) const = default;

private:
    static constexpr std::size_t runLength = PackedRun::longest;

    void closeRun();
    template <typename Value>
    std::size_t firstWithAtLeast(Value Record::* field, Value value) const;

    // Full runs are shared, which keeps copies of the world cheap. Only a rolled segment's last one can be shorter.
    std::vector<PackedRun> m_closed;
    std::vector<Record> m_open;
    std::size_t m_size = 0;
    OffsetRange m_offsets;
    Millis m_firstTimestamp;
    Millis m_largestTimestamp;
    std::int64_t m_bytes = 0;
};

} // namespace offsetlab
