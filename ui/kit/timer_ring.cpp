#include "ui/kit/timer_ring.h"

#include <QPainter>

namespace offsetlab {

TimerRing::TimerRing(const Theme& theme, QWidget* parent)
    : QWidget(parent)
    , m_trackColour(theme.colours.border)
{
    setAccessibleName(tr("Timer"));
    setFixedSize(theme.textPx(13), theme.textPx(13));
}

void TimerRing::setTimer(const std::optional<ConsumerTimer>& timer, const QColor& colour)
{
    const int degrees =
        timer && timer->period > Millis{0} ? static_cast<int>(360 * timer->remaining / timer->period) : 0;
    if (degrees != m_degrees || colour != m_colour) {
        m_degrees = degrees;
        m_colour = colour;
        update();
    }
}

void TimerRing::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int sixteenths = 16;
    const double thickness = width() / 4.5;
    const double inset = thickness / 2 + 0.5;
    const QRectF circle = QRectF(rect()).adjusted(inset, inset, -inset, -inset);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_trackColour, thickness));
    painter.drawEllipse(circle);
    painter.setPen(QPen(m_colour, thickness, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(circle, 90 * sixteenths, m_degrees * sixteenths);
}

} // namespace offsetlab
