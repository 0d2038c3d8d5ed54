#pragma once

#include "core/broker/partition_log.h"

// Retention looks at segments alone. Where the readers have got to plays no part.

namespace offsetlab {

/// How many closed segments delete-records has left wholly below the log start.
std::size_t segmentsBelowStart(const PartitionLog& log);

/// How many of the oldest segments the log can lose and still hold retention.bytes.
std::size_t segmentsOverSize(const PartitionLog& log, const TopicSettings& settings);

/// How many of the oldest segments have no record younger than retention.ms. The active one can be among them.
std::size_t segmentsOverAge(const PartitionLog& log, const TopicSettings& settings, Millis now);

/// The check that will delete a segment if nothing more is appended, or `never`.
Millis deletionTime(const PartitionLog& log, std::size_t segment, const TopicSettings& settings, Millis nextCheck,
                    Millis checkInterval);

} // namespace offsetlab
