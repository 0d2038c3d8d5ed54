#include "core/broker/partition_log.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// A batch that holds one control record.
constexpr std::int32_t markerSize = 78;

// Kafka asks this only on an append, so a quiet partition keeps its active segment however old it gets.
bool shouldRoll(const Segment& active, const Record& record, const TopicSettings& settings)
{
    return active.bytes() + record.size > settings.segmentBytes
           || record.timestamp - active.firstTimestamp() > settings.rollTime();
}

} // namespace

Offset PartitionLog::append(Record record, const TopicSettings& settings,
                            const std::optional<TransactionalId>& transaction)
{
    const Offset offset = m_offsets.end;
    record.offset = offset;
    m_offsets.end = offset + 1;
    m_bytes += record.size;
    m_isInTimeOrder =
        m_isInTimeOrder && (m_segments.empty() || record.timestamp >= m_segments.back().largestTimestamp());
    if (m_segments.empty() || shouldRoll(m_segments.back(), record, settings)) {
        if (!m_segments.empty()) {
            m_segments.back().roll();
            tidyByAge(m_segments.size(), [this](std::size_t index) { m_segments[index].dropUnpacked(); });
        }
        m_segments.emplace_back(OffsetRange{offset, offset}, record.timestamp);
    }
    m_segments.back().append(std::move(record));
    if (transaction) {
        m_openTransactions[*transaction].add(offset);
    }
    return offset;
}

RangeSet PartitionLog::endTransaction(const TransactionalId& id, RecordKind marker, Millis now,
                                      const TopicSettings& settings)
{
    RangeSet records = std::move(m_openTransactions.at(id));
    m_openTransactions.erase(id);
    if (marker == RecordKind::AbortMarker) {
        m_aborted.add(records.within(m_offsets));
    }
    m_markers.add(append({.timestamp = now, .size = markerSize, .kind = marker}, settings));
    ++m_offsetsWithoutData;
    return records;
}

FetchResponse PartitionLog::fetch(Offset from, std::int64_t maxBytes, IsolationLevel isolation) const
{
    FetchResponse response;
    response.next = from;
    if (from < m_offsets.begin || from > m_offsets.end) {
        response.error = ErrorCode::OffsetOutOfRange;
        return response;
    }
    const Offset limit = readable(isolation).end;
    if (from >= limit) {
        return response;
    }
    const auto [segment, first] = locate(from);
    // As in Kafka, one fetch reads from one segment, and the first record comes however large it is.
    for (std::size_t i = first; segment != nullptr && i < segment->size(); ++i) {
        const auto [packed, inRun] = segment->placeOf(i);
        const std::optional<Record> unpacked = packed != nullptr ? std::optional(packed->at(inRun)) : std::nullopt;
        const Record& record = unpacked ? *unpacked : segment->at(i);
        maxBytes -= record.size;
        if (record.offset >= limit || (maxBytes < 0 && i != first)) {
            break;
        }
        response.next = record.offset + 1;
        if (record.isMarker() || (isolation == IsolationLevel::ReadCommitted && m_aborted.contains(record.offset))) {
            continue;
        }
        packed != nullptr ? response.records.add(*packed, inRun, record) : response.records.add(record);
    }
    response.records.seal();
    response.epochs = m_epochs;
    return response;
}

OffsetRange PartitionLog::deleteOldest(std::size_t count)
{
    Offset start = m_offsets.begin;
    for (; count > 0 && m_segments.front().offsets().end <= m_highWatermark; --count) {
        start = m_segments.front().offsets().end;
        m_bytes -= m_segments.front().bytes();
        m_segments.pop_front();
    }
    return raiseStart(start);
}

OffsetRange PartitionLog::deleteBefore(Offset offset)
{
    const OffsetRange gone = raiseStart(offset);
    m_deletedOnRequest.add(gone);
    return gone;
}

void PartitionLog::catchUpWithStartOf(const PartitionLog& replaced)
{
    raiseStart(std::min(replaced.m_offsets.begin, divergenceFrom(replaced)));
    m_highWatermark = std::max(m_highWatermark, m_offsets.begin);
    m_deletedOnRequest = replaced.m_deletedOnRequest.within({Offset{0}, m_offsets.begin});
}

