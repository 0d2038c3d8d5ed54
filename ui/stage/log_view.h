#pragma once

#include "core/teaching/lesson.h"
#include "ui/kit/bubble.h"
#include "ui/stage/stage_hit.h"

#include <QPointer>
#include <QWidget>

namespace offsetlab {

class Traffic;

/// One topic's partitions, with the groups' tracks. Turns the pointer and the keyboard into selections and drags.
class LogView : public QWidget {
    Q_OBJECT

public:
    /// With `traffic`, which must last as long, a flag moves only once its commit has arrived.
    LogView(const UiContext& context, const LaneChoice& choice, const Traffic* traffic = nullptr,
            QWidget* parent = nullptr);
    ~LogView() override;

    const StageLayout& stage() const { return m_stage; }
    const World& world() const { return m_context.world(); }
    const ViewOptions& options() const { return m_context.view->options(); }
    /// The flag or the record that the keyboard is on.
    StageHit focusedItem() const;
    void setCameraMode(LogCamera::Mode mode);
    const Spoilers& withheld() const { return m_withheld; }
    /// Keeps these out of the folds, while a lesson points at them.
    void keepInView(std::vector<PartitionOffset> places);
    /// Leaves these marks out, while a lesson asks what they would tell.
    void withhold(const Spoilers& marks);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void cameraChanged();
    /// Its cells may have moved.
    void laidOut();
    /// The keyboard has gone to this lane, which should be scrolled into view.
    void focusMoved(const QRect& lane);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// Where a flag was taken hold of, so that it does not jump under the pointer.
    struct Grip {
        double pressX = 0;
        double poleX = 0;
    };

    void aim();
    void follow();
    void animate(Millis elapsed);
    void moveCamera();
    void zoom(double factor, QPointF about);
    void paintLane(QPainter& painter, const LaneLayout& lane, bool& hatchingIsNamed) const;
    void goCloser(const StageHit& hit, QPointF point);
    std::vector<GroupId> groupsWithMishap(PartitionOffset record) const;
    void askWhy(GroupId group, PartitionOffset record) const;
    StageHit hitAt(QPointF point) const;
    FlagLayout draggedFlag(const LaneLayout& lane) const;

    void showDrag();
    void drop();
    void endDrag();

    // log_view_keys.cpp
    void pressOnFlag(QKeyEvent* event);
    void stepDrag(int key);
    void stepRecord(int key);
    void moveFocus(int rows);
    void focusRecord(PartitionId lane, Offset offset);
    void announceFocus();

    UiContext m_context;
    const Traffic* m_traffic;
    StageLayout m_stage;
    Spoilers m_withheld;
    std::vector<PartitionOffset> m_pointedAt;
    bool m_isMoving = false;
    std::optional<BookmarkDrag> m_drag;
    std::optional<Grip> m_grip;
    std::optional<BookmarkId> m_focused;
    /// In place of a flag.
    std::optional<PartitionOffset> m_focusedRecord;
    /// A child of the window, so that it can reach beyond this view.
    QPointer<Bubble> m_bubble;
};

} // namespace offsetlab
