#pragma once

#include "ui/session/ui_context.h"
#include "ui/workspace/pointing.h"

namespace offsetlab {

class Spotlight;

/// Lies over the panels while a step is written. It takes every click, and tells which part was clicked.
class SpotPicker : public QWidget {
    Q_OBJECT

public:
    /// The context and the spotlight, whose geometry it must have, must last as long.
    SpotPicker(const UiContext& context, const Spotlight& spotlight, QWidget* parent);

signals:
    void picked(const offsetlab::Spot& spot);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Spot> spotsNear(QPointF point) const;
    /// The smallest that is there, and its place.
    std::optional<std::pair<Spot, QRectF>> spotAt(QPointF point) const;

    const UiContext& m_context;
    const Spotlight& m_spotlight;
    QRectF m_hovered;
};

} // namespace offsetlab
