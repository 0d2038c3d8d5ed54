#pragma once

#include <QFont>

// The typefaces are compiled in, so that a scene is laid out alike on every platform.

namespace offsetlab {

/// Makes them known to Qt, and the text face the application's.
void applyFonts();
QFont codeFont();

} // namespace offsetlab
