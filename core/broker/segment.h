#pragma once

#include "core/model/record.h"

#include <vector>

namespace offsetlab {

/// One file of a partition's log: the unit that retention deletes. Never empty.
class Segment {
public:
    explicit Segment(Record first);

    void append(Record record);

    OffsetRange offsets() const { return m_offsets; }
    std::int64_t bytes() const { return m_bytes; }
    Millis firstTimestamp() const { return at(m_offsets.begin).timestamp; }
    Millis largestTimestamp() const { return m_open.back().timestamp; }
    const Record& at(Offset offset) const;

    bool operator==(const Segment&) const = default;

private:
    static constexpr std::size_t runLength = 128;

    // Full runs are immutable and shared, which keeps copies of the world cheap.
    std::vector<Shared<std::vector<Record>>> m_closed;
    std::vector<Record> m_open;
    OffsetRange m_offsets;
    std::int64_t m_bytes = 0;
};

} // namespace offsetlab
