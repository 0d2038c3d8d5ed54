#include "core/views/directory.h"
#include "core/views/lag_series.h"
#include "ui/charts/lag_chart.h"

// What the chart writes over its lines.

namespace offsetlab {
namespace {

void write(QPainter& painter, QPointF at, Qt::Alignment alignment, const QString& text)
{
    painter.drawText(QRectF(at, QSizeF()), static_cast<int>(alignment) | Qt::TextDontClip | Qt::TextSingleLine, text);
}

} // namespace

void LagChart::drawAxisLabels(QPainter& painter) const
{
    const Theme& theme = m_context.theme;
    const QRectF plot = chart()->plotArea();
    painter.setFont(theme.font(12));
    painter.setPen(theme.colours.muted);
    const QFontMetrics metrics = painter.fontMetrics();

    const bool crowded = yOf(0) - yOf(m_lag.step) < metrics.ascent();
    for (std::int64_t lag = m_lag.from; lag <= m_lag.to; lag += crowded ? m_lag.to - m_lag.from : m_lag.step) {
        write(painter, {plot.left() - theme.px(7), yOf(lag)}, Qt::AlignRight | Qt::AlignVCenter, asText(lag));
    }
    double free = 0;
    for (Millis time = m_time.from; time <= m_time.to; time += m_time.step) {
        const QString label =
            m_time.step < std::chrono::hours{1} ? Words::clockToTheSecond(time) : Words::duration(time);
        const double width = metrics.horizontalAdvance(label);
        const double left = std::max(xOf(time) - width / 2, plot.left() - theme.px(4));
        if (left >= free) {
            write(painter, {left, plot.bottom() + theme.px(3)}, Qt::AlignLeft | Qt::AlignTop, label);
            free = left + width + theme.px(8);
        }
    }
}

void LagChart::drawMarkers(QPainter& painter) const
{
    const QRectF plot = chart()->plotArea();
    painter.setFont(m_context.theme.font(12));
    std::vector<Marker> all = markers();
    // Where labels collide, a crash wins, and then what a person did over the rebalance that it caused.
    std::ranges::stable_sort(all, std::greater{}, [this](const Marker& marker) {
        return std::pair(marker.colour == m_context.theme.colours.harm, marker.labelBefore);
    });
    for (const Marker& marker : all) {
        const double x = std::round(xOf(marker.at)) + 0.5;
        painter.setPen(QPen(marker.colour, 1, marker.labelBefore ? Qt::DashLine : Qt::DotLine));
        painter.drawLine(QLineF(x, plot.top() / 3, x, plot.bottom()));
    }
    std::vector<QRectF> taken;
    for (const Marker& marker : all) {
        const double x = xOf(marker.at);
        painter.setPen(marker.colour);

        QRectF box(x + 3, 0, painter.fontMetrics().horizontalAdvance(marker.label) + 1, plot.top());
        if (marker.labelBefore && x - 3 - box.width() > plot.left()) {
            box.moveRight(x - 3);
        }
        if (std::ranges::none_of(taken, [&box](const QRectF& other) { return other.intersects(box); })) {
            painter.fillRect(box, m_context.theme.colours.card);
            painter.drawText(box, Qt::AlignVCenter, marker.label);
            taken.push_back(box.adjusted(-3, 0, 3, 0));
        }
    }
}

void LagChart::drawLineLabels(QPainter& painter) const
{
    const Millis now = timeOf(m_context.world());
    const auto lagNow = [&](const Line& line) { return history(line).at(now); };
    painter.setFont(m_context.theme.font(13, QFont::DemiBold));
    const QFontMetrics metrics = painter.fontMetrics();
    const double rowHeight = metrics.ascent() + 1;
    const double bottom = yOf(m_lag.from) - rowHeight / 3;

    // Highest first, each pushed clear of the one above. The lowest go unlabelled if there are too many.
    std::vector<Line> lines = m_lines;
    std::ranges::stable_sort(lines, std::greater{}, lagNow);
    lines.resize(
        std::min(lines.size(), static_cast<std::size_t>(std::max((bottom - yOf(m_lag.to)) / rowHeight + 0.5, 1.0))));
    const double x = xOf(now) + m_context.theme.px(7);
    double free = yOf(m_lag.to) + rowHeight / 2;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::optional<std::int64_t> lag = lagNow(lines[i]);
        const double lowest = bottom - rowHeight * static_cast<double>(lines.size() - 1 - i);
        const double y = std::min(std::max(yOf(lag.value_or(m_lag.from)), free), lowest);
        const bool inSeconds = lag && m_context.view->options().chartMeasure == LagMeasure::Seconds;
        const QString pattern = inSeconds ? tr("%1: %2 s") : tr("%1: %2");
        const int room = qRound(width() - x) - metrics.horizontalAdvance(phrase(pattern, QString(), lag));
        painter.setPen(lines[i].series->color());
        write(painter, {x, y}, Qt::AlignLeft | Qt::AlignVCenter,
              phrase(pattern, metrics.elidedText(lines[i].series->name(), Qt::ElideMiddle, room), lag));
        free = y + rowHeight;
    }
}

} // namespace offsetlab
