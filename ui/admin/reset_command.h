#pragma once

#include "core/model/action.h"

#include <QString>

namespace offsetlab {

/// The kafka-consumer-groups command line that does the same on a real cluster. Time 0 is written as the epoch.
QString resetCommand(const action::ResetOffsets& reset);

} // namespace offsetlab
