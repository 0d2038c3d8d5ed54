#pragma once

namespace offsetlab {

/// Has standard output and standard error behave alike on every system.
void prepareConsole();
/// Not so for a Windows program that has been started from its icon.
bool hasConsole();

} // namespace offsetlab
