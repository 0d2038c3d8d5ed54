#pragma once

#include "core/base/task.h"
#include "core/events/event.h"
#include "core/views/receipts.h"

#include <vector>

namespace offsetlab {

class Timeline;

/// The few events by which a group came to repeat a record, or to lose it, oldest first. They are found by playing the
/// record's life again, since the history keeps only recent ones. The timeline must last until the first advance().
Task<std::vector<Event>> causesOf(const Timeline& timeline, GroupId group, PartitionOffset record, Mishap mishap);

} // namespace offsetlab
