#pragma once

#include "core/broker/partition_log.h"

namespace offsetlab {

/// Compacts one partition's log. Survivors keep their offsets, and where the readers have got to plays no part.
class LogCleaner {
public:
    struct Pass {
        RangeSet removed;
        /// Of those, the tombstones whose time was up.
        std::int64_t tombstones = 0;
    };

    /// Does nothing unless enough of the log is new to it, or some has waited for max.compaction.lag.ms.
    Pass clean(PartitionLog& log, const TopicSettings& settings, Millis now);

    /// Below this, no key has two records.
    Offset cleanedUpTo() const { return m_firstDirty; }

    bool operator==(const LogCleaner&) const = default;

private:
    bool isDue(const PartitionLog& log, std::size_t cleanable, const TopicSettings& settings, Millis now) const;
    bool hasOutstayed(const Record& tombstone, const TopicSettings& settings, Millis now);

    Offset m_firstDirty{};
    /// When the cleaner first met each tombstone that is still there.
    std::map<Offset, Millis> m_tombstones;
};

} // namespace offsetlab