Offset PartitionLog::divergenceFrom(const PartitionLog& other) const
{
    return std::min({m_offsets.end, other.m_offsets.end, m_epochs.divergenceFrom(other.m_epochs)});
}

OffsetRange PartitionLog::raiseStart(Offset offset)
{
    const OffsetRange gone{m_offsets.begin, std::max(offset, m_offsets.begin)};
    m_offsets.begin = gone.end;
    m_offsetsWithoutData -= m_markers.countWithin(gone) + m_gaps.countWithin(gone);
    for (RangeSet* set : {&m_markers, &m_aborted, &m_gaps}) {
        set->remove(gone);
    }
    return gone;
}

void PartitionLog::replaceOldest(std::size_t count, std::vector<Segment> cleaned, const RangeSet& removed)
{
    for (; count > 0; --count) {
        m_bytes -= m_segments.front().bytes();
        m_segments.pop_front();
    }
    for (; !cleaned.empty(); cleaned.pop_back()) {
        m_bytes += m_segments.emplace_front(std::move(cleaned.back())).bytes();
    }
    m_gaps.add(removed);
    m_aborted = m_aborted.without(removed);
    m_offsetsWithoutData += removed.count();
}

Offset PartitionLog::lastStable() const
{
    Offset stable = highWatermark();
    for (const auto& [id, records] : m_openTransactions) {
        stable = std::min(stable, records.ranges().front().begin);
    }
    return std::max(stable, m_offsets.begin);
}

OffsetRange PartitionLog::readable(IsolationLevel isolation) const
{
    return {m_offsets.begin, isolation == IsolationLevel::ReadCommitted ? lastStable() : highWatermark()};
}

RangeSet PartitionLog::inOpenTransactions() const
{
    RangeSet open;
    for (const auto& [id, records] : m_openTransactions) {
        open.add(records.within(m_offsets));
    }
    return open;
}

std::size_t PartitionLog::segmentIndex(Offset offset) const
{
    const auto found = std::ranges::partition_point(
        m_segments, [offset](const Segment& segment) { return segment.offsets().end <= offset; });
    return static_cast<std::size_t>(found - m_segments.begin());
}

const Record* PartitionLog::find(Offset offset) const
{
    const Record* record = findFrom(offset);
    return record != nullptr && record->offset == offset ? record : nullptr;
}

const Record* PartitionLog::findFrom(Offset offset) const
{
    const auto [segment, index] = locate(std::max(offset, m_offsets.begin));
    return segment != nullptr ? &segment->at(index) : nullptr;
}

std::pair<const Segment*, std::size_t> PartitionLog::locate(Offset offset) const
{
    if (offset >= m_offsets.end || m_segments.empty()) {
        return {};
    }
    // Most readers are near the end.
    auto segment = m_segments.back().offsets().contains(offset)
                       ? --m_segments.end()
                       : m_segments.begin() + static_cast<std::ptrdiff_t>(segmentIndex(offset));
    for (; segment != m_segments.end(); ++segment) {
        if (const std::size_t index = segment->indexFrom(offset); index < segment->size()) {
            return {&*segment, index};
        }
    }
    return {};
}

std::optional<Offset> PartitionLog::firstAtOrAfter(Millis time) const
{
    auto segment = m_isInTimeOrder ? std::ranges::lower_bound(m_segments, time, {}, &Segment::largestTimestamp)
                                   : m_segments.begin();
    for (; segment != m_segments.end(); ++segment) {
        const std::size_t index =
            segment->largestTimestamp() < time ? segment->size() : segment->indexFrom(time, m_offsets.begin);
        if (index < segment->size()) {
            return segment->at(index).offset;
        }
    }
    return std::nullopt;
}

Millis PartitionLog::largestTimestampUpTo(std::size_t segment) const
{
    Millis largest = m_segments.at(segment).largestTimestamp();
    for (std::size_t index = 0; !m_isInTimeOrder && index < segment; ++index) {
        largest = std::max(largest, m_segments[index].largestTimestamp());
    }
    return largest;
}

} // namespace offsetlab
