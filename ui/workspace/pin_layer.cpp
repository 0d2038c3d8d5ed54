#include "ui/workspace/pin_layer.h"

#include "core/views/directory.h"
#include "ui/stage/lane_strip.h"

#include <QMouseEvent>
#include <QPainter>

namespace offsetlab {

namespace {

std::optional<Offset> offsetIn(const std::optional<Reply>& reply)
{
    const auto* whole = reply ? std::get_if<std::int64_t>(&*reply) : nullptr;
    return whole != nullptr ? std::optional(Offset{*whole}) : std::nullopt;
}

RangeSet recordsIn(const std::optional<Reply>& reply)
{
    const auto* records = reply ? std::get_if<RangeSet>(&*reply) : nullptr;
    return records != nullptr ? *records : RangeSet();
}

} // namespace

PinLayer::PinLayer(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void PinLayer::mark(const std::optional<StageAnswer>& answer)
{
    m_answer = answer;
    for (const QPointer<QWidget>& widget : std::exchange(m_watched, {})) {
        if (widget) {
            widget->removeEventFilter(this);
            widget->unsetCursor();
            widget->disconnect(this);
        }
    }
    m_log.clear();
    const std::optional<TopicId> topic = answer ? findTopic(m_context.world(), answer->topic) : std::nullopt;
    for (LogView* log : topic ? parentWidget()->findChildren<LogView*>() : QList<LogView*>()) {
        if (log->stage().topic() == topic && std::ranges::count(log->stage().lanes(), answer->partition) > 0) {
            m_log = log;
        }
    }
    if (m_log) {
        // In the close-up, a record's copy and its receipt stand for it too.
        for (LaneStrip* strip : parentWidget()->findChildren<LaneStrip*>()) {
            m_watched << strip;
        }
        for (const QPointer<QWidget>& widget : m_watched << m_log.data()) {
            widget->installEventFilter(this);
            widget->setMouseTracking(true);
        }
        connect(m_log, &LogView::laidOut, this, qOverload<>(&QWidget::update));
    }
    update();
}

bool PinLayer::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave && std::exchange(m_hovered, std::nullopt)) {
        update();
    }
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    // The type comes first, since the log also gets events while it is being destroyed.
    if ((!isPress && type != QEvent::MouseMove) || !m_log || !m_answer->isOpen) {
        return false;
    }
    auto* widget = static_cast<QWidget*>(watched);
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const std::optional<Offset> offset = offsetAt(*widget, mouse->position());
    widget->setCursor(offset ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(m_hovered, offset) != offset) {
        update();
    }
    if (isPress && offset && mouse->button() == Qt::LeftButton) {
        take(*offset);
    }
    return true;
}

LaneLayout PinLayer::lane() const
{
    return m_log->stage().lane(m_answer->partition);
}

std::optional<Offset> PinLayer::offsetAt(const QWidget& widget, QPointF point) const
{
    const LaneLayout layout = lane();
    if ((&widget == m_log && m_log->stage().laneAt(point.y()) != m_answer->partition) || point.x() < layout.axis.left) {
        return std::nullopt;
    }
    // A flag stands before its record, so a click on the line between two cells means the second.
    const double lean = m_answer->asking == Asking::Pin && !m_answer->isOnRecord ? layout.axis.pitch / 5 : 0;
    const Offset offset = layout.axis.cellAt(point.x() + lean);
    const Offset end = offsetsOf(m_context.world(), layout.partition).end;
    if (m_answer->asking == Asking::Pin) {
        return std::clamp(offset, Offset{0}, end);
    }
    return offset >= Offset{0} && offset < end ? std::optional(offset) : std::nullopt;
}

void PinLayer::take(Offset offset)
{
    if (m_answer->asking == Asking::Pin) {
        emit replied(number(offset));
        return;
    }
    RangeSet picked = recordsIn(m_answer->given);
    picked.contains(offset) ? picked.remove(offset) : picked.add(offset);
    emit replied(picked);
}

void PinLayer::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_log || !m_log->isVisible()
        || !exists(m_context.world(), TopicPartition{m_log->stage().topic(), m_answer->partition})) {
        return;
    }
    const LaneLayout layout = lane();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(m_log->mapTo(parentWidget(), QPoint()));
    // A label may stand above the log, but not outlast its lane when that is scrolled away.
    if (m_log->visibleRegion().intersects(layout.cells.toRect())) {
        m_answer->asking == Asking::Pin ? paintPins(painter, layout) : paintPicks(painter, layout);
    }
}

