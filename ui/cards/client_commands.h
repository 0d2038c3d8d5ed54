#pragma once

#include "ui/session/ui_context.h"

#include <QMenu>

namespace offsetlab {

// For the menu of a card, where the scene can be built on: what an application asks of its client, and what that
// suffers.
void addClientCommands(QMenu& menu, const UiContext& context, ConsumerId consumer);
void addClientCommands(QMenu& menu, const UiContext& context, GroupId group);

} // namespace offsetlab
