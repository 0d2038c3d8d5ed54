#include "ui/charts/lag_chart.h"

#include "core/base/overloaded.h"
#include "core/events/event.h"
#include "core/views/directory.h"
#include "core/views/health.h"
#include "core/views/history.h"
#include "ui/text/narrator.h"

#include <QGraphicsLayout>
#include <QMouseEvent>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

// Qt Charts draws in software, so it gets few points, and a frame of its own between two ticks.
constexpr std::size_t mostPointsInLine = 300;
constexpr Millis refreshDelay = 50ms;

} // namespace

LagChart::LagChart(const UiContext& context, std::optional<Comparison> comparison, QWidget* parent)
    : QChartView(parent)
    , m_context(context)
    , m_comparison(comparison)
    , m_timeAxis(new QValueAxis)
    , m_lagAxis(new QValueAxis)

{
    setAccessibleName(tr("Lag over time"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);

    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setCursor(Qt::PointingHandCursor);

    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);

    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    // The axes are drawn here instead, since Qt Charts turns its own labels into "..." in a low chart.
    m_timeAxis->hide();
    m_lagAxis->hide();
    chart()->addAxis(m_timeAxis, Qt::AlignBottom);
    chart()->addAxis(m_lagAxis, Qt::AlignLeft);

    m_delay.setSingleShot(true);
    m_delay.setInterval(refreshDelay);
    connect(&m_delay, &QTimer::timeout, this, &LagChart::refresh);
    connect(context.session, &Session::changed, this, &LagChart::refreshSoon);
    connect(context.session, &Session::jumped, this, &LagChart::refresh);
    connect(&context.session->player(), &Player::playbackChanged, this, &LagChart::refreshSoon);
    connect(context.view, &ViewState::optionsChanged, this, &LagChart::rebuild);
    connect(context.session, &Session::structureChanged, this, &LagChart::rebuild);
    connect(context.view, &ViewState::selectionChanged, this, &LagChart::refreshSoon);
    connect(context.session, &Session::outlookChanged, viewport(), qOverload<>(&QWidget::update));
    connect(context.session, &Session::opened, this, &LagChart::rebuild);
    setTheme(context.theme);
}

void LagChart::setTheme(const Theme& theme)
{
    m_context.theme = theme;
    setMinimumSize(theme.px(220), theme.isPresenting() ? std::max(150, theme.px(110)) : theme.px(80));
    delete m_readOut;
    m_readOut = new Bubble(theme, this);
    rebuild();
}

std::vector<LagChart::Marker> LagChart::markers() const
{
    const Colours& colours = m_context.theme.colours;
    const std::optional<GroupId> only = m_comparison ? m_comparison->group : chosenGroup();
    std::vector<Marker> found;
    for (const Event& each : m_context.session->timeline().history().events(Importance::Milestone).events()) {
        const std::optional<GroupId> group = Narrator(m_context.world()).groupOf(each);
        const bool isInConsumer =
            std::holds_alternative<event::Crashed>(each.body) || std::holds_alternative<event::Sought>(each.body);
        if (each.at <= m_time.from || (only && group && only != group)
            || (isInConsumer && m_context.showsOnlyWhatKafkaKnows())) {
            continue;
        }
        const auto mark = [&](const QString& label, const QColor& colour) {
            found.push_back({each.at, label, colour, true});
        };
        std::visit(Overloaded{
                       [&](const event::Crashed&) { mark(tr("crash"), colours.harm); },
                       [&](const event::RealHungUp&) { mark(tr("connection closed"), colours.harm); },
                       [&](const event::BrokerChanged&) { mark(tr("broker down"), colours.harm); },
                       [&](const event::LeaderChanged&) { mark(tr("log cut"), colours.harm); },
                       [&](const event::TopicDeleted&) { mark(tr("topic deleted"), colours.harm); },
                       [&](const event::Sought&) { mark(tr("seek"), m_context.colourOf(group.value())); },
                       [&](const event::BookmarkMoved& moved) {
                           const MoveCost cost = moved.cost();
                           const QString unlessSkip =
                               cost.replayed + cost.recovered > 0 ? tr("bookmark back") : tr("move");
                           mark(cost.skipped > 0 ? tr("skip") : unlessSkip, m_context.colourOf(moved.group));
                       },
                       [&](const event::RebalanceFinished&) {
                           found.push_back({each.at, tr("rebalance"), colours.muted, false});
                       },
                       [](const auto&) { },
                   },
                   each.body);
    }
    return found;
}

