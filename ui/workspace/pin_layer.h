#pragma once

#include "ui/session/ui_context.h"
#include "ui/stage/stage_layout.h"
#include "ui/workspace/pointing.h"

#include <QPointer>

namespace offsetlab {

class LogView;

/// Lies over the panels, and shows a prediction on the log that it is about: a pin, or the records picked. While the
/// question is open, it takes that log's clicks.
class PinLayer : public QWidget {
    Q_OBJECT

public:
    /// It follows the context, which must last as long.
    PinLayer(const UiContext& context, QWidget* parent);

    void mark(const std::optional<StageAnswer>& answer);
    /// For panels that have taken the place of others.
    void markAgain() { mark(m_answer); }

signals:
    void replied(const offsetlab::Reply& reply);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Pin {
        Offset offset{};
        QString words;
        QColor colour;
        /// Which way its label flies: -1 or 1.
        int side = 1;
    };

    LaneLayout lane() const;
    std::optional<Offset> offsetAt(const QWidget& widget, QPointF point) const;
    void take(Offset offset);
    void paintPins(QPainter& painter, const LaneLayout& lane) const;
    /// Returns where its label ends.
    double paintPin(QPainter& painter, const LaneLayout& lane, const Pin& pin, double notBefore = 0) const;
    void paintPicks(QPainter& painter, const LaneLayout& lane) const;
    double xOf(const LaneLayout& lane, Offset offset) const;

    const UiContext& m_context;
    std::optional<StageAnswer> m_answer;
    QPointer<LogView> m_log;
    QList<QPointer<QWidget>> m_watched;
    std::optional<Offset> m_hovered;
};

} // namespace offsetlab
