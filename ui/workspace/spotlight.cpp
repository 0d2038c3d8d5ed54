#include "ui/workspace/spotlight.h"

#include "core/views/directory.h"
#include "ui/session/part_tag.h"
#include "ui/stage/log_view.h"

#include <QPainter>
#include <QPainterPath>
#include <QScrollArea>

namespace offsetlab {

namespace {

/// Empty where the lane has no such thing at the moment.
QRectF placeInLane(const Spot& spot, const LaneLayout& lane, const World& world)
{
    using enum Spot::Kind;
    const OffsetRange log = offsetsOf(world, lane.partition);
    const auto cells = [&lane](OffsetRange offsets) {
        return QRectF(QPointF(lane.axis.pinnedX(offsets.begin), lane.cells.top()),
                      QPointF(lane.axis.pinnedX(offsets.end), lane.cells.bottom()));
    };
    const double bottom = lane.tracks.empty() ? lane.cells.bottom() : lane.tracks.back().row.bottom();
    const QRectF latest(lane.axis.pinnedX(log.end), lane.cells.top(), lane.cells.right() - lane.axis.right,
                        lane.cells.height());
    switch (spot.kind) {
    case Partition:
        return {QPointF(0, lane.brackets.top()),
                QPointF(lane.bounds.right(), std::max(bottom, lane.cells.bottom() + lane.cells.height() / 8))};
    case Records: return cells({spot.offsets.begin, std::min(spot.offsets.end, log.end)}).normalized();
    case Earliest:
        return (log.empty() ? latest : cells({log.begin, log.begin + 1})).adjusted(0, -lane.brackets.height(), 0, 0);
    case Latest: return latest;
    default: break;
    }
    const auto track = std::ranges::find(lane.tracks, findGroup(world, spot.name), &TrackLayout::group);
    if (track == lane.tracks.end()) {
        return {};
    }
    const double side = track->row.height();
    switch (spot.kind) {
    case Bookmark: return track->flag.body;
    case Position:
        return track->positionX
                   ? QRectF(*track->positionX - side * 0.45, track->row.top(), side * 0.9, side)
                         .adjusted(
                             0,
                             track->flag.body.adjusted(-1, 0, 1, 0).contains(*track->positionX, track->row.center().y())
                                 ? -side * 0.6
                                 : 0,
                             0, 0)
                   : QRectF();
    case Lag: return track->lag.adjusted(0, side / 8, 0, 0);
    default: return track->label.united(track->lag).adjusted(0, side / 8, 0, 0);
    }
}

} // namespace

Spotlight::Spotlight(const UiContext& context, const std::map<TopicId, LogView*>& logs, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_logs(logs)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Spotlight::point(const Pointing& pointing)
{
    if (std::exchange(m_pointing, pointing) != pointing) {
        const auto chosen = std::ranges::find(pointing.spots, true, &Spot::select);
        m_context.view->select(chosen == pointing.spots.end() ? Selection() : selectionFor(*chosen));
        for (const auto& [topic, log] : m_logs) {
            log->withhold(pointing.withheld);
        }
        // Once the panels have been laid out.
        QMetaObject::invokeMethod(this, &Spotlight::reveal, Qt::QueuedConnection);
        update();
    }
}

QList<QRectF> Spotlight::placesOf(const Spot& spot) const
{
    if (!spot.isInLane()) {
        return placesOfTag(tagOf(spot.kind, spot.kind == Spot::Kind::Topic ? spot.topic : spot.name));
    }
    const World& world = m_context.world();
    const std::optional<TopicId> topic = findTopic(world, spot.topic);
    QList<QRectF> places;
    for (const TopicPartition each : topic ? partitionsOf(world, *topic) : std::vector<TopicPartition>()) {
        if (spot.partition.value_or(each.partition) == each.partition) {
            const LogView* log = m_logs.at(*topic);
            // The names and the lags stand at the very edges, which a ring must clear.
            const double clearance =
                std::set{Spot::Kind::Partition, Spot::Kind::Track, Spot::Kind::Lag}.contains(spot.kind)
                    ? m_context.theme.px(4)
                    : 0;
            for (const QRectF& part : visiblePart(log, placeInLane(spot, log->stage().lane(each.partition), world))) {
                places << part.adjusted(-clearance, 0, clearance, 0);
            }
        }
    }
    return places;
}

QList<QRectF> Spotlight::placesOf(const Action& task) const
{
    if (const auto* move = std::get_if<action::MoveBookmark>(&task)) {
        return placesOf(Spot{Spot::Kind::Bookmark, move->group, move->topic, move->partition});
    }
    return placesOfTag(tagOf(task));
}

void Spotlight::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = m_context.theme;
    QList<QRectF> places;
    for (const Spot& spot : m_pointing.spots) {
        // A selected lag becomes a sum, which stands out by itself.
        if (spot.kind != Spot::Kind::Lag || m_context.view->selected<SelectedLag>() == nullptr) {
            places << placesOf(spot);
        }
    }
    const QList<QRectF> handles = m_pointing.task ? placesOf(*m_pointing.task) : QList<QRectF>();
    // Whatever moves underneath repaints only its own part of this, and the rings may reach beyond that.
    if (std::exchange(m_painted, places + handles) != places + handles) {
        update();
    }

    const auto ringOf = [&theme](const QList<QRectF>& boxes, double margin) {
        QPainterPath path;
        for (const QRectF& box : boxes) {
            QPainterPath one;
            one.addRoundedRect(box.marginsAdded(QMarginsF(margin, margin, margin, margin)), theme.px(7), theme.px(7));
            path = path.united(one);
        }
        return path;
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPainterPath lit = ringOf(places, theme.px(3));
    // A selection has faded the rest already.
    if (m_pointing.veils && !places.isEmpty() && m_context.view->selected<SelectedRecord>() == nullptr) {
        QPainterPath rest = lit;
        rest.addRect(rect());
        rest.setFillRule(Qt::OddEvenFill);
        painter.fillPath(rest, withAlpha(theme.colours.window, 0.4));
    }
    painter.strokePath(lit, QPen(theme.colours.ink, theme.px(3)));
    const QPainterPath handle = ringOf(handles, theme.px(1));
    painter.strokePath(handle, QPen(withAlpha(theme.colours.accent, 0.3), theme.px(7)));
    painter.strokePath(handle, QPen(theme.colours.accent, theme.px(3)));
}

QList<QRectF> Spotlight::visiblePart(const QWidget* widget, const QRectF& part) const
{
    QRectF place = part.translated(widget->mapTo(parentWidget(), QPoint()));
    for (const QWidget* frame = widget; frame != parentWidget(); frame = frame->parentWidget()) {
        place &= QRectF(frame->mapTo(parentWidget(), QPoint()), frame->size());
    }
    return place.isEmpty() ? QList<QRectF>() : QList{place};
}

QList<QRectF> Spotlight::placesOfTag(const QString& tag) const
{
    const QWidget* widget = findTagged(*parentWidget(), tag);
    return widget != nullptr ? visiblePart(widget, widget->rect()) : QList<QRectF>();
}

Selection Spotlight::selectionFor(const Spot& spot) const
{
    const World& world = m_context.world();
    if (spot.kind == Spot::Kind::Consumer) {
        const std::optional<ConsumerId> consumer = findConsumer(world, spot.name);
        return consumer ? Selection(*consumer) : Selection();
    }
    const std::optional<TopicId> topic = findTopic(world, spot.topic);
    const PartitionId partition = spot.partition.value_or(PartitionId{0});
    if (!topic || indexOf(partition) >= partitionsOf(world, *topic).size()) {
        return {};
    }
    if (spot.kind == Spot::Kind::Records) {
        return recordAt(world, {{*topic, partition}, spot.offsets.begin});
    }
    const std::optional<GroupId> group = findGroup(world, spot.name);
    return group ? Selection(SelectedLag{*group, {*topic, partition}}) : Selection();
}

void Spotlight::reveal() const
{
    QStringList tags;
    for (const Spot& spot : m_pointing.spots) {
        tags << tagOf(spot.kind, spot.name);
    }
    if (m_pointing.task) {
        tags << tagOf(*m_pointing.task);
        if (QWidget* control = findTagged(*parentWidget(), tags.last());
            control != nullptr && control->focusPolicy() != Qt::NoFocus) {
            control->setFocus();
        }
    }
    for (const QString& tag : std::as_const(tags)) {
        QWidget* widget = findTagged(*parentWidget(), tag);
        for (QWidget* frame = widget; frame != nullptr; frame = frame->parentWidget()) {
            if (auto* scroller = qobject_cast<QScrollArea*>(frame)) {
                scroller->ensureWidgetVisible(widget, 0, m_context.theme.px(8));
            }
        }
    }
}

} // namespace offsetlab
