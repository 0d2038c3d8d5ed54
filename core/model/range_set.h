#pragma once

#include "core/model/types.h"

#include <vector>

namespace offsetlab {

/// A set of offsets held as sorted, separate ranges: its size follows the gaps, not the records.
class RangeSet {
public:
    RangeSet() = default;
    explicit RangeSet(OffsetRange range);

    void add(Offset offset) { add({offset, offset + 1}); }
    void add(OffsetRange range);
    void add(const RangeSet& other);
    void remove(OffsetRange range);

    RangeSet within(OffsetRange window) const;
    RangeSet without(const RangeSet& other) const;

    bool contains(Offset offset) const;
    bool empty() const { return m_ranges.empty(); }
    std::int64_t count() const;
    std::int64_t countWithin(OffsetRange window) const;
    const std::vector<OffsetRange>& ranges() const { return m_ranges; }

    bool operator==(const RangeSet&) const = default;

private:
    std::vector<OffsetRange> m_ranges;
};

} // namespace offsetlab
