#include "ui/stage/flight_layer.h"

#include "core/views/directory.h"

#include <QEasingCurve>
#include <QPainter>

namespace offsetlab {
namespace {

constexpr double flightMillis = 380;
// More at once would be a swarm, in which nobody could follow one record.
constexpr std::size_t mostFlights = 5;

} // namespace

FlightLayer::FlightLayer(const UiContext& context, const std::map<ProducerId, QWidget*>& producers,
                         const std::map<TopicId, LogView*>& logs, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_producers(producers)
    , m_logs(logs)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_timer.setInterval(16);
    connect(&m_timer, &QTimer::timeout, this, &FlightLayer::advance);
    for (const auto signal : {&Session::jumped, &Session::structureChanged, &Session::opened}) {
        connect(context.session, signal, this, &FlightLayer::startAfresh);
    }
    connect(context.session, &Session::changed, this, &FlightLayer::launchNewRecords);
    launchNewRecords();
}

void FlightLayer::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Flight& flight : m_flights) {
        painter.setPen(QPen(flight.tint.darker(160), 1.5));
        painter.setBrush(flight.tint);
        painter.drawRoundedRect(flight.box, 4, 4);
    }
}

void FlightLayer::startAfresh()
{
    m_seenUntil.clear();
    m_flights.clear();
    update();
}

void FlightLayer::launchNewRecords()
{
    const World& world = m_context.world();
    for (const auto& [topic, view] : m_logs) {
        for (const TopicPartition partition : partitionsOf(world, topic)) {
            const Offset end = offsetsOf(world, partition).end;
            const bool grew = std::exchange(m_seenUntil.try_emplace(partition, end).first->second, end) < end;
            const std::optional<Record> newest = grew ? recordAt(world, partition, end - 1) : std::nullopt;
            if (!newest || !newest->producer || !m_producers.contains(*newest->producer) || !m_context.animates()
                || view->stage().camera().span() > view->width() || m_flights.size() == mostFlights) {
                continue;
            }
            const QWidget* producer = m_producers.at(*newest->producer);
            if (!producer->visibleRegion().isEmpty()) {
                const QPointF from = mapped(producer, QRectF(producer->rect()).center());
                m_flights.emplace_back(Flight{from, {partition, newest->offset}, view->tints().of(newest->key)})
                    .age.start();
                m_timer.start();
            }
        }
    }
}

void FlightLayer::advance()
{
    const QEasingCurve easing(QEasingCurve::OutCubic);
    const double side = m_context.theme.px(18);
    if (!std::ranges::all_of(m_flights,
                             [this](const Flight& each) { return m_logs.contains(each.to.partition.topic); })) {
        startAfresh();
    }
    for (Flight& flight : m_flights) {
        update(flight.box.toAlignedRect().adjusted(-2, -2, 2, 2));
        const LogView* log = m_logs.at(flight.to.partition.topic);

        const LaneLayout lane = log->stage().lane(flight.to.partition.partition);
        const QPointF cell(std::min(lane.cell(flight.to.offset).center().x(), lane.axis.right),
                           lane.cells.center().y());
        const QPointF way = mapped(log, cell) - flight.from;
        // It finds its partition early and then runs along it, to the end.
        const double progress = std::min(static_cast<double>(flight.age.elapsed()) / flightMillis, 1.0);
        const QPointF gone(way.x() * easing.valueForProgress(progress) * progress,
                           way.y() * easing.valueForProgress(std::min(progress * 2.5, 1.0)));
        flight.box = QRectF(flight.from + gone - QPointF(side, side) / 2, QSizeF(side, side));
        if (progress == 1 || !log->visibleRegion().contains(cell.toPoint())) {
            flight.age.invalidate();
        }
        update(flight.box.toAlignedRect().adjusted(-2, -2, 2, 2));
    }
    std::erase_if(m_flights, [](const Flight& flight) { return !flight.age.isValid(); });
    if (m_flights.empty()) {
        m_timer.stop();
    }
}

QPointF FlightLayer::mapped(const QWidget* widget, QPointF point) const
{
    return mapFromParent(widget->mapTo(parentWidget(), point));
}

} // namespace offsetlab
