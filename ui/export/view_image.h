#pragma once

#include <QColor>
#include <QImage>

class QWidget;

namespace offsetlab {

/// With `ratio` pixels each way for each of the widget's.
QImage imageOf(QWidget& view, const QColor& background, qreal ratio);
bool writePng(const QImage& image, QIODevice& out);
/// As shapes and text.
bool writeSvg(QWidget& view, const QColor& background, QIODevice& out);

} // namespace offsetlab
