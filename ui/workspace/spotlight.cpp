#include "ui/workspace/spotlight.h"

#include "core/views/directory.h"
#include "ui/session/part_tag.h"
#include "ui/stage/log_view.h"
#include "ui/stage/map_view.h"

#include <QPainter>
#include <QPainterPath>
#include <QScrollArea>

namespace offsetlab {

namespace {

/// Empty where the lane has no such thing at the moment.
QRectF placeInLane(const Spot& spot, const LaneLayout& lane, const World& world, const LaneMetrics& metrics)
{
    using enum Spot::Kind;
    const OffsetRange log = offsetsOf(world, lane.partition);
    const auto cells = [&lane](OffsetRange offsets) {
        return QRectF(QPointF(lane.axis.pinnedX(offsets.begin), lane.cells.top()),
                      QPointF(lane.axis.pinnedX(offsets.end), lane.cells.bottom()));
    };
    const double bottom = lane.tracks.empty() ? lane.cells.bottom() : lane.tracks.back().row.bottom();
    const QRectF latest = lane.latest(lane.axis.x(log.end));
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
        return track->positionX && !metrics.isCloseUp
                   ? QRectF(*track->positionX - side * 0.45, track->row.top(), side * 0.9, side)
                   : QRectF();
    case Lag: return track->lag.adjusted(0, side / 8, 0, 0);
    default:
        return (metrics.isCloseUp ? track->flag.body : track->label).united(track->lag).adjusted(0, side / 8, 0, 0);
    }
}

/// The ends of each run of records, and where a flag is to be dragged.
std::vector<PartitionOffset> offsetsPointedAt(const Pointing& pointing, const World& world)
{
    std::vector<PartitionOffset> places;
    const auto* move = pointing.task ? std::get_if<action::MoveBookmark>(&*pointing.task) : nullptr;
    if (const std::optional<TopicId> topic = move != nullptr ? findTopic(world, move->topic) : std::nullopt) {
        places.push_back({{*topic, move->partition}, move->offset});
    }
    // Only once it is settled, or the cells that stay out of the folds would be the answer.
    const std::optional<StageAnswer>& answer = pointing.answer;
    if (const std::optional<TopicId> topic =
            answer && answer->outcome ? findTopic(world, answer->topic) : std::nullopt) {
        for (const Reply& reply : {*answer->outcome, answer->given.value_or(Reply())}) {
            const auto* records = std::get_if<RangeSet>(&reply);
            if (const auto* whole = std::get_if<std::int64_t>(&reply)) {
                places.push_back({{*topic, answer->partition}, Offset{*whole}});
            } else if (records != nullptr && !records->empty()) {
                places.push_back({{*topic, answer->partition}, records->ranges().front().begin});
            }
        }
    }
    for (const Spot& spot : pointing.spots) {
        if (const std::optional<TopicId> topic = findTopic(world, spot.topic);
            topic && spot.kind == Spot::Kind::Records) {
            const TopicPartition partition{*topic, spot.partition.value_or(PartitionId{0})};
            places.insert(places.end(), {{partition, spot.offsets.begin}, {partition, spot.offsets.end - 1}});
        }
    }
    return places;
}

/// Returns the consumer that `subject` names, if it names one.
std::optional<ConsumerId> aimAt(Focus& focus, const World& world, const Subject& subject, const std::string& topicName,
                                std::optional<PartitionId> partition)
{
    const std::optional<ConsumerId> consumer =
        subject.scope == Scope::Consumer ? findConsumer(world, subject.name) : std::nullopt;
    const std::optional<GroupId> group = subject.scope == Scope::Group ? findGroup(world, subject.name) : std::nullopt;
    if (consumer || group) {
        focus.group = consumer ? groupOf(world, *consumer) : group;
    }
    if (const std::optional<TopicId> topic = findTopic(world, topicName);
        topic && (partition || !focus.partition || focus.partition->topic != topic)) {
        focus.partition = {*topic, partition.value_or(PartitionId{0})};
    }
    return consumer;
}

} // namespace

