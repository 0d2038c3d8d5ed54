#include "ui/kit/shaped_text.h"

#include <QCache>
#include <QFontMetricsF>
#include <QPaintEngine>
#include <qapplicationstatic.h>

namespace offsetlab {

namespace {

using ShapedTexts = QCache<std::pair<QFont, QString>, ShapedText>;
using FittedTexts = QCache<std::pair<std::pair<QFont, QString>, std::pair<int, int>>, QString>;
// Both count in characters.
Q_APPLICATION_STATIC(ShapedTexts, shapedTexts, 20'000)
Q_APPLICATION_STATIC(FittedTexts, fittedTexts, 20'000)

} // namespace

ShapedText ShapedText::of(const QFont& font, const QString& words)
{
    const std::pair key(font, words);
    if (const ShapedText* known = shapedTexts->object(key)) {
        return *known;
    }
    const QFontMetricsF metrics(font);
    ShapedText shaped{QStaticText(QString(words).replace(u'\n', u' ')), metrics.horizontalAdvance(words),
                      metrics.height()};
    shaped.text.setTextFormat(Qt::PlainText);
    shapedTexts->insert(key, new ShapedText(shaped), words.size() + 1);
    return shaped;
}

QString ShapedText::fitted(const QFont& font, const QString& words, int room, Qt::TextElideMode elision)
{
    const std::pair key(std::pair(font, words), std::pair<int, int>(room, elision));
    if (const QString* known = fittedTexts->object(key)) {
        return *known;
    }
    QString elided = QFontMetricsF(font).elidedText(words, elision, room);
    fittedTexts->insert(key, new QString(elided), words.size() + 1);
    return elided;
}

void ShapedText::draw(QPainter& painter, const QRectF& box, int flags, const QString& words)
{
    // Shaped text loses its decoration, and in SVG it is no longer text.
    if (painter.paintEngine()->type() != QPaintEngine::Raster || painter.font().strikeOut()) {
        painter.drawText(box, flags | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, words);
        return;
    }
    const ShapedText shaped = of(painter.font(), words);
    const double unlessCentred = (flags & Qt::AlignRight) != 0 ? 1 : 0;
    const double share = (flags & Qt::AlignHCenter) != 0 ? 0.5 : unlessCentred;
    painter.drawStaticText(
        QPointF(box.left() + (box.width() - shaped.width) * share, box.center().y() - shaped.height / 2), shaped.text);
}

} // namespace offsetlab
