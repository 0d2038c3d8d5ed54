#include "ui/stage/wire_layer.h"

#include "core/views/directory.h"
#include "ui/kit/shaped_text.h"

#include <QAbstractScrollArea>
#include <QPaintEvent>
#include <QPainter>

namespace offsetlab {
namespace {

/// What is left of a wire that has no consumer.
constexpr double stub = 0.2;

QPointF pointOn(const WireLayer::Drawn& wire, double share)
{
    const double rest = 1 - share;
    const double across = 3 * rest * share * 0.5 + share * share * share;
    const double down = 3 * rest * share * share + share * share * share;
    return {std::lerp(wire.from.x(), wire.to.x(), across), std::lerp(wire.from.y(), wire.to.y(), down)};
}

QPolygonF lineOf(const WireLayer::Drawn& wire, double from, double to)
{
    constexpr int pieces = 20;
    QPolygonF line;
    for (int piece = 0; piece <= pieces; ++piece) {
        line << pointOn(wire, std::lerp(from, to, static_cast<double>(piece) / pieces));
    }
    return line;
}

QRect boundsOf(const WireLayer::Drawn& wire, int margin)
{
    return QRectF(wire.from, wire.to).normalized().toAlignedRect().adjusted(-margin, -margin, margin, margin);
}

QWidget* viewportOf(const QWidget& widget)
{
    for (QWidget* each = widget.parentWidget(); each != nullptr; each = each->parentWidget()) {
        if (const auto* area = qobject_cast<QAbstractScrollArea*>(each)) {
            return area->viewport();
        }
    }
    return widget.window();
}

} // namespace

WireLayer::WireLayer(const UiContext& context, std::function<Ends()> ends, const Traffic& traffic, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_ends(std::move(ends))
    , m_traffic(traffic)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    for (const auto signal : {&Session::jumped, &Session::structureChanged}) {
        connect(context.session, signal, this, [this] { m_motions.clear(); });
    }
    connect(context.session, &Session::changed, this, &WireLayer::follow);
    connect(&context.view->motionClock(), &MotionClock::advanced, this, &WireLayer::advance);
    connect(context.session, &Session::jumped, this, &WireLayer::repaintTraffic);
    connect(&traffic, &Traffic::moved, this, &WireLayer::repaintTraffic);
    connect(&traffic, &Traffic::revoked, this, [this](GroupId group, TopicPartition partition) {
        if (const auto motion = m_motions.find({group, partition}); motion != m_motions.end()) {
            motion->second.letsGo = true;
        }
    });
    for (const auto signal : {&ViewState::selectionChanged, &ViewState::optionsChanged}) {
        connect(context.view, signal, this, qOverload<>(&QWidget::update));
    }
}

std::vector<WireLayer::Drawn> WireLayer::wires() const
{
    const Ends ends = m_ends();
    std::vector<Drawn> wires;
    for (const auto& [topic, log] : ends.logs) {
        addTracks(ends, *log, wires);
    }
    // The wires of one consumer arrive side by side.
    for (const auto& [consumer, card] : ends.consumers) {
        const auto isIts = [id = consumer](const Drawn& each) { return each.wire.consumer == id; };
        const auto count = static_cast<double>(std::ranges::count_if(wires, isIts));
        const QRectF place = count > 0 ? placeOf(*card) : QRectF();
        const double step = std::min<double>(m_context.theme.px(10), place.height() / (count + 1));
        double y = place.center().y() - step * (count - 1) / 2;
        for (Drawn& each : wires) {
            each.to = isIts(each) ? QPointF(place.left(), std::exchange(y, y + step)) : each.to;
        }
    }
    addProducers(ends, wires);
    return wires;
}

void WireLayer::addTracks(const Ends& ends, const LogView& log, std::vector<Drawn>& wires) const
{
    const QRectF inSight = placeOf(log);
    const QPointF origin = mapFromGlobal(log.mapToGlobal(QPointF()));
    const double x = placeOf(*log.parentWidget()).right();
    for (const PartitionId lane : log.stage().lanes()) {
        for (const GroupId group : log.stage().groups()) {
            const QPointF from(x, origin.y() + log.stage().rowY(lane, group));
            if (from.y() < inSight.top() || from.y() > inSight.bottom()) {
                continue;
            }
            const TopicPartition partition{log.stage().topic(), lane};
            const auto known = m_motions.find({group, partition});
            Motion motion =
                known != m_motions.end() ? known->second : Motion{wireOf(m_context.world(), group, partition)};
            if (!motion.shown.consumer || !ends.consumers.contains(*motion.shown.consumer)) {
                motion = {{}, stub};
            }
            wires.push_back(
                {{}, group, partition, motion.shown, from, from + QPointF(m_context.theme.px(60), 0), motion.reach});
            for (const ConsumerId fellow : fellowReadersOf(m_context.world(), group, partition)) {
                if (ends.consumers.contains(fellow)) {
                    wires.push_back({{}, group, partition, {Wire::State::Live, fellow}, from, from, 1});
                }
            }
        }
    }
}

void WireLayer::addProducers(const Ends& ends, std::vector<Drawn>& wires) const
{
    for (const auto& [producer, card] : ends.producers) {
        const auto log = ends.logs.find(topicOf(m_context.world(), producer));
        const QRectF source = placeOf(*card);
        if (log == ends.logs.end() || source.height() <= 0) {
            continue;
        }
        const LogView& view = *log->second;
        const QRectF inSight = placeOf(view);
        const double top = mapFromGlobal(view.mapToGlobal(QPointF())).y();
        for (const PartitionId lane : view.stage().lanes()) {
            const QPointF to(placeOf(*view.parentWidget()).left(), top + view.stage().rowY(lane));
            if (to.y() >= inSight.top() && to.y() <= inSight.bottom()) {
                wires.push_back({producer, {}, {log->first, lane}, {}, {source.right(), source.center().y()}, to});
            }
        }
    }
}

QRectF WireLayer::placeOf(const QWidget& widget) const
{
    const auto whole = [this](const QWidget& each) {
        return QRectF(mapFromGlobal(each.mapToGlobal(QPointF())), each.size());
    };
    const QRectF frame = whole(*viewportOf(widget));
    QRectF place = whole(widget);
    place.setTop(std::clamp(place.top(), frame.top(), frame.bottom()));
    place.setBottom(std::clamp(place.bottom(), frame.top(), frame.bottom()));
    return place;
}

void WireLayer::follow()
{
    if (!m_context.animates()) {
        m_motions.clear();
    }
    for (const Drawn& each : m_context.animates() ? m_painted : std::vector<Drawn>()) {
        if (each.group && exists(m_context.world(), *each.group) && exists(m_context.world(), each.partition)) {
            const Wire wire = wireOf(m_context.world(), *each.group, each.partition);
            Motion& motion =
                m_motions.try_emplace({*each.group, each.partition}, Motion{wire, wire.consumer ? 1 : stub})
                    .first->second;
            // A crash is sudden.
            motion.shown =
                wire.state == Wire::State::Broken && wire.consumer == motion.shown.consumer ? wire : motion.shown;
            motion.letsGo = motion.letsGo || motion.shown != wire;
        }
    }
    advance(Millis{0});
}

void WireLayer::advance(Millis elapsed)
{
    constexpr double millisForTheWholeWay = 450;
    const double step = static_cast<double>(elapsed.count()) / millisForTheWholeWay;
    bool moves = false;
    for (auto& [place, motion] : m_motions) {
        const double before = motion.reach;
        motion.reach = std::clamp(motion.reach + (motion.letsGo || !motion.shown.consumer ? -step : step), stub, 1.0);
        if (motion.letsGo && motion.reach == stub) {
            motion = {wireOf(m_context.world(), place.first, place.second), stub};
        }
        moves = moves || motion.reach != before || motion.letsGo || (motion.shown.consumer && motion.reach < 1);
    }
    if (moves) {
        m_context.view->motionClock().requestFrame();
    }
    if (moves || elapsed == Millis{0}) {
        repaintWhatChanged();
    }
}

void WireLayer::repaintWhatChanged()
{
    const std::vector<Drawn> now = wires();
    if (now == m_painted) {
        return;
    }
    QRect ofProducers;
    QRect ofTracks;
    for (const std::vector<Drawn>& all : {std::exchange(m_painted, now), now}) {
        for (const Drawn& each : all) {
            (each.producer ? ofProducers : ofTracks) |= boundsOf(each, m_context.theme.px(8));
        }
    }
    update(QRegion(ofProducers) + ofTracks);
    repaintTraffic();
}

void WireLayer::repaintTraffic()
{
    QRegion now;
    for (const auto& [trip, box] : travellers()) {
        now += box.toAlignedRect().adjusted(-2, -2, 2, 2);
    }
    update(std::exchange(m_travelled, now) + now);
}

std::vector<std::pair<const Trip*, QRectF>> WireLayer::travellers() const
{
    const QFont font = m_context.theme.font(12, QFont::Bold);
    std::vector<std::pair<const Trip*, QRectF>> boxes;
    for (const Trip& trip : m_traffic.moving()) {
        const auto wire = std::ranges::find_if(m_painted, [&trip](const Drawn& each) {
            return each.partition == trip.partition && each.producer == trip.producer
                   && each.wire.consumer == trip.consumer;
        });
        if (wire != m_painted.end()) {
            QRectF box(0, 0, ShapedText::of(font, Words::tile(trip.offsets.begin)).width + m_context.theme.px(12),
                       font.pixelSize() + m_context.theme.px(8));
            box.moveCenter(
                pointOn(*wire, trip.kind == Trip::Kind::Commit ? 1 - m_traffic.progress() : m_traffic.progress()));
            boxes.emplace_back(&trip, box);
        }
    }
    return boxes;
}

void WireLayer::paintEvent(QPaintEvent* event)
{
    // Whatever moves underneath repaints only its own part of this, and its wires reach beyond that.
    repaintWhatChanged();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::optional<GroupId> chosen = m_context.view->selectedGroup(m_context.world());
    for (const bool onTop : {false, true}) {
        for (const Drawn& wire : m_painted) {
            if ((chosen && wire.group == chosen) == onTop
                && event->region().intersects(boundsOf(wire, m_context.theme.px(6)))) {
                paintWire(painter, wire);
            }
        }
    }
    const Colours& colours = m_context.theme.colours;
    painter.setFont(m_context.theme.font(12, QFont::Bold));
    for (const auto& [trip, box] : travellers()) {
        const bool isCommit = trip->kind == Trip::Kind::Commit;
        const QColor owner =
            trip->consumer ? m_context.colourOf(groupOf(m_context.world(), *trip->consumer)) : colours.muted;
        painter.setPen(QPen(owner, 1.5));
        painter.setBrush(isCommit ? owner : m_context.tintOf(trip->key));
        const double corner = isCommit ? 0 : m_context.theme.px(4);
        painter.drawRoundedRect(box, corner, corner);
        painter.setPen(isCommit ? colours.card : colours.ink);
        ShapedText::draw(painter, box, Qt::AlignHCenter, Words::tile(trip->offsets.begin));
    }
}

void WireLayer::paintWire(QPainter& painter, const Drawn& wire) const
{
    const Theme& theme = m_context.theme;
    if (!wire.group) {
        painter.setPen(QPen(theme.colours.faint, theme.px(20) / 12.0));
        painter.drawPolyline(lineOf(wire, 0, 1));
        return;
    }
    const std::optional<GroupId> chosen = m_context.view->selectedGroup(m_context.world());
    const bool isBroken = wire.wire.state == Wire::State::Broken && !m_context.showsOnlyWhatKafkaKnows();
    // Many wires are a tangle, from which only the chosen and the broken ones need stand out.
    const bool isTangled =
        std::ranges::count(m_painted, std::optional<ProducerId>(), &Drawn::producer) > 9 && !isBroken;
    const double strength = isTangled ? 0.55 : 1;
    const double ofChosen = chosen == wire.group ? 1 : 0.2;
    const QColor colour =
        withAlpha(isBroken ? theme.colours.harm : m_context.colourOf(*wire.group), chosen ? ofChosen : strength);
    const double width = theme.px(chosen == wire.group ? 34 : 22 * std::sqrt(strength)) / 10.0;
    painter.setPen(QPen(colour, width, isBroken ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    painter.drawPolyline(lineOf(wire, 0, wire.reach));
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
    const double size = theme.px(4);
    if (wire.reach < 1) {
        painter.setBrush(theme.colours.window);
        painter.drawEllipse(pointOn(wire, wire.reach), size * 0.8, size * 0.8);
    } else if (isBroken) {
        const QPointF at = pointOn(wire, 0.5);
        painter.drawLine(at + QPointF(-size, -size), at + QPointF(size, size));
        painter.drawLine(at + QPointF(-size, size), at + QPointF(size, -size));
    }
}

} // namespace offsetlab
