#pragma once

#include <QFont>

// The typefaces are compiled in, so that a scene is laid out alike on every platform.

namespace offsetlab {

void addTypefaces();
QFont textFont();
QFont codeFont();

} // namespace offsetlab
