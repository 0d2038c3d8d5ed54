#pragma once

#include <QIcon>

// Drawn and not typed, because fonts turn these symbols into emoji or lack them.

namespace offsetlab {

QIcon playIcon(const QColor& colour);
QIcon pauseIcon(const QColor& colour);
QIcon clockIcon(const QColor& colour);
QIcon moreIcon(const QColor& colour);
QIcon applicationIcon();

} // namespace offsetlab
