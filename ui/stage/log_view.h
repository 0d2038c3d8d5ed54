#pragma once

#include "ui/stage/bubble.h"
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
    void showWholeLog();
    void followEnd();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void cameraChanged();
    /// The keyboard has gone to a flag in this lane, which should be scrolled into view.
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
    void stepDrag(int key);
    void drop();
    void endDrag();
    void moveFocus(int tracks);

    UiContext m_context;
    TopicId m_topic;
    StageLayout m_stage;
    KeyTints m_tints;
    QTimer m_animation;
    QElapsedTimer m_sinceAnimated;
    std::optional<BookmarkDrag> m_drag;
    std::optional<Grip> m_grip;
    std::optional<BookmarkId> m_focused;
    /// A child of the window, so that it can reach beyond this view.
    QPointer<Bubble> m_bubble;
};

} // namespace offsetlab
