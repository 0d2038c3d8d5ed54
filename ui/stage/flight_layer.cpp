#include "ui/stage/flight_layer.h"

#include "core/views/directory.h"
#include "ui/stage/marks.h"

namespace offsetlab {

FlightLayer::FlightLayer(const UiContext& context, const LogView& log, const LaneStrip& memory, const LaneStrip& world,
                         const Traffic& traffic, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_log(log)
    , m_memory(memory)
    , m_world(world)
    , m_traffic(traffic)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&traffic, &Traffic::moved, this, &FlightLayer::repaintWhatMoved);
    connect(context.session, &Session::jumped, this, &FlightLayer::repaintWhatMoved);
}

std::vector<FlightLayer::Flight> FlightLayer::flights() const
{
    if (m_traffic.moving().empty()) {
        return {};
    }
    const LaneLayout lane = m_log.stage().lane(m_log.stage().lanes().front());
    const auto between = [this](const QWidget& source, const QRectF& from, const QWidget& target, const QRectF& to) {
        const QPointF start = source.mapTo(parentWidget(), from.topLeft());
        return QRectF(start + (target.mapTo(parentWidget(), to.topLeft()) - start) * m_traffic.progress(), from.size());
    };
    std::vector<Flight> flights;
    for (const Trip& trip : m_traffic.moving()) {
        if (trip.kind == Trip::Kind::Commit) {
            const Offset offset = trip.offsets.begin;
            const QRectF flag =
                m_log.stage().flagAt(lane.axis, lane.tracks.front().row, offset, static_cast<double>(offset)).body;
            const QRectF start(QPointF(flag.left(), m_memory.height() - flag.height()), flag.size());
            flights.push_back({&trip, offset, between(m_memory, start, m_log, flag)});
        }
        const RangeSet cells = lane.axis.pitch >= m_log.stage().metrics().naturalPitch * 0.4
                                   ? lane.axis.cells().within(trip.offsets)
                                   : RangeSet();
        for (const OffsetRange range : cells.ranges()) {
            for (Offset offset = range.begin; offset < range.end; offset = offset + 1) {
                const QRectF held = m_memory.cell(lane, offset);
                flights.push_back({&trip, offset,
                                   trip.kind == Trip::Kind::Poll
                                       ? between(m_log, lane.cell(offset), m_memory, held)
                                       : between(m_memory, held, m_world, m_world.cell(lane, offset))});
            }
        }
    }
    return flights;
}

void FlightLayer::repaintWhatMoved()
{
    QRect now;
    for (const Flight& flight : flights()) {
        now |= flight.box.toAlignedRect().adjusted(-3, -3, 3, 3);
    }
    update(std::exchange(m_painted, now) | now);
}

void FlightLayer::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Marks marks(painter, m_log.stage().metrics());
    for (const auto& [trip, offset, box] : flights()) {
        if (trip->kind == Trip::Kind::Commit) {
            marks.tag(box, m_log.stage().metrics().flagFont, m_context.theme.colours.card,
                      m_context.colourOf(m_log.stage().groups().front()), phrase(tr("commit %1"), offset));
            continue;
        }
        const Record record = recordAt(m_context.world(), trip->partition, offset)
                                  .value_or(Record{.offset = offset, .key = trip->key, .value = Payload("")});
        if (!record.isMarker()) {
            marks.tile(box, m_context.tintOf(record.key));
            marks.recordText(box, record, m_context.theme.colours.ink);
        }
    }
}

} // namespace offsetlab
