#pragma once

namespace offsetlab {

/// Lets screen readers see into the widgets that paint their own content: each flag, record and lag of a log, and each
/// consumer, gets a name and a value.
void installAccessibility();

} // namespace offsetlab
