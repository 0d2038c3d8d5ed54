#include "ui/stage/log_view.h"

#include "core/base/overloaded.h"
#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/stage/log_painter.h"
#include "ui/stage/mark_names.h"
#include "ui/stage/track_painter.h"

#include <QMouseEvent>
#include <QToolTip>

namespace offsetlab {

LogView::LogView(const UiContext& context, TopicId topic, QWidget* parent)
    : QWidget(parent)
    , m_context(context)
    , m_topic(topic)
    , m_stage(context.world(), topic, context.theme, context.windowParts.has_value())
    , m_tints(context.session->timeline().scenario(), context.theme.colours)
{
    setAccessibleName(phrase(tr("Partitions of %1"), nameOf(world(), topic)));
    setMouseTracking(true);
    // Otherwise every frame would draw the card's rounded ground again beneath it.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_animation.setInterval(16);
    connect(&m_animation, &QTimer::timeout, this, &LogView::animate);
    // Sliding would make going back in time look like a bookmark being moved.
    connect(context.session, &Session::jumped, this, &LogView::moveCamera);
    connect(context.session, &Session::changed, this, &LogView::follow);
    // A new producer brings keys of its own.
    connect(context.session, &Session::structureChanged, this,
            [this] { m_tints = KeyTints(m_context.session->timeline().scenario(), m_context.theme.colours); });
    connect(&context.session->player(), &Player::playbackChanged, this, &LogView::endDrag);
    connect(context.view, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
}

LogView::~LogView()
{
    delete m_bubble;
}

void LogView::showWholeLog()
{
    m_stage.camera().showWholeLog();
    moveCamera();
}

void LogView::followEnd()
{
    m_stage.camera().followEnd();
    moveCamera();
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
    if (event->type() == QEvent::ToolTip && !m_drag) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(describe(m_context.world(), hitAt(help->pos()))), this);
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
    for (int index = number(m_stage.laneAt(event->rect().top())); index <= last; ++index) {
        paintLane(painter, m_stage.lane(PartitionId{index}));
    }
}

void LogView::resizeEvent(QResizeEvent* /*event*/)
{
    m_stage.resize(size());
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
        const Offset under = m_stage.lane(lane).axis.boundaryNear(event->position().x());
        camera.zoom(std::pow(1.3, notches.y()), offsetsOf(world(), {m_topic, lane}), lane, static_cast<double>(under));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y())) {
        camera.pan(offsetsOf(world(), {m_topic, lane}), lane, -(notches.x() + notches.y()) * camera.span() / 8);
    } else {
        event->ignore();
        return;
    }
    moveCamera();
}

void LogView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_context.help == nullptr) {
        return;
    }
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard && focusedItem().index() != 0;
    const QPointF point = byKey ? rectOf(m_stage, focusedItem()).center() : event->pos();
    m_context.help->offerTerms(
        marksAt(world(), m_stage.lane(m_stage.laneAt(point.y())), point).join(QLatin1String(", ")),
        mapToGlobal(point.toPoint()));
}

void LogView::focusOutEvent(QFocusEvent* /*event*/)
{
    endDrag();
}

void LogView::follow()
{
    m_stage.follow();
    if (!m_context.animates() || m_stage.motion().empty()) {
        m_stage.motion().finish();
    } else if (!m_animation.isActive()) {
        m_sinceAnimated.start();
        m_animation.start();
    }
    // The preview of a drag holds only for the world that it was worked out in.
    endDrag();
}

void LogView::animate()
{
    if (!m_stage.motion().advance(Millis{m_sinceAnimated.restart()})) {
        m_animation.stop();
    }
    update();
}

void LogView::moveCamera()
{
    m_stage.follow();
    m_stage.motion().finish();
    update();
    emit cameraChanged();
}

void LogView::withhold(const Spoilers& marks)
{
    m_withheld = marks;
    update();
}

void LogView::paintLane(QPainter& painter, const LaneLayout& lane) const
{
    const World& world = m_context.world();
    if (lane.bounds.top() > 0) {
        painter.fillRect(QRectF(lane.bounds.topLeft(), QSizeF(lane.bounds.width(), 1)), m_context.theme.colours.grid);
    }
    LogPainter(painter, m_stage.metrics(), lane, world, *m_context.view, m_tints, m_withheld).paint();

    std::vector<TrackPainter> tracks;
    tracks.reserve(lane.tracks.size());
    for (const TrackLayout& track : lane.tracks) {
        tracks.emplace_back(painter, m_stage.metrics(), lane, track, world, *m_context.view).paintMarks(m_withheld);
    }
    std::ranges::for_each(tracks.rbegin(), tracks.rend(), &TrackPainter::paintFlags);
    std::ranges::for_each(tracks, &TrackPainter::paintNotes);

    if (m_focused && m_focused->partition == lane.partition) {
        const TrackPainter track(painter, m_stage.metrics(), lane, lane.track(m_focused->group), world,
                                 *m_context.view);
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
