#include "core/broker/segment.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

Segment::Segment(OffsetRange offsets, Millis time)
    : m_offsets(offsets)
    , m_largestTimestamp(time)
{
}

void Segment::append(Record record)
{
    if (m_open.size() == runLength) {
        m_closed.emplace_back(std::exchange(m_open, {}));
    }
    m_offsets.end = std::max(m_offsets.end, record.offset + 1);
    m_largestTimestamp = record.timestamp;
    m_bytes += record.size;
    m_open.push_back(std::move(record));
}

const Record& Segment::at(std::size_t index) const
{
    const std::size_t run = index / runLength;
    return (run < m_closed.size() ? *m_closed[run] : m_open).at(index % runLength);
}

template <typename Value>
std::size_t Segment::firstWithAtLeast(Value Record::* field, Value value) const
{
    const auto run =
        std::ranges::partition_point(m_closed, [&](const auto& each) { return each->back().*field < value; });
    const std::vector<Record>& records = run == m_closed.end() ? m_open : **run;
    return indexOf(run - m_closed.begin()) * runLength
           + indexOf(std::ranges::lower_bound(records, value, {}, field) - records.begin());
}

std::size_t Segment::indexFrom(Offset offset) const
{
    const bool hasGaps = indexOf(m_offsets.size()) != size();
    return hasGaps ? firstWithAtLeast(&Record::offset, offset)
                   : indexOf(std::clamp(offset, m_offsets.begin, m_offsets.end) - m_offsets.begin);
}

std::size_t Segment::indexFrom(Millis time) const
{
    return firstWithAtLeast(&Record::timestamp, time);
}

} // namespace offsetlab