void LagChart::drawBackground(QPainter* painter, const QRectF& rect)
{
    painter->fillRect(rect, m_context.theme.colours.card);
    const QRectF plot = chart()->plotArea();
    for (std::int64_t lag = m_lag.from; lag <= m_lag.to; lag += m_lag.step) {
        painter->fillRect(QRectF(plot.left(), std::round(yOf(lag)), plot.width(), 1), m_context.theme.colours.grid);
    }
    QPolygonF upper;
    QPolygonF lower;
    for (const auto& [at, least, most] : m_band) {
        const double x = std::max(xOf(at), plot.left());
        upper << QPointF(x, yOf(most) - 1.5);
        lower.prepend(QPointF(x, yOf(least) + 1.5));
    }
    painter->setPen(Qt::NoPen);
    painter->setBrush(withAlpha(m_context.theme.colours.faint, 0.6));
    painter->drawPolygon(upper + lower);
}

void LagChart::drawForeground(QPainter* painter, const QRectF& /*rect*/)
{
    drawAxisLabels(*painter);
    drawMarkers(*painter);
    drawLineLabels(*painter);
    if (const std::optional<Millis> time = timeUnderPointer()) {
        painter->setPen(QPen(m_context.theme.colours.ink, 1));
        painter->drawLine(QLineF(xOf(*time), yOf(m_lag.to), xOf(*time), yOf(m_lag.from)));
    }
}

void LagChart::resizeEvent(QResizeEvent* event)
{
    QChartView::resizeEvent(event);
    placePlot();
}

void LagChart::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    if (const std::optional<Millis> time = timeUnderPointer(); time && event->button() == Qt::LeftButton) {
        m_context.session->goTo(*time);
    }
}

// The first click may have moved the axis, so a second would go somewhere else.
void LagChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) { }

void LagChart::mouseMoveEvent(QMouseEvent* event)
{
    m_pointerX = event->position().toPoint().x();
    showReadOut();
}

void LagChart::leaveEvent(QEvent* /*event*/)
{
    m_pointerX.reset();
    showReadOut();
}

std::optional<GroupId> LagChart::chosenGroup() const
{
    const std::optional<GroupId> group = m_context.view->options().chartGroup;
    return group && exists(m_context.world(), *group) ? group : std::nullopt;
}

