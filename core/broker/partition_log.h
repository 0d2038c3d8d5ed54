#pragma once

#include "core/broker/segment.h"
#include "core/model/settings.h"
#include "core/protocol/messages.h"

#include <deque>

namespace offsetlab {

/// An append-only chain of segments, oldest first. The last one is active.
class PartitionLog {
public:
    Offset append(Record record, const TopicSettings& settings);
    FetchResponse fetch(Offset from, std::int64_t maxBytes) const;

    /// Raises the log start past the oldest `count` segments, and returns the offsets that went.
    OffsetRange deleteOldest(std::size_t count);

    /// From the log start to the log end.
    OffsetRange offsets() const { return m_offsets; }
    std::int64_t bytes() const { return m_bytes; }
    const std::deque<Segment>& segments() const { return m_segments; }

    /// The index of the segment that holds `offset`, or of the first one after it.
    std::size_t segmentIndex(Offset offset) const;
    const Record* find(Offset offset) const;
    std::optional<Offset> firstAtOrAfter(Millis time) const;

    bool operator==(const PartitionLog&) const = default;

private:
    std::deque<Segment> m_segments;
    OffsetRange m_offsets;
    std::int64_t m_bytes = 0;
};

} // namespace offsetlab
