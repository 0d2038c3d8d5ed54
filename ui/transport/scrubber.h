#pragma once

#include "ui/kit/bubble.h"
#include "ui/session/session.h"

#include <QPointer>
#include <QWidget>

namespace offsetlab {

/// The whole run as a line, with its landmarks above it and a clock for a handle. It is black and grey, since colour
/// and flags belong to the groups' bookmarks.
class Scrubber : public QWidget {
    Q_OBJECT

public:
    explicit Scrubber(Session& session, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);
    double xOf(Millis time) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void refresh();
    QRectF track() const;
    Millis timeAt(double x) const;
    std::vector<Cue> cuesAt(QPointF point) const;
    void showBubble(double x, const Sentence& sentence);
    void paintLandmark(QPainter& painter, const Landmark& landmark) const;

    Session& m_session;
    Theme m_theme;
    QIcon m_handle;
    /// It holds still during a drag.
    Millis m_end{1};
    bool m_dragging = false;
    /// A child of the window, so that it can reach beyond this bar.
    QPointer<Bubble> m_bubble;
};

} // namespace offsetlab
