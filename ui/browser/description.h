#pragma once

#include <QJsonArray>

namespace offsetlab {

/// All that is showing, as a screen reader would be told of it, each with its place on the screen. A page is otherwise
/// only pixels, and this is how the browser test finds a button or reads the banner.
QJsonArray describeWindows();

} // namespace offsetlab
