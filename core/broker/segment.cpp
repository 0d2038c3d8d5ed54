#include "core/broker/segment.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

Segment::Segment(OffsetRange offsets, Millis time)
    : m_offsets(offsets)
    , m_firstTimestamp(time)
    , m_largestTimestamp(time)
{
}

void Segment::append(Record record)
{
    if (m_open.size() == runLength) {
        closeRun();
    }
    m_firstTimestamp = m_size++ == 0 ? record.timestamp : m_firstTimestamp;
    m_offsets.end = std::max(m_offsets.end, record.offset + 1);
    m_largestTimestamp = record.timestamp;
    m_bytes += record.size;
    m_open.push_back(std::move(record));
}

void Segment::roll()
{
    if (m_open.size() >= PackedRun::shortest) {
        closeRun();
    }
    if (!m_closed.empty()) {
        m_open.shrink_to_fit();
    }
}

void Segment::dropUnpacked()
{
    std::ranges::for_each(m_closed, &PackedRun::dropUnpacked);
}

void Segment::closeRun()
{
    dropUnpackedByAge(m_closed);
    m_closed.emplace_back(m_open);
    m_open.clear();
}

std::size_t Segment::memory() const
{
    std::size_t bytes = sizeof(Segment) + m_open.size() * sizeof(Record);
    for (const PackedRun& run : m_closed) {
        bytes += sizeof(PackedRun) + run.sharedBytes();
    }
    return bytes;
}

const Record& Segment::at(std::size_t index) const
{
    const std::size_t run = index / runLength;
    return (run < m_closed.size() ? m_closed[run].records() : m_open).at(index % runLength);
}

template <typename Value>
std::size_t Segment::firstWithAtLeast(Value Record::* field, Value value) const
{
    const auto run =
        std::ranges::partition_point(m_closed, [&](const PackedRun& each) { return each.last().*field < value; });
    const bool isOpen = run == m_closed.end();
    const std::vector<Record>& records = isOpen ? m_open : run->records();
    return (isOpen ? m_size - m_open.size() : indexOf(run - m_closed.begin()) * runLength)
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
