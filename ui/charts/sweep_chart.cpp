#include "ui/charts/sweep_chart.h"

#include "ui/kit/chart_scale.h"
#include "ui/kit/round_step.h"
#include "ui/text/words.h"

#include <QAreaSeries>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QValueAxis>

namespace offsetlab {
namespace {

QValueAxis* makeAxis(const Theme& theme, double from, double to, double step, const QString& format)
{
    auto* axis = new QValueAxis;
    axis->setRange(from, to);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickAnchor(0);
    axis->setTickInterval(step);
    axis->setLabelFormat(format);
    axis->setLabelsFont(theme.font(12));
    axis->setLabelsColor(theme.colours.muted);
    axis->setTruncateLabels(false);
    axis->setGridLineColor(theme.colours.grid);
    axis->setLinePenColor(theme.colours.border);
    return axis;
}

} // namespace

SweepChart::SweepChart(std::vector<Sweep::Trial> trials, std::int64_t highest, const Theme& theme, QWidget* parent)
    : QChartView(parent)
    , m_trials(std::move(trials))
    , m_theme(theme)
    , m_barWidth(m_trials.size() > 1 ? seconds(m_trials[1].crashAt - m_trials[0].crashAt) : 0.1)
    , m_readOut(new Bubble(theme, this))
{
    setFrameShape(QFrame::NoFrame);
    setBackgroundBrush(theme.colours.card);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(theme.px(130));
    setFocusPolicy(Qt::TabFocus);
    viewport()->setMouseTracking(true);
    viewport()->setCursor(Qt::PointingHandCursor);
    m_readOut->hide();

    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({0, theme.px(4), theme.px(8), 0});
    const double from = seconds(m_trials.front().crashAt) - m_barWidth / 2;
    const double to = seconds(m_trials.back().crashAt) + m_barWidth / 2;
    const std::int64_t step = roundStep(static_cast<double>(highest) / 3);
    chart()->addAxis(makeAxis(theme, from, to, static_cast<double>(roundStep((to - from) * 10 / 7)) / 10, tr("%g s")),
                     Qt::AlignBottom);
    chart()->addAxis(makeAxis(theme, 0, static_cast<double>(highest - highest % step + step), static_cast<double>(step),
                              QStringLiteral("%d")),
                     Qt::AlignLeft);
    addSeries(&Sweep::Trial::addedDuplicates, QPen(theme.colours.caution, 1), theme.colours.cautionMark);
    addSeries(&Sweep::Trial::addedLost, QPen(theme.colours.harm, 1), withAlpha(theme.colours.harm, 0.8));
}

double SweepChart::xOf(Millis time) const
{
    return chart()->mapToPosition({seconds(time), 0}).x();
}

void SweepChart::drawForeground(QPainter* painter, const QRectF& /*rect*/)
{
    if (m_pointedAt) {
        const double x = xOf(m_trials[*m_pointedAt].crashAt);
        painter->setPen(QPen(m_theme.colours.ink, 1));
        painter->drawLine(QLineF(x, chart()->plotArea().top(), x, chart()->plotArea().bottom()));
    }
}

void SweepChart::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) {
        emit chosen(m_trials[*m_pointedAt]);
    }
}

void SweepChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) { }

void SweepChart::mouseMoveEvent(QMouseEvent* event)
{
    const double time = chart()->mapToValue(event->position()).x();
    const auto nearest = std::ranges::min_element(
        m_trials, {}, [time](const Sweep::Trial& trial) { return std::abs(seconds(trial.crashAt) - time); });
    pointAt(static_cast<std::size_t>(nearest - m_trials.begin()));
}

void SweepChart::keyPressEvent(QKeyEvent* event)
{
    const std::size_t current = m_pointedAt.value_or(0);
    switch (event->key()) {
    case Qt::Key_Left: pointAt(std::max<std::size_t>(current, 1) - 1); break;
    case Qt::Key_Right: pointAt(std::min(current + 1, m_trials.size() - 1)); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: emit chosen(m_trials[current]); break;
    default: event->ignore();
    }
}

void SweepChart::leaveEvent(QEvent* /*event*/)
{
    pointAt(std::nullopt);
}

// Steps, with a point only where the figure changes. A mode that never has any draws nothing.
void SweepChart::addSeries(std::int64_t Sweep::Trial::* figure, const QPen& edge, const QBrush& fill)
{
    QList<QPointF> points;
    double level = 0;
    for (const Sweep::Trial& trial : m_trials) {
        if (const auto value = static_cast<double>(trial.*figure); value != level) {
            const double x = seconds(trial.crashAt) - m_barWidth / 2;
            points << QPointF(x, std::exchange(level, value)) << QPointF(x, value);
        }
    }
    points << QPointF(seconds(m_trials.back().crashAt) + m_barWidth / 2, level);
    auto* area = new QAreaSeries;
    auto* top = new QLineSeries(area);
    top->replace(points);
    area->setUpperSeries(top);
    chart()->addSeries(area);
    area->setPen(edge);
    area->setBrush(fill);
    for (QAbstractAxis* axis : chart()->axes()) {
        area->attachAxis(axis);
    }
}

void SweepChart::pointAt(std::optional<std::size_t> trial)
{
    m_pointedAt = trial;
    viewport()->update();
    if (!trial) {
        m_readOut->hide();
        return;
    }
    const Sweep::Trial& shown = m_trials[*trial];
    m_readOut->showBeside(xOf(shown.crashAt),
                          {phrase(tr("Crash at %1"), Words::clock(shown.crashAt)),
                           phrase(tr("added duplicates: %1   added losses: %2\nClick to open this run"),
                                  shown.addedDuplicates, shown.addedLost)});
}

} // namespace offsetlab
