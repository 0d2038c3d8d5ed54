#include "ui/workspace/spot_picker.h"

#include "core/views/directory.h"
#include "ui/stage/log_view.h"
#include "ui/workspace/spotlight.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>

namespace offsetlab {

SpotPicker::SpotPicker(const UiContext& context, const Spotlight& spotlight, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_spotlight(spotlight)
{
    setAccessibleName(tr("Click what the step points at"));
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
}

void SpotPicker::mouseMoveEvent(QMouseEvent* event)
{
    const auto found = spotAt(event->position());
    if (const QRectF place = found ? found->second : QRectF(); std::exchange(m_hovered, place) != place) {
        update();
    }
}

void SpotPicker::mousePressEvent(QMouseEvent* event)
{
    if (const auto found = event->button() == Qt::LeftButton ? spotAt(event->position()) : std::nullopt) {
        emit picked(found->first);
    }
}

// What is to be pointed at may be scrolled out of sight.
void SpotPicker::wheelEvent(QWheelEvent* event)
{
    for (const QScrollArea* scroller : parentWidget()->findChildren<QScrollArea*>()) {
        if (scroller->rect().contains(scroller->mapFrom(parentWidget(), event->position().toPoint()))) {
            QCoreApplication::sendEvent(scroller->verticalScrollBar(), event);
        }
    }
    event->accept();
}

void SpotPicker::leaveEvent(QEvent* /*event*/)
{
    m_hovered = {};
    update();
}

void SpotPicker::paintEvent(QPaintEvent* /*event*/)
{
    if (m_hovered.isEmpty()) {
        return;
    }
    const Theme& theme = m_context.theme;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.colours.accent, theme.px(2), Qt::DashLine));
    painter.drawRoundedRect(m_hovered, theme.px(7), theme.px(7));
}

std::vector<Spot> SpotPicker::spotsNear(QPointF point) const
{
    using enum Spot::Kind;
    const World& world = m_context.world();
    std::vector<Spot> spots{{Panel}, {Banner}};
    for (const TopicId topic : topicIds(world)) {
        spots.push_back({.kind = Topic, .topic = nameOf(world, topic)});
    }
    for (const ProducerId producer : producerIds(world)) {
        spots.push_back({Producer, nameOf(world, producer)});
    }
    for (const GroupId group : groupIds(world)) {
        spots.insert(spots.end(), {{Group, nameOf(world, group)}, {Counters, nameOf(world, group)}});
        for (const ConsumerId consumer : consumersOf(world, group)) {
            spots.push_back({Consumer, nameOf(world, consumer)});
        }
    }
    for (const LogView* log : parentWidget()->findChildren<LogView*>()) {
        const QPointF inLog = log->mapFrom(parentWidget(), point);
        const LaneLayout lane = log->stage().lane(log->stage().laneAt(inLog.y()));
        const std::string& topic = nameOf(world, lane.partition.topic);
        const PartitionId partition = lane.partition.partition;
        if (const Offset offset = lane.axis.cellAt(inLog.x()); offsetsOf(world, lane.partition).contains(offset)) {
            spots.push_back({Records, {}, topic, partition, {offset, offset + 1}});
        }
        spots.insert(spots.end(), {{Latest, {}, topic, partition}, {Partition, {}, topic, partition}});
        for (const TrackLayout& track : lane.tracks) {
            for (const Spot::Kind kind : {Bookmark, Position, Lag, Track}) {
                spots.push_back({kind, nameOf(world, track.group), topic, partition});
            }
        }
    }
    return spots;
}

std::optional<std::pair<Spot, QRectF>> SpotPicker::spotAt(QPointF point) const
{
    const auto areaOf = [](const QRectF& place) { return place.width() * place.height(); };
    std::optional<std::pair<Spot, QRectF>> smallest;
    for (const Spot& spot : spotsNear(point)) {
        for (const QRectF& place : m_spotlight.placesOf(spot)) {
            if (place.contains(point) && (!smallest || areaOf(place) < areaOf(smallest->second))) {
                smallest = {spot, place};
            }
        }
    }
    return smallest;
}

} // namespace offsetlab
