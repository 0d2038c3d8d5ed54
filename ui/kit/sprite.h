#pragma once

#include <QPainter>

#include <functional>

namespace offsetlab {

/// A small shape that would be slow to draw hundreds of times a frame. It is drawn once, at the device's pixel ratio.
struct Sprite {
    enum class Shape : std::uint8_t { Tile, ExpiredTile, Tick, Hatch, MapCell, EmptyMapCell };

    /// False for a picture made of shapes, such as SVG.
    static bool suits(const QPainter& painter);

    QPixmap pixmap(const QPainter& painter, QSize size) const;
    /// From the cache where that suits the painter.
    void paint(QPainter& painter, const QRect& box) const;

    // These two must decide what `draw` does.
    Shape shape{};
    QColor colour;
    std::function<void(QPainter&, const QRectF&)> draw;
};

} // namespace offsetlab
