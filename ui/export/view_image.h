#pragma once

#include "core/base/task.h"

#include <QColor>
#include <QImage>

class QWidget;

namespace offsetlab {

/// With `ratio` pixels each way for each of the widget's.
QImage imageOf(QWidget& view, const QColor& background, qreal ratio);
// These two encode on another thread, and pause until that is done.
Task<bool> writePng(QImage image, QIODevice& out);
/// As shapes and text.
Task<bool> writeSvg(QWidget& view, QColor background, QIODevice& out);

} // namespace offsetlab
