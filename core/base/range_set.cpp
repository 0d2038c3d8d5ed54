#include "core/base/range_set.h"

#include <algorithm>

namespace offsetlab {

RangeSet::RangeSet(OffsetRange range)
{
    add(range);
}

void RangeSet::add(OffsetRange range)
{
    if (range.empty()) {
        return;
    }
    if (m_ranges.empty() || m_ranges.back().end < range.begin) {
        m_ranges.push_back(range);
        return;
    }
    const auto first = std::ranges::lower_bound(m_ranges, range.begin, {}, &OffsetRange::end);
    const auto last = std::ranges::upper_bound(m_ranges, range.end, {}, &OffsetRange::begin);
    if (first == last) {
        m_ranges.insert(first, range);
        return;
    }
    *first = {std::min(first->begin, range.begin), std::max(std::prev(last)->end, range.end)};
    m_ranges.erase(std::next(first), last);
}

void RangeSet::add(const RangeSet& other)
{
    for (const OffsetRange range : other.m_ranges) {
        add(range);
    }
}

void RangeSet::remove(OffsetRange range)
{
    const auto first = std::ranges::upper_bound(m_ranges, range.begin, {}, &OffsetRange::end);
    const auto last = std::ranges::lower_bound(m_ranges, range.end, {}, &OffsetRange::begin);
    if (range.empty() || first >= last) {
        return;
    }
    const OffsetRange before{first->begin, range.begin};
    const OffsetRange after{range.end, std::prev(last)->end};
    m_ranges.erase(first, last);
    add(before);
    add(after);
}

RangeSet RangeSet::within(OffsetRange window) const
{
    RangeSet result;
    auto range = std::ranges::upper_bound(m_ranges, window.begin, {}, &OffsetRange::end);
    for (; range != m_ranges.end() && range->begin < window.end; ++range) {
        result.add({std::max(range->begin, window.begin), std::min(range->end, window.end)});
    }
    return result;
}

RangeSet RangeSet::without(const RangeSet& other) const
{
    RangeSet result;
    for (OffsetRange rest : m_ranges) {
        auto hole = std::ranges::upper_bound(other.m_ranges, rest.begin, {}, &OffsetRange::end);
        for (; hole != other.m_ranges.end() && hole->begin < rest.end; ++hole) {
            result.add({rest.begin, hole->begin});
            rest.begin = hole->end;
        }
        result.add(rest);
    }
    return result;
}

bool RangeSet::searchFor(Offset offset) const
{
    const auto range = std::ranges::upper_bound(m_ranges, offset, {}, &OffsetRange::end);
    return range != m_ranges.end() && range->contains(offset);
}

std::int64_t RangeSet::count() const
{
    std::int64_t total = 0;
    for (const OffsetRange range : m_ranges) {
        total += range.size();
    }
    return total;
}

std::int64_t RangeSet::countWithin(OffsetRange window) const
{
    std::int64_t total = 0;
    auto range = std::ranges::upper_bound(m_ranges, window.begin, {}, &OffsetRange::end);
    for (; range != m_ranges.end() && range->begin < window.end; ++range) {
        total += OffsetRange{std::max(range->begin, window.begin), std::min(range->end, window.end)}.size();
    }
    return total;
}

} // namespace offsetlab
