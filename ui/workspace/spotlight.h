#pragma once

#include "ui/session/ui_context.h"
#include "ui/workspace/pointing.h"

#include <QWidget>

namespace offsetlab {

/// Lies over the panels, and rings the parts that a lesson points at. It lets the pointer through.
class Spotlight : public QWidget {
    Q_OBJECT

public:
    /// It follows the context, which must last as long.
    Spotlight(const UiContext& context, QWidget* parent);

    /// Also selects what asks for that, scrolls it into view, and has the logs leave out what is withheld.
    void point(const Pointing& pointing);
    /// For panels that have taken the place of others.
    void pointAgain() { point(std::exchange(m_pointing, {})); }

    /// Where one of them is now. It has no place if it is out of sight, or does not exist at this moment.
    QList<QRectF> placesOf(const Spot& spot) const;
    QList<QRectF> placesOf(const Action& task) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<QRectF> visiblePart(const QWidget* widget, const QRectF& part) const;
    QList<QRectF> placesInLogs(const Spot& spot) const;
    QList<QRectF> placesOnMaps(const Spot& spot) const;
    QList<QRectF> placesOfTag(const QString& tag) const;
    Selection selectionFor(const Spot& spot) const;
    void bringIntoFocus() const;
    void reveal() const;

    const UiContext& m_context;
    Pointing m_pointing;
    QList<QRectF> m_painted;
};

} // namespace offsetlab
