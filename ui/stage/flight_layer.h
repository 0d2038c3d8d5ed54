#pragma once

#include "ui/stage/lane_strip.h"

namespace offsetlab {

/// Lies over the close-up, and carries records down from row to row, and a commit's number up.
class FlightLayer : public QWidget {
    Q_OBJECT

public:
    /// They must all last as long as this does.
    FlightLayer(const UiContext& context, const LogView& log, const LaneStrip& memory, const LaneStrip& world,
                const Traffic& traffic, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Flight {
        const Trip* trip = nullptr;
        Offset offset{};
        QRectF box;
    };

    std::vector<Flight> flights() const;
    void repaintWhatMoved();

    UiContext m_context;
    const LogView& m_log;
    const LaneStrip& m_memory;
    const LaneStrip& m_world;
    const Traffic& m_traffic;
    QRect m_painted;
};

} // namespace offsetlab
