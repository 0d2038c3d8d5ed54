#pragma once

#include "core/model/record.h"
#include "core/model/shared.h"

#include <vector>

namespace offsetlab {

/// One file of a partition's log: the unit that retention deletes. Compaction can leave gaps in it, or nothing at all.
class Segment {
public:
    /// `time` stands in for its timestamps for as long as it has no record.
    Segment(OffsetRange offsets, Millis time);

    void append(Record record);

    OffsetRange offsets() const { return m_offsets; }
    std::int64_t bytes() const { return m_bytes; }
    Millis firstTimestamp() const { return size() == 0 ? m_largestTimestamp : at(0).timestamp; }
    Millis largestTimestamp() const { return m_largestTimestamp; }

    std::size_t size() const { return m_closed.size() * runLength + m_open.size(); }
    const Record& at(std::size_t index) const;
    /// The index of the first record at or after `offset`, or size().
    std::size_t indexFrom(Offset offset) const;
    /// The same for a time.
    std::size_t indexFrom(Millis time) const;

    bool operator==(const Segment&) const = default;

private:
    static constexpr std::size_t runLength = 128;

    template <typename Value>
    std::size_t firstWithAtLeast(Value Record::* field, Value value) const;

    // Full runs are immutable and shared, which keeps copies of the world cheap.
    std::vector<Shared<std::vector<Record>>> m_closed;
    std::vector<Record> m_open;
    OffsetRange m_offsets;
    Millis m_largestTimestamp;
    std::int64_t m_bytes = 0;
};

} // namespace offsetlab
