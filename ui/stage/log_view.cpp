#include "ui/stage/log_view.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/real_clients.h"
#include "ui/stage/log_painter.h"
#include "ui/stage/mark_names.h"
#include "ui/stage/track_painter.h"
#include "ui/stage/traffic.h"

#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>

namespace offsetlab {

LogView::LogView(const UiContext& context, const LaneChoice& choice, const Traffic* traffic, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_traffic(traffic)
    , m_stage(context.world(), choice, context.theme, context.isGuided())
{
    setAccessibleName(phrase(tr("Partitions of %1"), nameOf(world(), choice.topic)));
    setMouseTracking(true);
    // Otherwise every frame would draw the card's rounded ground again beneath it.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&context.view->motionClock(), &MotionClock::advanced, this, &LogView::animate);
    if (traffic != nullptr) {
        connect(traffic, &Traffic::landed, this, &LogView::aim);
    }
    // Sliding would make going back in time look like a bookmark being moved.
    connect(context.session, &Session::jumped, this, &LogView::moveCamera);
    connect(context.session, &Session::changed, this, &LogView::follow);
    connect(&context.session->player(), &Player::playbackChanged, this, &LogView::endDrag);
    connect(context.view, &ViewState::selectionChanged, this, &LogView::aim);
    connect(context.view, &ViewState::optionsChanged, this, qOverload<>(&QWidget::update));
    moveCamera();
}

LogView::~LogView()
{
    delete m_bubble;
}

void LogView::setCameraMode(LogCamera::Mode mode)
{
    m_stage.camera().setMode(mode);
    moveCamera();
}

void LogView::keepInView(std::vector<PartitionOffset> places)
{
    m_pointedAt = std::move(places);
    aim();
}

QSize LogView::sizeHint() const
{
    return {m_context.theme.px(800), m_stage.heightAt(LaneMetrics::Density::Full)};
}

QSize LogView::minimumSizeHint() const
{
    return {m_context.theme.px(240), m_stage.heightAt(LaneMetrics::Density::Overlaid)};
}

bool LogView::event(QEvent* event)
{
    // A tip would tell what is withheld.
    if (event->type() == QEvent::ToolTip && !m_drag && m_withheld.empty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(describe(m_context.world(), hitAt(help->pos()), options())),
                           this);
        return true;
    }
    // During a drag, Esc belongs to the drag, and no shortcut may change the world under it.
    if (event->type() == QEvent::ShortcutOverride && m_drag) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void LogView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setClipRect(event->rect());
    painter.fillRect(event->rect(), m_context.theme.colours.card);
    const int last = number(m_stage.laneAt(event->rect().bottom()));
    // A lesson names the marks itself.
    bool hatchingIsNamed = m_context.isGuided() || m_stage.metrics().isCloseUp;
    for (int index = number(m_stage.laneAt(event->rect().top())); index <= last; ++index) {
        paintLane(painter, m_stage.lane(PartitionId{index}), hatchingIsNamed);
    }
}

void LogView::resizeEvent(QResizeEvent* /*event*/)
{
    m_stage.resize(size());
    emit laidOut();
}

void LogView::mousePressEvent(QMouseEvent* event)
{
    endDrag();
    if (event->button() != Qt::LeftButton) {
        return;
    }
    m_focused.reset();
    m_focusedRecord.reset();
    std::visit(Overloaded{
                   [&](const FlagHit& flag) {
                       m_focused = flag.bookmark;
                       if (!m_context.shows(Control::Drag)) {
                           return;
                       }
                       m_grip = Grip{event->position().x(), flag.poleX};
                       m_drag.emplace(*m_context.session, flag.bookmark);
                       setCursor(Qt::ClosedHandCursor);
                       showDrag();
                   },
                   [this](const Selection& other) { m_context.view->toggle(other); },
               },
               hitAt(event->position()));
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && !m_stage.metrics().isCloseUp && m_context.hasViews) {
        endDrag();
        goCloser(hitAt(event->position()), event->position());
    }
}

void LogView::goCloser(const StageHit& hit, QPointF point)
{
    if (!m_context.hasViews) {
        return;
    }
    const LaneLayout lane = m_stage.lane(m_stage.laneAt(point.y()));
    Focus focus{m_context.view->focus().group, lane.partition};
    for (const TrackLayout& track : lane.tracks) {
        focus.group = point.y() >= track.row.top() && point.y() < track.row.bottom() ? track.group : focus.group;
    }
    const auto* record = std::get_if<SelectedRecord>(&hit);
    m_context.view->select(record != nullptr ? Selection(*record) : Selection());
    m_context.view->setFocus(focus);
    m_context.view->showView(StageView::CloseUp);
}

