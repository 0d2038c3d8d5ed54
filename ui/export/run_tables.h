#pragma once

#include "core/scenario/scenario.h"
#include "core/world/world.h"

#include <functional>

class QIODevice;

namespace offsetlab {

// The window's own history is capped and thinned, so these play the run again from time 0.

enum class RunTable : std::uint8_t {
    /// A row whenever a group's commit, position or log end changes on a partition, as seen at the end of a tick.
    Lag,
    /// A row for each event, routine ones included.
    Events,
};

/// Told how far the run has got. Returns false to give up.
using TableProgress = std::function<bool(const World& world)>;

/// Writes CSV. False if that failed or was given up.
bool writeRunTable(RunTable table, const Scenario& scenario, Millis until, QIODevice& out,
                   const TableProgress& progress = {});

} // namespace offsetlab
