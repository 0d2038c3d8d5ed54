#include "core/broker/retention.h"

#include <algorithm>

namespace offsetlab {

std::size_t segmentsBelowStart(const PartitionLog& log)
{
    return log.segments().empty() ? 0 : std::min(log.segmentIndex(log.offsets().begin), log.segments().size() - 1);
}

std::size_t segmentsOverSize(const PartitionLog& log, const TopicSettings& settings)
{
    if (!settings.deletes() || settings.retentionBytes == unlimitedBytes) {
        return 0;
    }
    std::size_t count = 0;
    std::int64_t remaining = log.bytes();
    for (const Segment& segment : log.segments()) {
        remaining -= segment.bytes();
        if (remaining < settings.retentionBytes) {
            break;
        }
        ++count;
    }
    return count;
}

std::size_t segmentsOverAge(const PartitionLog& log, const TopicSettings& settings, Millis now)
{
    if (!settings.deletes() || settings.retentionTime == unlimitedTime) {
        return 0;
    }
    const auto firstKept = std::ranges::find_if(log.segments(), [&](const Segment& segment) {
        return now - segment.largestTimestamp() <= settings.retentionTime;
    });
    return static_cast<std::size_t>(firstKept - log.segments().begin());
}

Millis deletionTime(const PartitionLog& log, std::size_t segment, const TopicSettings& settings, Millis nextCheck,
                    Millis checkInterval)
{
    if (log.segments().at(segment).offsets().end > log.highWatermark()) {
        return never;
    }
    if (segment < segmentsOverSize(log, settings)) {
        return nextCheck;
    }
    if (!settings.deletes() || settings.retentionTime == unlimitedTime || settings.retentionTime > longestRun) {
        return never;
    }
    const Millis tooOld = log.largestTimestampUpTo(segment) + settings.retentionTime + Millis{1};
    return std::max(nextCheck, roundUp(tooOld, checkInterval));
}

} // namespace offsetlab
