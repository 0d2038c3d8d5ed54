#pragma once

#include "core/world/world.h"

namespace offsetlab {

/// Enters an event in the ledger, and fills in the event's audited fields.
void keepBooks(const World& world, Ledger& ledger, EventBody& event);

} // namespace offsetlab
