#pragma once

#include "core/base/task.h"

#include <QColor>
#include <QImage>
#include <QPointer>
#include <QWidget>

namespace offsetlab {

/// With `ratio` pixels each way for each of the widget's.
QImage imageOf(QWidget& view, const QColor& background, qreal ratio);
// These encode on another thread, and pause until that is done.
Task<bool> writePng(QImage image, QIODevice& out);
/// At twice its size. These two fail if the view goes while they draw it.
Task<bool> writePng(QPointer<QWidget> view, QColor background, QIODevice& out);
/// As shapes and text.
Task<bool> writeSvg(QPointer<QWidget> view, QColor background, QIODevice& out);

} // namespace offsetlab
