#include "ui/export/view_image.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QWidget>

namespace offsetlab {

QImage imageOf(QWidget& view, const QColor& background, qreal ratio)
{
    QImage image(view.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(background);
    view.render(&image, {}, {}, QWidget::DrawChildren);
    return image;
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
    view.render(&painter, {}, {}, QWidget::DrawChildren);
    return painter.end() && out.write(drawing.data()) == drawing.size();
}

} // namespace offsetlab
