#pragma once

#include "core/base/task.h"
#include "core/scenario/scenario.h"

#include <functional>

class QIODevice;

namespace offsetlab {

class World;

// The window's own history is capped and thinned, so these play the run again from time 0.

enum class RunTable : std::uint8_t {
    /// A row whenever a group's commit, position or log end changes on a partition, as seen at the end of a tick.
    Lag,
    /// A row for each event, routine ones included.
    Events,
};

/// Writes CSV, and gives whether `out` took it. `atEnd` is shown the world at the last row, which comes before `until`
/// if the run reaches a limit.
Task<bool> writeRunTable(RunTable table, Scenario scenario, Millis until, QIODevice& out,
                         std::function<void(const World&)> atEnd = {});

} // namespace offsetlab
