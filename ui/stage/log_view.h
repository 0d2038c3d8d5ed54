#pragma once

#include "core/teaching/lesson.h"
#include "ui/kit/bubble.h"
#include "ui/stage/key_tints.h"
#include "ui/stage/stage_hit.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace offsetlab {

/// One topic's partitions, with every group's track. Turns the pointer and the keyboard into selections and drags.
class LogView : public QWidget {
    Q_OBJECT

public:
    LogView(const UiContext& context, TopicId topic, QWidget* parent = nullptr);
    ~LogView() override;

    const StageLayout& stage() const { return m_stage; }
    const KeyTints& tints() const { return m_tints; }
    const World& world() const { return m_context.world(); }
    /// The flag or the record that the keyboard is on.
    StageHit focusedItem() const;
    void showWholeLog();
    void followEnd();
    /// Leaves these marks out, while a lesson asks what they would tell.
    void withhold(const Spoilers& marks);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void cameraChanged();
    /// The keyboard has gone to this lane, which should be scrolled into view.
    void focusMoved(const QRect& lane);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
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

    void follow();
    void animate();
    void moveCamera();
    void paintLane(QPainter& painter, const LaneLayout& lane) const;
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
    TopicId m_topic;
    StageLayout m_stage;
    KeyTints m_tints;
    Spoilers m_withheld;
    QTimer m_animation{this};
    QElapsedTimer m_sinceAnimated;
    std::optional<BookmarkDrag> m_drag;
    std::optional<Grip> m_grip;
    std::optional<BookmarkId> m_focused;
    /// In place of a flag.
    std::optional<PartitionOffset> m_focusedRecord;
    /// A child of the window, so that it can reach beyond this view.
    QPointer<Bubble> m_bubble;
};

} // namespace offsetlab
