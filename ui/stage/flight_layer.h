#pragma once

#include "ui/stage/log_view.h"

#include <QElapsedTimer>
#include <QTimer>

namespace offsetlab {

/// Lies over the window and flies each new record from its producer to its cell. The record is in the log already.
class FlightLayer : public QWidget {
    Q_OBJECT

public:
    /// The maps must last as long as this does, and may change meanwhile.
    FlightLayer(const UiContext& context, const std::map<ProducerId, QWidget*>& producers,
                const std::map<TopicId, LogView*>& logs, QWidget* parent);

    void setTheme(const Theme& theme) { m_context.theme = theme; }
    std::size_t flightCount() const { return m_flights.size(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Flight {
        QPointF from;
        PartitionOffset to;
        QColor tint;
        QElapsedTimer age;
        QRectF box;
    };

    void startAfresh();
    void launchNewRecords();
    void advance();
    QPointF mapped(const QWidget* widget, QPointF point) const;

    UiContext m_context;
    const std::map<ProducerId, QWidget*>& m_producers;
    const std::map<TopicId, LogView*>& m_logs;
    std::map<TopicPartition, Offset> m_seenUntil;
    std::vector<Flight> m_flights;
    QTimer m_timer{this};
};

} // namespace offsetlab
