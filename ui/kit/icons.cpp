#include "ui/kit/icons.h"

#include "ui/kit/theme.h"

#include <QPainter>

namespace offsetlab {
namespace {

/// `draw` works on a square of 16 by 16.
template <typename Draw>
QIcon drawnIcon(const Draw& draw)
{
    QPixmap pixmap(128, 128);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.scale(8, 8);
    draw(painter);
    painter.end();
    return {pixmap};
}

} // namespace

QIcon playIcon(const QColor& colour)
{
    return drawnIcon([&colour](QPainter& painter) {
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF{{{3, 2}, {14, 8}, {3, 14}}});
    });
}

QIcon pauseIcon(const QColor& colour)
{
    return drawnIcon([&colour](QPainter& painter) {
        painter.fillRect(QRectF(3, 2, 3.5, 12), colour);
        painter.fillRect(QRectF(9.5, 2, 3.5, 12), colour);
    });
}

QIcon clockIcon(const QColor& colour)
{
    return drawnIcon([&colour](QPainter& painter) {
        painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawEllipse(QPointF(8, 8), 7, 7);
        painter.drawPolyline(QPolygonF{{{8, 4}, {8, 8}, {11, 10}}});
    });
}

QIcon moreIcon(const QColor& colour)
{
    return drawnIcon([&colour](QPainter& painter) {
        painter.setBrush(colour);
        for (const double x : {2.5, 8.0, 13.5}) {
            painter.drawEllipse(QPointF(x, 8), 1.7, 1.7);
        }
    });
}

QIcon applicationIcon()
{
    return drawnIcon([](QPainter& painter) {
        const Colours colours;
        painter.setBrush(colours.accent);
        painter.drawRoundedRect(QRectF(0, 0, 16, 16), 3, 3);
        painter.setBrush(colours.card);
        painter.drawPolygon(QPolygonF{{{4, 3}, {13, 3}, {10.5, 6}, {13, 9}, {5.5, 9}, {5.5, 13}, {4, 13}}});
    });
}

} // namespace offsetlab
