#include "ui/export/view_image.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSvgGenerator>
#include <QThreadPool>

#include <future>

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

/// `encode` owns all that it uses, since the task may be dropped while it runs. It returns nothing if it fails.
Task<bool> writeEncoded(std::function<QByteArray()> encode, QIODevice& out)
{
    const auto encoding = std::make_shared<std::packaged_task<QByteArray()>>(std::move(encode));
    std::future<QByteArray> result = encoding->get_future();
    QThreadPool::globalInstance()->start([encoding] { (*encoding)(); });
    while (result.wait_for(std::chrono::milliseconds{5}) != std::future_status::ready) {
        co_yield Progress{.work = 10'000, .done = 0.5};
    }
    const QByteArray bytes = result.get();
    co_return !bytes.isEmpty() && out.write(bytes) >= 0;
}

struct SvgDrawing {
    QBuffer text;
    QSvgGenerator generator;
    QPainter painter;
};

} // namespace

QImage imageOf(QWidget& view, const QColor& background, qreal ratio)
{
    QImage image(view.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(background);
    view.render(&image, {}, {}, QWidget::DrawChildren);
    return image;
}

Task<bool> writePng(QImage image, QIODevice& out)
{
    return writeEncoded(
        [pixels = std::move(image)] {
            QBuffer encoded;
            return pixels.save(&encoded, "PNG") ? encoded.data() : QByteArray();
        },
        out);
}

Task<bool> writeSvg(QWidget& view, QColor background, QIODevice& out)
{
    const auto drawing = std::make_shared<SvgDrawing>();
    QSvgGenerator& generator = drawing->generator;
    generator.setOutputDevice(&drawing->text);
    generator.setSize(view.size());
    generator.setViewBox(view.rect());
    generator.setResolution(view.logicalDpiX());
    generator.setTitle(QStringLiteral("Offset Lab"));
    drawing->painter.begin(&generator);
    drawing->painter.fillRect(view.rect(), background);
    // Qt's SVG has no clipping, so what scrolls would spill over its neighbours. It goes in as pixels.
    const QRegion scrolling = scrollingParts(view);
    const QRegion still = QRegion(view.rect()) - scrolling;
    view.render(&drawing->painter, still.boundingRect().topLeft(), still, QWidget::DrawChildren);
    constexpr int ratio = 2;
    const QImage pixels = scrolling.isEmpty() ? QImage() : imageOf(view, background, ratio);
    return writeEncoded(
        [drawing, scrolling, pixels] {
            for (const QRect& part : scrolling) {
                drawing->painter.drawImage(part, pixels.copy({part.topLeft() * ratio, part.size() * ratio}));
            }
            return drawing->painter.end() ? asValidXml(drawing->text.data()) : QByteArray();
        },
        out);
}

} // namespace offsetlab
