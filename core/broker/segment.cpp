#include "core/broker/segment.h"

namespace offsetlab {

Segment::Segment(Record first)
    : m_offsets{first.offset, first.offset}
{
    append(std::move(first));
}

void Segment::append(Record record)
{
    if (m_open.size() == runLength) {
        m_closed.emplace_back(std::exchange(m_open, {}));
    }
    m_offsets.end = record.offset + 1;
    m_bytes += record.size;
    m_open.push_back(std::move(record));
}

const Record& Segment::at(Offset offset) const
{
    const auto index = static_cast<std::size_t>(offset - m_offsets.begin);
    const std::size_t run = index / runLength;
    return (run < m_closed.size() ? *m_closed[run] : m_open).at(index % runLength);
}

} // namespace offsetlab
