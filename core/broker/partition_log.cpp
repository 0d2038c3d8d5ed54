#include "core/broker/partition_log.h"

#include <algorithm>

namespace offsetlab {
namespace {

// Kafka asks this only on an append, so a quiet partition keeps its active segment however old it gets.
bool shouldRoll(const Segment& active, const Record& record, const TopicSettings& settings)
{
    return active.bytes() + record.size > settings.segmentBytes
           || record.timestamp - active.firstTimestamp() > settings.segmentTime;
}

} // namespace

Offset PartitionLog::append(Record record, const TopicSettings& settings)
{
    const Offset offset = m_offsets.end;
    record.offset = offset;
    m_offsets.end = offset + 1;
    m_bytes += record.size;
    if (m_segments.empty() || shouldRoll(m_segments.back(), record, settings)) {
        m_segments.emplace_back(std::move(record));
    } else {
        m_segments.back().append(std::move(record));
    }
    return offset;
}

FetchResponse PartitionLog::fetch(Offset from, std::int64_t maxBytes) const
{
    if (from < m_offsets.begin || from > m_offsets.end) {
        return {.error = ErrorCode::OffsetOutOfRange};
    }
    FetchResponse response;
    if (from == m_offsets.end) {
        return response;
    }
    // As in Kafka, one fetch reads from one segment, and the first record comes however large it is.
    const Segment& segment = m_segments[segmentIndex(from)];
    for (Offset offset = from; offset < segment.offsets().end; offset = offset + 1) {
        const Record& record = segment.at(offset);
        maxBytes -= record.size;
        if (maxBytes < 0 && !response.records.empty()) {
            break;
        }
        response.records.push_back(record);
    }
    return response;
}

OffsetRange PartitionLog::deleteOldest(std::size_t count)
{
    const Offset oldStart = m_offsets.begin;
    for (; count > 0; --count) {
        m_offsets.begin = m_segments.front().offsets().end;
        m_bytes -= m_segments.front().bytes();
        m_segments.pop_front();
    }
    return {oldStart, m_offsets.begin};
}

std::size_t PartitionLog::segmentIndex(Offset offset) const
{
    const auto found = std::ranges::partition_point(
        m_segments, [offset](const Segment& segment) { return segment.offsets().end <= offset; });
    return static_cast<std::size_t>(found - m_segments.begin());
}

const Record* PartitionLog::find(Offset offset) const
{
    return m_offsets.contains(offset) ? &m_segments[segmentIndex(offset)].at(offset) : nullptr;
}

std::optional<Offset> PartitionLog::firstAtOrAfter(Millis time) const
{
    OffsetRange candidates = m_offsets;
    while (!candidates.empty()) {
        const Offset middle = candidates.begin + candidates.size() / 2;
        if (find(middle)->timestamp < time) {
            candidates.begin = middle + 1;
        } else {
            candidates.end = middle;
        }
    }
    return m_offsets.contains(candidates.begin) ? std::optional(candidates.begin) : std::nullopt;
}

} // namespace offsetlab
