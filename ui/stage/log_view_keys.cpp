#include "core/views/directory.h"
#include "ui/stage/log_view.h"

#include <QAccessible>
#include <QKeyEvent>

namespace offsetlab {

// The logs from the keyboard. Each lane has a row of records, and then one for each group's flag.

StageHit LogView::focusedItem() const
{
    if (m_focused) {
        return FlagHit{*m_focused};
    }
    return m_focusedRecord ? StageHit(recordAt(world(), *m_focusedRecord)) : StageHit();
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    if (!m_focused && !m_focusedRecord) {
        event->ignore();
        return;
    }
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        moveFocus(key == Qt::Key_Up ? -1 : 1);
    } else if (!m_drag && (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)) {
        zoom(key == Qt::Key_Minus ? 1 / 1.5 : 1.5, rectOf(m_stage, focusedItem()).topLeft() + QPointF(0, 1));
    } else if (!m_drag && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        goCloser(focusedItem(), rectOf(m_stage, focusedItem()).center());
    } else if (key == Qt::Key_W && m_focusedRecord) {
        const std::vector<GroupId> groups = groupsWithMishap(*m_focusedRecord);
        if (!groups.empty()) {
            askWhy(groups.front(), *m_focusedRecord);
        }
    } else if (m_focused) {
        pressOnFlag(event);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home || key == Qt::Key_End) {
        stepRecord(key);
    } else {
        event->ignore();
    }
}

void LogView::focusInEvent(QFocusEvent* event)
{
    if (!m_focused && !m_focusedRecord
        && (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)) {
        if (m_stage.groups().empty()) {
            focusRecord(m_stage.lanes().front(), Offset{0});
        } else {
            m_focused = BookmarkId{m_stage.groups().front(), {m_stage.topic(), m_stage.lanes().front()}};
        }
    }
    update();
}

void LogView::pressOnFlag(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Home:
    case Qt::Key_End:
        if (m_context.shows(Control::Drag)) {
            stepDrag(event->key());
        }
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter: drop(); break;
    case Qt::Key_Escape: endDrag(); break;
    case Qt::Key_L: m_context.view->toggle(SelectedLag{m_focused->group, m_focused->partition}); break;
    default: event->ignore();
    }
}

void LogView::stepDrag(int key)
{
    if (!m_drag) {
        m_drag.emplace(*m_context.session, *m_focused);
    }
    const OffsetRange log = offsetsOf(m_context.world(), m_focused->partition);
    switch (key) {
    case Qt::Key_Home: m_drag->moveTo(log.begin); break;
    case Qt::Key_End: m_drag->moveTo(log.end); break;
    default: m_drag->moveTo(m_drag->target() + (key == Qt::Key_Left ? -1 : 1));
    }
    showDrag();
}

void LogView::stepRecord(int key)
{
    const OffsetRange log = offsetsOf(world(), m_focusedRecord->partition);
    const std::map<int, Offset> targets{{Qt::Key_Left, m_focusedRecord->offset - 1},
                                        {Qt::Key_Right, m_focusedRecord->offset + 1},
                                        {Qt::Key_Home, log.begin},
                                        {Qt::Key_End, log.end}};
    focusRecord(m_focusedRecord->partition.partition, targets.at(key));
    announceFocus();
}

void LogView::moveFocus(int rows)
{
    endDrag();
    const std::vector<GroupId>& groups = m_stage.groups();
    const int perLane = static_cast<int>(groups.size()) + 1;
    const TopicPartition from = m_focused ? m_focused->partition : m_focusedRecord->partition;
    const int row = m_focused ? static_cast<int>(std::ranges::find(groups, m_focused->group) - groups.begin()) + 1 : 0;
    const int index = number(from.partition) - number(m_stage.lanes().front());
    const int next = std::clamp(index * perLane + row + rows, 0, m_stage.laneCount() * perLane - 1);
    const PartitionId lane = m_stage.lanes().at(indexOf(next / perLane));
    if (next % perLane == 0) {
        focusRecord(lane, m_stage.lane(lane).axis.cellAt(rectOf(m_stage, focusedItem()).center().x()));
    } else {
        if (std::exchange(m_focusedRecord, std::nullopt)) {
            m_context.view->select({});
        }
        m_focused = BookmarkId{groups[indexOf(next % perLane - 1)], {m_stage.topic(), lane}};
    }
    emit focusMoved(m_stage.lane(lane).bounds.toRect());
    announceFocus();
}

void LogView::focusRecord(PartitionId lane, Offset offset)
{
    const OffsetRange log = offsetsOf(world(), {m_stage.topic(), lane});
    m_focused.reset();
    m_focusedRecord = {{m_stage.topic(), lane}, std::max(log.begin, std::min(offset, log.end - 1))};
    m_context.view->select(log.empty() ? Selection() : recordAt(world(), *m_focusedRecord));

    const OffsetRange inView = m_stage.lane(lane).axis.visible();
    const Offset nearest = std::max(inView.begin, std::min(m_focusedRecord->offset, inView.end - 3));
    m_stage.camera().pan(log, lane, static_cast<double>(m_focusedRecord->offset - nearest));
    moveCamera();
}

void LogView::announceFocus()
{
    QAccessibleInterface* item =
        QAccessible::isActive() ? QAccessible::queryAccessibleInterface(this)->focusChild() : nullptr;
    if (item != nullptr) {
        QAccessibleEvent event(item, QAccessible::Focus);
        QAccessible::updateAccessibility(&event);
    }
}

} // namespace offsetlab
