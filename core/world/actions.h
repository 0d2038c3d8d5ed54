#pragma once

#include "core/world/world_editor.h"

namespace offsetlab {

/// Carries out an action, or refuses it. Every check comes before the first change, so a refusal changes nothing.
void perform(WorldEditor& editor, const Action& action);
/// Stores the dropped bookmarks of groups that have no members, as kafka-consumer-groups would.
void applyMovesOfEmptyGroups(WorldEditor& editor);

// One for each family, in a file of its own. It does nothing for an action of another.
void perform(WorldEditor& editor, const Action& action, RecordActions family);
void perform(WorldEditor& editor, const Action& action, ProcessActions family);
void perform(WorldEditor& editor, const Action& action, ClientActions family);
void perform(WorldEditor& editor, const Action& action, OffsetActions family);
void perform(WorldEditor& editor, const Action& action, SettingActions family);
void perform(WorldEditor& editor, const Action& action, BuildingActions family);
void perform(WorldEditor& editor, const Action& action, ClusterActions family);

} // namespace offsetlab
