#pragma once

#include <QRectF>
#include <QStringList>

class QWidget;

namespace offsetlab {

/// A run of text as it was really painted.
struct PaintedText {
    QString text;
    /// Round its ink, in the widget's coordinates.
    QRectF ink;
    /// The part of the widget that it could be painted in.
    QRect clip;
    int pixelSize = 0;
};

/// Paints the widget on a device that notes every piece of text, whoever draws it.
std::vector<PaintedText> paintedTexts(QWidget& widget);
/// A line for each text that is cut short, cut off or printed over another. What a scroll bar can bring into view is
/// not cut off.
QStringList textFaults(QWidget& widget);
/// All of it, with | between.
QString wordsOn(QWidget& widget);

} // namespace offsetlab
