#include "ui/session/motion_clock.h"

namespace offsetlab {

MotionClock::MotionClock(QObject* parent)
    : QObject(parent)
{
    m_timer.setInterval(16);
    m_timer.callOnTimeout(this, [this] { advance(Millis{m_sinceFrame.restart()}); });
}

void MotionClock::requestFrame()
{
    m_isWanted = true;
    if (m_followsWallClock && !m_timer.isActive()) {
        m_sinceFrame.start();
        m_timer.start();
    }
}

void MotionClock::detachFromWallClock()
{
    m_followsWallClock = false;
    m_timer.stop();
}

void MotionClock::advance(Millis elapsed)
{
    m_isWanted = false;
    emit advanced(elapsed);
    if (!m_isWanted) {
        m_timer.stop();
    }
}

} // namespace offsetlab
