#pragma once

#include "core/base/short_list.h"
#include "core/base/types.h"

#include <span>

namespace offsetlab {

/// A set of offsets held as sorted, separate ranges: its size follows the gaps, not the records.
class RangeSet {
public:
    RangeSet() = default;
    explicit RangeSet(OffsetRange range);

    void add(Offset offset)
    {
        // Nearly always, the next record in order.
        if (!empty() && m_ranges.back().end == offset) {
            m_ranges.back().end = offset + 1;
        } else {
            add({offset, offset + 1});
        }
    }
    void add(OffsetRange range);
    void add(const RangeSet& other);
    void remove(Offset offset)
    {
        if (contains(offset)) {
            remove({offset, offset + 1});
        }
    }
    void remove(OffsetRange range);

    RangeSet within(OffsetRange window) const;
    RangeSet without(const RangeSet& other) const;

    bool contains(Offset offset) const { return !empty() && offset < m_ranges.back().end && searchFor(offset); }
    bool empty() const { return m_ranges.empty(); }
    std::int64_t count() const;
    std::int64_t countWithin(OffsetRange window) const;
    std::span<const OffsetRange> ranges() const { return {m_ranges.data(), m_ranges.size()}; }

    bool operator==(const RangeSet&) const = default;

private:
    bool searchFor(Offset offset) const;

    ShortList<OffsetRange> m_ranges;
};

struct PartitionRecords {
    TopicPartition partition;
    RangeSet offsets;
    bool operator==(const PartitionRecords&) const = default;
};

} // namespace offsetlab
