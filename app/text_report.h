#pragma once

#include "core/sim/timeline.h"

#include <QString>

namespace offsetlab {

/// The state of a run for a terminal: tables in the style of kafka-consumer-groups, and each group's outcome.
QString textReport(const Timeline& timeline);

} // namespace offsetlab
