#pragma once

#include "core/world/world_editor.h"

#include <map>
#include <string>
#include <vector>

namespace offsetlab {

// Starting and ending a consumer's process, and saying what that costs.

void launch(WorldEditor& editor, Consumer& consumer);
void crashProcess(WorldEditor& editor, Consumer& consumer);
void closeProcess(WorldEditor& editor, Consumer& consumer, MembershipOperation operation);
/// The next process has `settings`, but for a commit mode that was waiting for this one to end.
std::vector<RestartCost> closeForRestart(WorldEditor& editor, Consumer& consumer, ConsumerSettings settings,
                                         MembershipOperation operation);
/// Ends a process that has failed, in the way that its exception calls for, and returns whether it had.
bool endIfFailed(WorldEditor& editor, Consumer& consumer);

} // namespace offsetlab