Spotlight::Spotlight(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Spotlight::point(const Pointing& pointing)
{
    if (std::exchange(m_pointing, pointing) != pointing) {
        const auto chosen = std::ranges::find(pointing.spots, true, &Spot::select);
        m_context.view->select(chosen == pointing.spots.end() ? Selection() : selectionFor(*chosen));
        bringIntoFocus();
        for (LogView* log : parentWidget()->findChildren<LogView*>()) {
            log->withhold(pointing.withheld);
            log->keepInView(offsetsPointedAt(pointing, m_context.world()));
        }
        // Once the panels have been laid out.
        QMetaObject::invokeMethod(this, &Spotlight::reveal, Qt::QueuedConnection);
        update();
    }
}

// The close-up must show whatever is pointed at, and above all the task's subject.
void Spotlight::bringIntoFocus() const
{
    const World& world = m_context.world();
    Focus focus = m_context.view->focus();
    for (const Spot& spot : m_pointing.spots) {
        aimAt(focus, world, {spot.kind == Spot::Kind::Consumer ? Scope::Consumer : Scope::Group, spot.name}, spot.topic,
              spot.partition);
    }
    if (const std::optional<StageAnswer>& answer = m_pointing.answer) {
        aimAt(focus, world, {Scope::Group, answer->group}, answer->topic, answer->partition);
    }
    if (m_pointing.task) {
        const Subject subject = subjectOf(*m_pointing.task);
        const auto place = partitionNamedBy(*m_pointing.task);
        const std::string topic = subject.scope == Scope::Topic ? subject.name : std::string();
        const std::optional<ConsumerId> consumer = aimAt(focus, world, subject, place ? place->first : topic,
                                                         place ? std::optional(place->second) : std::nullopt);
        if (consumer && m_context.view->options().view == StageView::CloseUp) {
            m_context.view->select(*consumer);
        }
    }
    m_context.view->setFocus(focus);
}

QList<QRectF> Spotlight::placesOf(const Spot& spot) const
{
    if (!spot.isInLane()) {
        return placesOfTag(tagOf(spot.kind, spot.kind == Spot::Kind::Topic ? spot.topic : spot.name));
    }
    QList<QRectF> places = placesInLogs(spot) + placesOnMaps(spot);
    // In the close-up, a group's position and its work have rows of their own.
    if (spot.kind == Spot::Kind::Position || spot.kind == Spot::Kind::Track) {
        places << placesOfTag(tagOf(Spot::Kind::Position, spot.name));
    }
    if (spot.kind == Spot::Kind::Track) {
        places << placesOfTag(tagOf(Spot::Kind::Track, spot.name));
    }
    return places;
}

QList<QRectF> Spotlight::placesInLogs(const Spot& spot) const
{
    const World& world = m_context.world();
    const std::optional<TopicId> topic = findTopic(world, spot.topic);
    QList<QRectF> places;
    for (const LogView* log : parentWidget()->findChildren<LogView*>()) {
        for (const PartitionId lane :
             log->stage().topic() == topic ? log->stage().lanes() : std::vector<PartitionId>()) {
            // The names and the lags stand at the very edges, which a ring must clear.
            const double clearance =
                std::set{Spot::Kind::Partition, Spot::Kind::Track, Spot::Kind::Lag}.contains(spot.kind)
                    ? m_context.theme.px(4)
                    : 0;
            const QRectF place = spot.partition.value_or(lane) == lane
                                     ? placeInLane(spot, log->stage().lane(lane), world, log->stage().metrics())
                                     : QRectF();
            for (const QRectF& part : visiblePart(log, place)) {
                places << part.adjusted(-clearance, 0, clearance, 0);
            }
        }
    }
    return places;
}

QList<QRectF> Spotlight::placesOnMaps(const Spot& spot) const
{
    const World& world = m_context.world();
    const std::optional<TopicId> topic = findTopic(world, spot.topic);
    const std::optional<GroupId> group = findGroup(world, spot.name);
    QList<QRectF> places;
    for (const MapView* map : parentWidget()->findChildren<MapView*>()) {
        for (const TopicPartition each :
             map->topic() == topic ? partitionsOf(world, *topic) : std::vector<TopicPartition>()) {
            if (spot.partition.value_or(each.partition) == each.partition) {
                places << visiblePart(map, map->rectOf(each.partition, group));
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
    const bool isTyped = m_context.windowParts && m_context.windowParts->panel == Panel::Terminal && isToolAction(task);
    return isTyped ? placesOf(Spot{Spot::Kind::Panel}) : placesOfTag(tagOf(task));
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
