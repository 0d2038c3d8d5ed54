#pragma once

#include "core/sim/world.h"

#include <QColor>

namespace offsetlab {

/// A key's colour. The producers' own keys are dealt colours in turn, so that a few never share one.
QColor tintOf(const World& world, const Payload& key);

} // namespace offsetlab
