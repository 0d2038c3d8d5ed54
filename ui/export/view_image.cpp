#include "ui/export/view_image.h"

#include "ui/session/job.h"

#include <QAbstractScrollArea>
#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSvgGenerator>

#if QT_CONFIG(thread)
#include <QThreadPool>
#endif

#include <future>

namespace offsetlab {
namespace {

constexpr int exportRatio = 2;

QRegion scrollingParts(const QWidget& view)
{
    QRegion parts;
    for (const QAbstractScrollArea* area : view.findChildren<QAbstractScrollArea*>()) {
        const QWidget* port = area->viewport();
        if (area->isVisibleTo(&view)
            && (area->verticalScrollBar()->maximum() > 0 || area->horizontalScrollBar()->maximum() > 0)) {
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
#if QT_CONFIG(thread)
    QThreadPool::globalInstance()->start([encoding] { (*encoding)(); });
#else
    (*encoding)();
#endif
    while (result.wait_for(std::chrono::milliseconds{5}) != std::future_status::ready) {
        co_yield Progress{.work = 10'000, .done = 0.5};
    }
    const QByteArray bytes = result.get();
    co_return !bytes.isEmpty() && out.write(bytes) >= 0;
}

/// A strip at a time, since a whole screen takes longer than a gesture may. Null if the view goes meanwhile.
Task<QImage> pixelsOf(QPointer<QWidget> view, QColor background)
{
    constexpr int stripHeight = 200;
    const QSize size = view ? view->size() : QSize();
    QImage image(size * exportRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(exportRatio);
    for (int top = 0; top < size.height() && view; top += stripHeight) {
        const QRect strip(0, top, size.width(), stripHeight);
        QPainter(&image).fillRect(strip, background);
        view->render(&image, strip.topLeft(), strip, QWidget::DrawChildren);
        co_yield Progress{.work = workInSlice, .done = 0.5 * top / size.height()};
    }
    co_return view ? image : QImage();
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

Task<bool> writePng(QPointer<QWidget> view, QColor background, QIODevice& out)
{
    Task<QImage> drawing = pixelsOf(view, background);
    while (drawing.advance()) {
        co_yield drawing.progress();
    }
    Task<bool> writing = writePng(drawing.finish(), out);
    while (writing.advance()) {
        co_yield writing.progress();
    }
    co_return writing.finish();
}

Task<bool> writeSvg(QPointer<QWidget> view, QColor background, QIODevice& out)
{
    const auto drawing = std::make_shared<SvgDrawing>();
    QSvgGenerator& generator = drawing->generator;
    generator.setOutputDevice(&drawing->text);
    generator.setSize(view->size());
    generator.setViewBox(view->rect());
    generator.setResolution(view->logicalDpiX());
    generator.setTitle(QStringLiteral("Offset Lab"));
    drawing->painter.begin(&generator);
    drawing->painter.fillRect(view->rect(), background);
    // Qt's SVG has no clipping, so what scrolls would spill over its neighbours. It goes in as pixels.
    const QRegion scrolling = scrollingParts(*view);
    const QRegion still = QRegion(view->rect()) - scrolling;
    view->render(&drawing->painter, still.boundingRect().topLeft(), still, QWidget::DrawChildren);
    co_yield Progress{.work = workInSlice};

    QImage pixels;
    if (!scrolling.isEmpty()) {
        Task<QImage> drawingPixels = pixelsOf(view, background);
        while (drawingPixels.advance()) {
            co_yield drawingPixels.progress();
        }
        pixels = drawingPixels.finish();
    }
    const auto encode = [drawing, scrolling, pixels] {
        for (const QRect& part : scrolling) {
            drawing->painter.drawImage(part, pixels.copy({part.topLeft() * exportRatio, part.size() * exportRatio}));
        }
        return drawing->painter.end() ? asValidXml(drawing->text.data()) : QByteArray();
    };
    Task<bool> writing = writeEncoded(encode, out);
    while (view && writing.advance()) {
        co_yield writing.progress();
    }
    co_return !view.isNull() && writing.finish();
}

} // namespace offsetlab
