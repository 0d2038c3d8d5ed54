#include "core/broker/log_cleaner.h"

#include <algorithm>
#include <unordered_map>

namespace offsetlab {
namespace {

/// How many of the oldest segments may be cleaned: not the active one, nor any that is unstable or too young.
std::size_t cleanableSegments(const PartitionLog& log, const TopicSettings& settings, Millis now)
{
    const Offset stable = log.lastStable();
    std::size_t count = 0;
    for (; count + 1 < log.segments().size(); ++count) {
        const Segment& segment = log.segments()[count];
        const bool isTooYoung =
            settings.minCompactionLag > Millis{0} && now - segment.largestTimestamp() < settings.minCompactionLag;
        if (segment.offsets().end > stable || isTooYoung) {
            break;
        }
    }
    return count;
}

template <typename Visit>
void forEachRecord(const PartitionLog& log, const Segment& segment, const Visit& visit)
{
    for (std::size_t i = segment.indexFrom(log.offsets().begin); i < segment.size(); ++i) {
        visit(segment.at(i));
    }
}

/// The offset of each key's newest record. An aborted one supersedes nothing.
std::unordered_map<std::string_view, Offset> newestByKey(const PartitionLog& log, std::size_t segments)
{
    std::unordered_map<std::string_view, Offset> newest;
    for (std::size_t i = 0; i < segments; ++i) {
        forEachRecord(log, log.segments()[i], [&](const Record& record) {
            if (!record.key.isNull() && !log.aborted().contains(record.offset)) {
                newest[record.key.bytes()] = record.offset;
            }
        });
    }
    return newest;
}

/// The end of the run of segments from `first` that fit one file together, by their sizes before cleaning.
std::size_t endOfMerge(const std::deque<Segment>& segments, std::size_t first, std::size_t limit, std::int64_t room)
{
    std::size_t end = first + 1;
    for (room -= segments[first].bytes(); end < limit && segments[end].bytes() <= room; ++end) {
        room -= segments[end].bytes();
    }
    return end;
}

} // namespace

LogCleaner::Pass LogCleaner::clean(PartitionLog& log, const TopicSettings& settings, Millis now)
{
    const std::size_t cleanable = cleanableSegments(log, settings, now);
    if (!isDue(log, cleanable, settings, now)) {
        return {};
    }
    const auto newest = newestByKey(log, cleanable);
    const auto isSuperseded = [&newest](const Record& record) {
        const auto found = newest.find(record.key.bytes());
        return record.key.isNull() || found == newest.end() || found->second != record.offset;
    };

    Pass pass;
    std::vector<Segment> cleaned;
    const auto sift = [&](const Record& record) {
        const bool superseded = !record.isMarker() && isSuperseded(record);
        const bool outstayed = !superseded && record.isTombstone() && hasOutstayed(record, settings, now);
        if (superseded || outstayed) {
            pass.removed.add(record.offset);
            pass.tombstones += outstayed ? 1 : 0;
            m_tombstones.erase(record.offset);
        } else {
            cleaned.back().append(record);
        }
    };
    const std::deque<Segment>& segments = log.segments();
    for (std::size_t next = 0; next < cleanable;) {
        const std::size_t end = endOfMerge(segments, next, cleanable, settings.segmentBytes);
        cleaned.emplace_back(OffsetRange{segments[next].offsets().begin, segments[end - 1].offsets().end},
                             segments[end - 1].largestTimestamp());
        for (; next < end; ++next) {
            forEachRecord(log, segments[next], sift);
        }
    }
    m_firstDirty = cleaned.back().offsets().end;
    m_tombstones.erase(m_tombstones.begin(), m_tombstones.lower_bound(log.offsets().begin));
    log.replaceOldest(cleanable, std::move(cleaned), pass.removed);
    return pass;
}

bool LogCleaner::isDue(const PartitionLog& log, std::size_t cleanable, const TopicSettings& settings, Millis now) const
{
    std::int64_t total = 0;
    std::int64_t dirty = 0;
    bool isOverdue = false;
    for (std::size_t i = 0; i < cleanable; ++i) {
        const Segment& segment = log.segments()[i];
        total += segment.bytes();
        if (segment.offsets().end > m_firstDirty) {
            dirty += segment.bytes();
            isOverdue = isOverdue || now - segment.firstTimestamp() > settings.maxCompactionLag;
        }
    }
    return dirty > 0
           && (isOverdue || static_cast<double>(dirty) / static_cast<double>(total) > settings.minCleanableDirtyRatio);
}

// The pass that first meets a tombstone always keeps it, so that readers can learn of the deletion.
bool LogCleaner::hasOutstayed(const Record& tombstone, const TopicSettings& settings, Millis now)
{
    const auto [entry, isNew] = m_tombstones.try_emplace(tombstone.offset, now);
    return !isNew && now - entry->second >= settings.deleteRetention;
}

} // namespace offsetlab
