#pragma once

#include <QPainter>
#include <QStaticText>

namespace offsetlab {

/// A line of plain text, shaped once. The window draws the same few hundred words frame after frame.
struct ShapedText {
    static ShapedText of(const QFont& font, const QString& words);
    /// The words, with an ellipsis if they need more room than that.
    static QString fitted(const QFont& font, const QString& words, int room,
                          Qt::TextElideMode elision = Qt::ElideRight);
    /// In the painter's font, at mid height, and unclipped. `flags` aligns it across.
    static void draw(QPainter& painter, const QRectF& box, int flags, const QString& words);

    QStaticText text;
    double width = 0;
    double height = 0;
};

} // namespace offsetlab
