#include "ui/export/view_image.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSvgGenerator>

namespace offsetlab {
namespace {

QRegion scrollingParts(const QWidget& view)
{
    QRegion parts;
    for (const QScrollArea* area : view.findChildren<QScrollArea*>()) {
        const QWidget* port = area->viewport();
        if (area->isVisibleTo(&view) && area->widget() != nullptr
            && !port->rect().contains(area->widget()->geometry())) {
            parts += QRect(port->mapTo(&view, QPoint()), port->size());
        }
    }
    return parts;
}

/// Qt escapes markup, but passes on the characters that XML has no way to hold.
QByteArray asValidXml(const QByteArray& xml)
{
    static const QRegularExpression forbidden(QStringLiteral(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"));
    return QString::fromUtf8(xml).replace(forbidden, QString(QChar(QChar::ReplacementCharacter))).toUtf8();
}

} // namespace

QImage imageOf(QWidget& view, const QColor& background, qreal ratio)
{
    QImage image(view.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(background);
    view.render(&image, {}, {}, QWidget::DrawChildren);
    return image;
}

// By way of memory, since libpng prints a complaint of its own when a write fails.
bool writePng(const QImage& image, QIODevice& out)
{
    QBuffer encoded;
    return image.save(&encoded, "PNG") && out.write(encoded.data()) >= 0;
}

bool writeSvg(QWidget& view, const QColor& background, QIODevice& out)
{
    QBuffer drawing;
    QSvgGenerator generator;
    generator.setOutputDevice(&drawing);
    generator.setSize(view.size());
    generator.setViewBox(view.rect());
    generator.setResolution(view.logicalDpiX());
    generator.setTitle(QStringLiteral("Offset Lab"));
    QPainter painter(&generator);
    painter.fillRect(view.rect(), background);
    // Qt's SVG has no clipping, so what scrolls would spill over its neighbours. It goes in as pixels.
    const QRegion scrolling = scrollingParts(view);
    const QRegion still = QRegion(view.rect()) - scrolling;
    view.render(&painter, still.boundingRect().topLeft(), still, QWidget::DrawChildren);
    constexpr int ratio = 2;
    const QImage pixels = scrolling.isEmpty() ? QImage() : imageOf(view, background, ratio);
    for (const QRect& part : scrolling) {
        painter.drawImage(part, pixels.copy({part.topLeft() * ratio, part.size() * ratio}));
    }
    return painter.end() && out.write(asValidXml(drawing.data())) >= 0;
}

} // namespace offsetlab
