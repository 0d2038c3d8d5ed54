#pragma once

#include "core/base/types.h"

#include <QElapsedTimer>
#include <QTimer>

#include <optional>

namespace offsetlab {

/// Turns the wall clock into frames and simulated time, and measures the speed that is really reached.
class PlaybackClock : public QObject {
    Q_OBJECT

public:
    PlaybackClock();

    bool isRunning() const { return m_frames.isActive(); }
    double speed() const { return m_speed; }
    /// Set while the machine does not keep up with speed().
    std::optional<double> speedReached() const { return m_speedReached; }

    /// Also starts measuring afresh, from the simulated time `now`.
    void set(bool running, double speed, Millis now);
    /// The whole ticks that this much of the wall clock has earned. The rest is kept for the next frame.
    Millis earn(Millis elapsed, Millis tick);
    void measure(Millis now, Millis tick);

signals:
    void frame(offsetlab::Millis elapsed);
    void speedReachedChanged();

private:
    QTimer m_frames;
    QElapsedTimer m_sinceLastFrame;
    double m_speed = 1;
    double m_owedMillis = 0;
    /// When the present measurement began, on both clocks.
    QElapsedTimer m_sinceMeasured;
    Millis m_measuredFrom{};
    std::optional<double> m_speedReached;
};

} // namespace offsetlab