void LagChart::rebuild()
{
    chart()->removeAllSeries();
    m_lines.clear();
    const World& world = m_context.world();
    if (m_comparison) {
        addLine({m_context.session, m_comparison->group}, tr("A"), m_context.theme.colours.run(0));
        addLine({m_comparison->other, m_comparison->group}, tr("B"), m_context.theme.colours.run(1));
        // Wider, so that it shows on both sides of the other where the two agree.
        m_lines.front().series->setPen(
            QPen(m_context.theme.colours.run(0), m_context.theme.px(4), Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    } else if (const std::optional<GroupId> only = chosenGroup()) {
        // Past the groups' colours, so that no partition is taken for a group.
        const std::size_t firstColour = indexOf(groupIds(world).back()) + 1;
        for (const TopicPartition partition : partitionsOf(world, *only)) {
            addLine({m_context.session, *only, partition}, Words::partition(world, partition),
                    m_context.theme.colours.series(firstColour + m_lines.size()));
        }
    } else {
        for (const GroupId group : m_context.view->shownGroups(world)) {
            addLine({m_context.session, group}, asText(nameOf(world, group)), m_context.colourOf(group));
        }
    }
    refresh();
}

void LagChart::addLine(Line line, const QString& name, const QColor& colour)
{
    line.series = new QLineSeries;
    line.series->setName(name);
    chart()->addSeries(line.series);
    line.series->setPen(QPen(colour, m_context.theme.px(2), Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    line.series->attachAxis(m_timeAxis);
    line.series->attachAxis(m_lagAxis);
    m_lines.push_back(line);
}

void LagChart::refreshSoon()
{
    if (!m_context.session->player().isPlaying()) {
        refresh();
    } else if (!m_delay.isActive()) {
        m_delay.start();
    }
}

void LagChart::refresh()
{
    m_delay.stop();
    const Millis now = timeOf(m_context.world());
    // At speed, a minute would pass too quickly to be seen.
    const auto recent = std::chrono::duration_cast<Millis>(12s * m_context.session->player().speed());
    const Millis span = m_context.view->options().chartWholeRun ? now : std::min(now, recent);
    m_time = TimeScale::endingNear(now, std::max<Millis>(1min, span));

    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    std::vector<std::vector<LagPoint>> all;
    std::set<std::size_t> chosen;
    std::set<std::size_t> stalled;
    for (const Line& line : m_lines) {
        if (!line.partition && line.group == m_context.view->selectedGroup(m_context.world())) {
            chosen.insert(all.size());
        }
        if (!line.partition && m_lines.size() > LagBand::mostUnfolded && !m_context.showsOnlyWhatKafkaKnows()
            && exists(m_context.world(), line.group) && !healthOf(m_context.world(), line.group).isSteady) {
            stalled.insert(all.size());
        }
        all.push_back(history(line).view(m_time.from, now, mostPointsInLine));
    }
    // A stall is news long before it shows in the lag.
    if (stalled.size() < LagBand::mostUnfolded) {
        chosen.merge(stalled);
    }
    LagBand band = bandOf(all, chosen);
    for (std::size_t index = 0; index < m_lines.size(); ++index) {
        m_lines[index].isFolded = band.members.contains(index);
        QList<QPointF> points;
        for (const LagPoint& point : all[index]) {
            points.append({seconds(point.at), static_cast<double>(point.lag)});
            lowest = std::min(lowest, point.lag);
            highest = std::max(highest, point.lag);
        }
        m_lines[index].series->replace(m_lines[index].isFolded ? QList<QPointF>() : points);
    }
    m_band = std::move(band.outline);
    m_lag = LagScale::covering(lowest, highest);
    m_timeAxis->setRange(seconds(m_time.from), seconds(m_time.to));
    m_lagAxis->setRange(static_cast<double>(m_lag.from), static_cast<double>(m_lag.to));

    placePlot();
    showReadOut();
}

void LagChart::placePlot()
{
    const Theme& theme = m_context.theme;
    const QFontMetrics small(theme.font(12));
    const QFontMetrics label(theme.font(13, QFont::DemiBold));
    const QString widest(std::max(asText(m_lag.to).size(), asText(m_lag.from).size()), u'0');
    int labelWidth = 0;
    for (const Line& line : m_lines) {
        labelWidth = std::max(labelWidth, label.horizontalAdvance(line.series->name() + QStringLiteral(": ") + widest));
    }
    // The same room whatever they say, so that the plot stands still.
    labelWidth += notesOutlooks() ? theme.px(250) : 0;
    const QMargins margins(small.horizontalAdvance(widest) + theme.px(10), small.height(),
                           std::clamp(labelWidth + theme.px(10), theme.px(24), std::max(width() * 3 / 8, theme.px(24))),
                           small.height() + theme.px(3));
    if (margins != chart()->margins()) {
        chart()->setMargins(margins);
    }
    chart()->layout()->activate();
}

void LagChart::showReadOut()
{
    viewport()->update();
    const std::optional<Millis> time = timeUnderPointer();
    if (!time) {
        m_readOut->hide();
        return;
    }
    QStringList values;
    const bool isAhead = *time > timeOf(m_context.world());
    for (const Line& line : isAhead ? std::vector<Line>() : m_lines) {
        values << phrase(tr("%1: %2"), line.series->name(), history(line).at(*time));
    }
    const QString offer = isAhead ? tr("Click to go forward in time") : u'\n' + tr("Click to go back in time");
    m_readOut->showBeside(xOf(*time), {Words::clock(*time), values.join(QStringLiteral("   ")) + offer});
}

const LagSeries& LagChart::history(const Line& line) const
{
    const History& past = line.run->timeline().history();
    const LagMeasure measure = m_context.view->options().chartMeasure;
    return line.partition ? past.lag(line.group, *line.partition, measure) : past.lag(line.group, measure);
}

std::optional<Millis> LagChart::timeUnderPointer() const
{
    const QRectF plot = chart()->plotArea();
    if (!m_pointerX || *m_pointerX < plot.left() || *m_pointerX > plot.right()) {
        return std::nullopt;
    }
    const auto into =
        std::chrono::duration_cast<Millis>((m_time.to - m_time.from) * ((*m_pointerX - plot.left()) / plot.width()));
    return std::min(roundUp(m_time.from + into, m_context.session->timeline().scenario().run.tick),
                    m_context.session->timeline().reached());
}

double LagChart::xOf(Millis time) const
{
    const QRectF plot = chart()->plotArea();
    return plot.left() + plot.width() * seconds(time - m_time.from) / seconds(m_time.to - m_time.from);
}

double LagChart::yOf(std::int64_t lag) const
{
    const QRectF plot = chart()->plotArea();
    return plot.bottom()
           - plot.height() * static_cast<double>(lag - m_lag.from) / static_cast<double>(m_lag.to - m_lag.from);
}

} // namespace offsetlab
