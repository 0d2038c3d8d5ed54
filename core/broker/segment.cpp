#include "core/broker/segment.h"

#include <algorithm>
#include <utility>

namespace offsetlab {

Segment::OpenRun::OpenRun(const OpenRun& other)
    : m_packed(other.m_packed)
{
    if (other.m_records.size() >= PackedRun::shortest) {
        m_packed.emplace(other.m_records);
    } else {
        m_records = other.m_records;
    }
}

std::vector<Record>& Segment::OpenRun::unpacked() const
{
    if (m_packed) {
        m_records = m_packed->unpack();
        m_packed.reset();
    }
    return m_records;
}

Segment::Segment(OffsetRange offsets, Millis time)
    : m_offsets(offsets)
    , m_firstTimestamp(time)
    , m_largestTimestamp(time)
{
}

void Segment::append(Record record)
{
    if (m_open.records().size() == runLength) {
        closeRun();
    }
    if (m_size++ == 0) {
        m_firstTimestamp = m_largestTimestamp = record.timestamp;
    }
    m_isInTimeOrder = m_isInTimeOrder && record.timestamp >= m_largestTimestamp;
    m_offsets.end = std::max(m_offsets.end, record.offset + 1);
    m_largestTimestamp = std::max(m_largestTimestamp, record.timestamp);
    m_bytes += record.size;
    m_open.records().push_back(std::move(record));
}

void Segment::roll()
{
    if (m_open.records().size() >= PackedRun::shortest) {
        closeRun();
    }
    if (!m_closed->empty()) {
        m_open.records().shrink_to_fit();
    }
}

void Segment::closeRun()
{
    if (m_unpacked.runs) {
        tidyByAge(m_closed->size(), [this](std::size_t run) { m_unpacked.runs->erase(run); });
    }
    m_closed.edit().emplace_back(m_open.records());
    m_open.records().clear();
}

std::size_t Segment::memory() const
{
    std::size_t bytes = sizeof(Segment) + m_open.memory();
    for (const PackedRun& run : *m_closed) {
        bytes += run.sharedBytes();
    }
    return bytes;
}

const Record& Segment::at(std::size_t index) const
{
    return recordsOf(index / runLength).at(index % runLength);
}

const std::vector<Record>& Segment::recordsOf(std::size_t run) const
{
    if (run >= m_closed->size()) {
        return m_open.records();
    }
    if (!m_unpacked.runs) {
        m_unpacked.runs = std::make_unique<decltype(m_unpacked.runs)::element_type>();
    }
    std::vector<Record>& records = (*m_unpacked.runs)[run];
    if (records.empty()) {
        records = (*m_closed)[run].unpack();
    }
    return records;
}

template <typename Value>
std::size_t Segment::firstWithAtLeast(Value Record::* field, Value value) const
{
    const auto isEarlier = [&](const PackedRun& each) { return each.last().*field < value; };
    const std::size_t run = indexOf(std::ranges::partition_point(*m_closed, isEarlier) - m_closed->begin());
    const std::vector<Record>& records = recordsOf(run);
    return (run == m_closed->size() ? m_size - records.size() : run * runLength)
           + indexOf(std::ranges::lower_bound(records, value, {}, field) - records.begin());
}

std::size_t Segment::indexFrom(Offset offset) const
{
    const bool hasGaps = indexOf(m_offsets.size()) != size();
    return hasGaps ? firstWithAtLeast(&Record::offset, offset)
                   : indexOf(std::clamp(offset, m_offsets.begin, m_offsets.end) - m_offsets.begin);
}

std::size_t Segment::indexFrom(Millis time, Offset notBefore) const
{
    std::size_t index = indexFrom(notBefore);
    if (m_isInTimeOrder) {
        return std::max(index, firstWithAtLeast(&Record::timestamp, time));
    }
    const auto timeAt = [this](std::size_t each) {
        const auto [packed, inRun] = placeOf(each);
        return packed != nullptr ? packed->at(inRun).timestamp : at(each).timestamp;
    };
    while (index < size() && timeAt(index) < time) {
        ++index;
    }
    return index;
}

} // namespace offsetlab