std::vector<GroupId> LogView::groupsWithMishap(PartitionOffset record) const
{
    std::vector<GroupId> groups = m_context.explains() ? m_stage.groups() : std::vector<GroupId>();
    std::erase_if(groups,
                  [&](GroupId each) { return !mishapOf(fateOf(world(), each, record.partition, record.offset).fate); });
    return groups;
}

void LogView::askWhy(GroupId group, PartitionOffset record) const
{
    if (const std::optional<Mishap> mishap = mishapOf(fateOf(world(), group, record.partition, record.offset).fate)) {
        emit m_context.view->explanationWanted(group, record, *mishap);
    }
}

void LogView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_grip) {
        const StageHit hit = hitAt(event->position());
        const Qt::CursorShape shape = hit.index() == 0 ? Qt::ArrowCursor : Qt::PointingHandCursor;
        const Qt::CursorShape onFlag = m_context.shows(Control::Drag) ? Qt::OpenHandCursor : Qt::ArrowCursor;
        setCursor(std::holds_alternative<FlagHit>(hit) ? onFlag : shape);
        return;
    }
    // A click with a slightly unsteady hand is not a drag.
    constexpr double steadyHand = 4;
    const double travel = event->position().x() - m_grip->pressX;
    if (m_drag->hasMoved() || std::abs(travel) >= steadyHand) {
        m_drag->moveTo(m_stage.lane(m_drag->bookmark().partition.partition).axis.boundaryNear(m_grip->poleX + travel));
        showDrag();
    }
}

void LogView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_grip && event->button() == Qt::LeftButton) {
        // A click leaves the flag in focus for the arrow keys. After a drag the ring would only be clutter.
        if (m_drag->hasMoved()) {
            m_focused.reset();
        }
        drop();
    }
}

void LogView::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const PartitionId lane = m_stage.laneAt(event->position().y());
    LogCamera& camera = m_stage.camera();
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoom(std::pow(1.3, notches.y()), event->position());
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y())) {
        if (camera.mode() == LogCamera::Mode::Folded) {
            camera.setMode(LogCamera::Mode::Zoomed);
        }
        camera.pan(offsetsOf(world(), {m_stage.topic(), lane}), lane, -(notches.x() + notches.y()) * camera.span() / 8);
        moveCamera();
    } else {
        event->ignore();
    }
}

void LogView::zoom(double factor, QPointF about)
{
    const LaneLayout lane = m_stage.lane(m_stage.laneAt(about.y()));
    m_stage.camera().zoom(factor, offsetsOf(world(), lane.partition), lane.partition.partition, lane.axis, about.x());
    moveCamera();
}

void LogView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_context.help == nullptr) {
        return;
    }
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard && focusedItem().index() != 0;
    const QPointF point = byKey ? rectOf(m_stage, focusedItem()).center() : event->pos();
    const LaneLayout lane = m_stage.lane(m_stage.laneAt(point.y()));
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const StageHit hit = hitAt(point);
    if (const auto* record = std::get_if<SelectedRecord>(&hit)) {
        const PartitionOffset place{record->partition, record->offset};
        for (const GroupId group : groupsWithMishap(place)) {
            menu->addAction(plainLabel(phrase(tr("Why did that happen to %1?"), nameOf(world(), group))), this,
                            [this, group, place] { askWhy(group, place); });
        }
        menu->addSeparator();
    }
    m_context.help->addTerms(*menu, marksAt(world(), lane, point).join(QLatin1String(", ")));
    menu->popup(mapToGlobal(point.toPoint()));
}

void LogView::focusOutEvent(QFocusEvent* /*event*/)
{
    endDrag();
}

void LogView::aim()
{
    std::vector<PartitionOffset> kept = m_pointedAt;
    if (const auto* selected = m_context.view->selected<SelectedRecord>()) {
        kept.push_back({selected->partition, selected->offset});
    }
    m_stage.keepInView(std::move(kept));
    m_stage.follow([this](GroupId group, TopicPartition partition) {
        return m_traffic != nullptr && m_traffic->awaits(Trip::Kind::Commit, group, partition);
    });
    m_isMoving = m_context.animates();
    if (m_isMoving) {
        m_context.view->motionClock().requestFrame();
    } else {
        m_stage.finishMotion();
    }
    update();
    emit laidOut();
}

