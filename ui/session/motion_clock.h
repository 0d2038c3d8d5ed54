#pragma once

#include "core/base/types.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace offsetlab {

/// The time by which things move on the stage, which goes on while the run is paused. It ticks only while it is wanted.
class MotionClock : public QObject {
    Q_OBJECT

public:
    explicit MotionClock(QObject* parent = nullptr);

    /// Asks for one more advanced().
    void requestFrame();
    /// From now on only advance() moves it, as for the frames of a film.
    void detachFromWallClock();
    void advance(Millis elapsed);

signals:
    void advanced(offsetlab::Millis elapsed);

private:
    QTimer m_timer{this};
    QElapsedTimer m_sinceFrame;
    bool m_isWanted = false;
    bool m_followsWallClock = true;
};

} // namespace offsetlab
