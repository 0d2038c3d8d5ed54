#pragma once

#include "core/settings/settings.h"

namespace offsetlab {

class World;

/// The view that was asked for, or else the closest one that shows all of the scene.
StageView viewFor(const World& world, StageView asked);

} // namespace offsetlab