void PinLayer::paintPins(QPainter& painter, const LaneLayout& lane) const
{
    const Colours& colours = m_context.theme.colours;
    const std::optional<Offset> given = offsetIn(m_answer->given);
    const std::optional<Offset> outcome = offsetIn(m_answer->outcome);
    if (m_answer->isOpen && m_hovered && m_hovered != given) {
        paintPin(painter, lane, {*m_hovered, asText(*m_hovered), colours.faded, m_hovered < given ? -1 : 1});
    }
    if (outcome && given && outcome != given) {
        const double y = lane.cells.top() - m_context.theme.px(5);
        painter.setPen(QPen(colours.harm, m_context.theme.px(4), Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(QLineF(xOf(lane, *given), y, xOf(lane, *outcome), y));
    }
    std::vector<Pin> pins;
    if (outcome && outcome != given) {
        pins.push_back({*outcome, phrase(tr("it was %1"), *outcome), colours.good, outcome < given ? -1 : 1});
    }
    if (given) {
        const QColor judged = outcome == given ? colours.good : colours.harm;
        pins.push_back({*given, phrase(outcome == given ? tr("✓ your pin: %1") : tr("your pin: %1"), *given),
                        m_answer->outcome ? judged : colours.ink, given < outcome ? -1 : 1});
    }
    // At the log's start there is no room to the left, so the other label gives way.
    std::ranges::sort(pins, {}, &Pin::offset);
    double taken = 0;
    for (const Pin& pin : pins) {
        taken = paintPin(painter, lane, pin, taken);
    }
}

double PinLayer::paintPin(QPainter& painter, const LaneLayout& lane, const Pin& pin, double notBefore) const
{
    const Theme& theme = m_context.theme;
    const QFont font = theme.font(15, QFont::Bold);
    const QFontMetricsF measure(font);
    const double x = xOf(lane, pin.offset);
    const double radius = theme.px(6);
    const double foot = m_answer->isOnRecord ? lane.cells.top() + radius / 2 : lane.cells.bottom();
    QRectF label(0, 0, measure.horizontalAdvance(pin.words) + 2 * radius, measure.height() + radius / 2);
    label.moveBottom(lane.cells.top() - std::max<double>(2 * radius, m_log->stage().metrics().bracketHeight));
    label.moveLeft(pin.side > 0 ? x - radius : x + radius - label.width());
    label.moveLeft(std::max(notBefore, std::min(label.left(), m_log->width() - label.width())));

    for (const auto& [colour, width] : {std::pair(theme.colours.card, 7), std::pair(pin.colour, 3)}) {
        painter.setPen(QPen(colour, theme.px(width), Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(x, label.bottom(), x, foot));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(pin.colour);
    painter.drawEllipse(QPointF(x, foot), radius, radius);
    painter.drawRoundedRect(label, radius, radius);
    painter.setFont(font);
    painter.setPen(theme.colours.card);
    painter.drawText(label, Qt::AlignCenter, pin.words);
    return label.right() + 2;
}

void PinLayer::paintPicks(QPainter& painter, const LaneLayout& lane) const
{
    const Theme& theme = m_context.theme;
    const RangeSet given = recordsIn(m_answer->given);
    const RangeSet outcome = recordsIn(m_answer->outcome);
    const double radius = theme.px(10);
    painter.setFont(theme.font(14, QFont::Bold));
    const auto ring = [&](Offset offset, const QColor& colour, Qt::PenStyle style, const QString& sign) {
        const QRectF box = lane.cell(offset).adjusted(2, -1, -2, 1);
        painter.setPen(QPen(colour, theme.px(3), style));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(box, theme.px(8), theme.px(8));
        if (!sign.isEmpty()) {
            const QRectF badge(box.right() - 1.3 * radius, box.top() - 0.6 * radius, 2 * radius, 2 * radius);
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawEllipse(badge);
            painter.setPen(theme.colours.card);
            painter.drawText(badge, Qt::AlignCenter, sign);
        }
    };
    const RangeSet cells = lane.axis.cells();
    for (const OffsetRange range : cells.ranges()) {
        for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
            if (given.contains(offset) && !m_answer->outcome) {
                ring(offset, theme.colours.ink, Qt::SolidLine, QStringLiteral("●"));
            } else if (given.contains(offset)) {
                const bool isRight = outcome.contains(offset);
                ring(offset, isRight ? theme.colours.good : theme.colours.harm, Qt::SolidLine,
                     isRight ? QStringLiteral("✓") : QStringLiteral("✗"));
            } else if (outcome.contains(offset)) {
                ring(offset, theme.colours.good, Qt::DashLine, QStringLiteral("!"));
            } else if (m_answer->isOpen && offset == m_hovered) {
                ring(offset, theme.colours.faded, Qt::DotLine, {});
            }
        }
    }
}

double PinLayer::xOf(const LaneLayout& lane, Offset offset) const
{
    const double left = lane.axis.pinnedX(offset);
    return m_answer->isOnRecord ? (left + lane.axis.pinnedX(offset + 1)) / 2 : left;
}

} // namespace offsetlab
