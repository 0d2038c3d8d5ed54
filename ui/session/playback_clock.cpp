#include "ui/session/playback_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

using namespace std::chrono_literals;

namespace offsetlab {

namespace {

constexpr Millis frameInterval = 16ms;
// After a stall, such as a sleeping laptop, the scene carries on from where the class last saw it.
constexpr Millis longestFrame = 250ms;

} // namespace

PlaybackClock::PlaybackClock()
{
    m_frames.setTimerType(Qt::PreciseTimer);
    connect(&m_frames, &QTimer::timeout, this,
            [this] { emit frame(std::min(Millis{m_sinceLastFrame.restart()}, longestFrame)); });
}

void PlaybackClock::set(bool running, double speed, Millis now)
{
    m_owedMillis = std::exchange(m_speed, speed) == speed ? m_owedMillis : 0;
    m_sinceMeasured.start();
    m_sinceLastFrame.start();
    m_measuredFrom = now;
    running ? m_frames.start(frameInterval) : m_frames.stop();
    if (std::exchange(m_speedReached, std::nullopt)) {
        emit speedReachedChanged();
    }
}

Millis PlaybackClock::earn(Millis elapsed, Millis tick)
{
    m_owedMillis += static_cast<double>(elapsed.count()) * m_speed;
    const Millis due = tick * (Millis{std::llround(std::floor(m_owedMillis))} / tick);
    m_owedMillis -= static_cast<double>(due.count());
    return due;
}

void PlaybackClock::measure(Millis now, Millis tick)
{
    const Millis elapsed{m_sinceMeasured.elapsed()};
    if (!isRunning() || elapsed < 1s) {
        return;
    }
    // What is earned but not yet a whole tick is no shortfall.
    const Millis gained = now - std::exchange(m_measuredFrom, now);
    const bool fallsShort = std::chrono::duration<double>(gained + tick) / elapsed < 0.85 * m_speed;
    m_speedReached = fallsShort ? std::optional(std::chrono::duration<double>(gained) / elapsed) : std::nullopt;
    m_sinceMeasured.start();
    emit speedReachedChanged();
}

} // namespace offsetlab
