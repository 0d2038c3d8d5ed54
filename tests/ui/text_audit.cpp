#include "tests/ui/text_audit.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QPaintEngine>
#include <QRegularExpression>
#include <QScrollBar>

namespace offsetlab {
namespace {

class TextRecorder : public QPaintEngine {
public:
    TextRecorder()
        : QPaintEngine(AllFeatures)
    {
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override { }
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override { }
    void drawPath(const QPainterPath& /*path*/) override { }
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override { }
    void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override { }

    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        if (item.text().trimmed().isEmpty()) {
            return;
        }
        QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text());
        ink.setRight(std::min(ink.right(), item.width()));
        const QTransform toDevice = painter()->deviceTransform();
        QRect clip = systemClip().boundingRect();
        if (painter()->hasClipping()) {
            clip &= toDevice.mapRect(painter()->clipBoundingRect()).toAlignedRect();
        }
        texts.push_back({item.text(), toDevice.mapRect(ink.translated(at)), clip, item.font().pixelSize()});
    }

    std::vector<PaintedText> texts;
};

class RecordingDevice : public QPaintDevice {
public:
    explicit RecordingDevice(const QWidget& like)
        : m_like(like)
    {
    }

    QPaintEngine* paintEngine() const override { return &recorder; }

    mutable TextRecorder recorder;

protected:
    int metric(PaintDeviceMetric which) const override
    {
        const std::map<PaintDeviceMetric, int> metrics{{PdmWidth, m_like.width()},
                                                       {PdmHeight, m_like.height()},
                                                       {PdmDepth, 32},
                                                       {PdmDevicePixelRatio, 1},
                                                       {PdmDevicePixelRatioScaled, qRound(devicePixelRatioFScale())}};
        return metrics.contains(which) ? metrics.at(which) : m_like.logicalDpiY();
    }

private:
    const QWidget& m_like;
};

QList<QRect> scrollingParts(const QWidget& widget)
{
    QList<QRect> parts;
    for (const QAbstractScrollArea* area : widget.findChildren<QAbstractScrollArea*>()) {
        if (area->isVisible() && area->verticalScrollBar()->maximum() > 0) {
            parts << QRect(area->viewport()->mapTo(&widget, QPoint()), area->viewport()->size());
        }
    }
    return parts;
}

/// A button that opens a dialog has its dots by right.
bool isCutShort(const QWidget& widget, const PaintedText& painted)
{
    const auto isItsLabel = [&](const QAbstractButton* each) {
        return each->text().remove(u'&').endsWith(painted.text);
    };
    // A large offset is meant to show only its last digits.
    static const QRegularExpression lastDigits(R"(^(bookmark )?…\d{3}$)");
    return painted.text.contains(u'…') && !lastDigits.match(painted.text).hasMatch()
           && std::ranges::none_of(widget.findChildren<QAbstractButton*>(), isItsLabel);
}

} // namespace

std::vector<PaintedText> paintedTexts(QWidget& widget)
{
    RecordingDevice device(widget);
    widget.render(&device);
    return device.recorder.texts;
}

QStringList textFaults(QWidget& widget)
{
    const QList<QRect> scrolling = scrollingParts(widget);
    std::vector<PaintedText> texts = paintedTexts(widget);
    QStringList faults;
    for (PaintedText& each : texts) {
        const QRectF core = each.ink.adjusted(1, 1, -1, -1).normalized();
        const bool scrolls = std::ranges::any_of(scrolling, [&](const QRect& part) {
            return part.contains(each.clip) && (core.top() < part.top() || core.bottom() > part.bottom());
        });
        const QString where = QString(" at %1,%2").arg(qRound(core.left())).arg(qRound(core.top()));
        if (isCutShort(widget, each)) {
            faults << "cut short: " + each.text + where;
        } else if (!QRectF(each.clip).contains(core.topLeft()) || !QRectF(each.clip).contains(core.bottomRight())) {
            faults << (scrolls ? QStringList() : QStringList{"cut off: " + each.text + where});
        }
        each.ink = core & QRectF(each.clip);
    }
    for (auto one = texts.begin(); one != texts.end(); ++one) {
        for (auto other = std::next(one); other != texts.end(); ++other) {
            if (one->ink.intersects(other->ink)) {
                faults << QString("overprinted: %1 and %2 at %3,%4")
                              .arg(one->text, other->text)
                              .arg(qRound(one->ink.left()))
                              .arg(qRound(one->ink.top()));
            }
        }
    }
    return faults;
}

QString wordsOn(QWidget& widget)
{
    QStringList words;
    for (const PaintedText& each : paintedTexts(widget)) {
        words << each.text.simplified();
    }
    return u'|' + words.join(u'|') + u'|';
}

} // namespace offsetlab