void LogView::follow()
{
    aim();
    // The preview of a drag holds only for the world that it was worked out in. Real clients do not wait for a drag,
    // and neither does their clock, so there it lasts.
    if (!m_context.session->realClients().isLive()) {
        endDrag();
    }
}

void LogView::animate(Millis elapsed)
{
    if (m_isMoving) {
        m_isMoving = m_stage.advance(elapsed);
        if (m_isMoving) {
            m_context.view->motionClock().requestFrame();
        }
        update();
        emit laidOut();
    }
}

void LogView::moveCamera()
{
    aim();
    m_stage.finishMotion();
    emit cameraChanged();
}

void LogView::withhold(const Spoilers& marks)
{
    m_withheld = marks;
    emit laidOut();
    update();
}

void LogView::paintLane(QPainter& painter, const LaneLayout& lane, bool& hatchingIsNamed) const
{
    const World& world = m_context.world();
    if (lane.bounds.top() > 0 && m_stage.metrics().density >= LaneMetrics::Density::Tight) {
        painter.fillRect(QRectF(lane.bounds.topLeft(), QSizeF(lane.bounds.width(), 1)), m_context.theme.colours.grid);
    }
    LogPainter(painter, m_stage.metrics(), lane, world, *m_context.view, m_context.session->keyTints(), m_withheld)
        .paint();

    std::vector<TrackPainter> tracks;
    tracks.reserve(lane.tracks.size());
    for (const TrackLayout& track : lane.tracks) {
        tracks.emplace_back(painter, m_stage.metrics(), lane, track, world, *m_context.view, m_withheld).paintMarks();
    }
    std::ranges::for_each(tracks.rbegin(), tracks.rend(), &TrackPainter::paintFlags);
    for (const TrackPainter& track : tracks) {
        using enum TrackPainter::Caption;
        const bool isFirst = &track == tracks.data() && lane.bounds.top() == 0 && !m_context.isGuided();
        const bool namesHatching = !isFirst && track.hasHatching() && !std::exchange(hatchingIsNamed, true);
        const auto unlessFirst = namesHatching ? Hatching : None;
        const auto ofFlag = m_context.isSlide ? StillBookmark : Bookmark;
        track.paintNotes(isFirst ? ofFlag : unlessFirst);
    }

    if (m_focused && m_focused->partition == lane.partition) {
        const TrackPainter track(painter, m_stage.metrics(), lane, lane.track(m_focused->group), world, *m_context.view,
                                 m_withheld);
        if (m_drag && m_drag->hasMoved()) {
            track.paintDrag(draggedFlag(lane), m_drag->target());
        } else if (hasFocus()) {
            track.paintFocus();
        }
    }
}

StageHit LogView::hitAt(QPointF point) const
{
    return hitTest(m_context.world(), m_stage.lane(m_stage.laneAt(point.y())), point);
}

FlagLayout LogView::draggedFlag(const LaneLayout& lane) const
{
    return m_stage.flagAt(lane.axis, lane.track(m_drag->bookmark().group).row, m_drag->target(),
                          static_cast<double>(m_drag->target()));
}

void LogView::showDrag()
{
    if (!m_bubble) {
        m_bubble = new Bubble(m_context.theme, window());
    }
    const LaneLayout lane = m_stage.lane(m_drag->bookmark().partition.partition);
    QRect around = draggedFlag(lane).body.toAlignedRect();
    around.setTop(qRound(lane.cells.top()));
    Sentence preview = m_drag->preview();
    if (!m_grip) {
        preview.detail += u'\n' + tr("Enter drops it here, Esc cancels.");
    }
    m_bubble->showBy(around.translated(mapTo(window(), QPoint())), preview);
    update();
}

void LogView::drop()
{
    const std::optional<Action> move = m_drag ? m_drag->drop() : std::nullopt;
    endDrag();
    if (move) {
        m_context.session->perform(*move);
    }
}

void LogView::endDrag()
{
    if (m_drag) {
        m_drag.reset();
        m_grip.reset();
        m_bubble->hide();
        unsetCursor();
    }
    update();
}

} // namespace offsetlab
