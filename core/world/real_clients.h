#pragma once

#include "core/protocol/calls.h"
#include "core/world/world_editor.h"

namespace offsetlab {

/// Posts a real client's call on the same queue as any other request. A journal may be played in a world that has
/// changed, so any call must be safe.
CallReply answer(WorldEditor& editor, const Call& call);

} // namespace offsetlab
