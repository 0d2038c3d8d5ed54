#pragma once

#include "ui/stage/stage_layout.h"

namespace offsetlab {

/// The marks at a point of a lane, by their names in the legend, and then the terms that go with them.
QStringList marksAt(const World& world, const LaneLayout& lane, QPointF point);

} // namespace offsetlab
