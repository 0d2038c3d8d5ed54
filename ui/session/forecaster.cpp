#include "ui/session/forecaster.h"

#include "core/timeline/timeline.h"

#include <QElapsedTimer>

#include <algorithm>
#include <span>

using namespace std::chrono_literals;

namespace offsetlab {

Forecaster::Forecaster(const Timeline& timeline)
    : m_timeline(timeline)
{
}

std::optional<Outlook> Forecaster::outlook(GroupId group, bool isPlaying)
{
    if (!m_outlooks.contains(group) || expiresWithin(0ms, isPlaying)) {
        renew();
    }
    m_wasRead = true;
    const auto found = m_outlooks.find(group);
    return found == m_outlooks.end() ? std::nullopt : std::optional(found->second);
}

void Forecaster::renewIfDueWithin(Millis time)
{
    if (m_wasRead && expiresWithin(time, true)) {
        renew();
    }
}

void Forecaster::forget()
{
    m_job.cancel();
    m_outlooks.clear();
    m_wasRead = false;
}

// Both clocks must have moved on.
bool Forecaster::expiresWithin(Millis time, bool isPlaying) const
{
    const Millis now = m_timeline.now();
    return now >= m_validUntil
           || (now + time - m_madeAt >= 1s && (!isPlaying || m_fresh.remainingTimeAsDuration() <= time));
}

void Forecaster::renew()
{
    // On the way to another moment, it would be thrown away at the next step.
    if (m_job.isRunning() || m_timeline.destination()) {
        return;
    }
    QElapsedTimer cost;
    cost.start();
    const std::span<const TimedAction> ahead = m_timeline.actionsAhead();
    // A later gesture is somebody's doing, and the past must read as it did before that was made.
    const auto scripted = std::ranges::find(ahead, false, &TimedAction::after);
    m_madeAt = m_timeline.now();
    m_validUntil = ahead.empty() ? never : ahead.front().at;
    m_wasRead = m_isLate = false;
    m_job.start(outlooks(m_timeline.world(), scripted == ahead.end() ? never : scripted->at), [this](Outlooks made) {
        m_outlooks = std::move(made);
        if (m_isLate) {
            emit renewed();
        }
    });
    m_isLate = m_job.isRunning();
    // Playing ahead can cost a frame, so while the clock runs it gets a small share of the wall clock.
    m_fresh.setRemainingTime(std::max(700ms, 200 * Millis{cost.elapsed()}));
}

} // namespace offsetlab
