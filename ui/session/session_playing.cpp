#include "ui/text/time_text.h"
#include "ui/session/session.h"
#include "core/views/directory.h"

#include <cmath>

// Moving a session forward: against the wall clock, or in steps.
namespace offsetlab {
namespace {

using namespace std::chrono_literals;

constexpr Millis frameInterval = 16ms;
// Simulating for longer than this in one frame would make clicks feel late.
constexpr Millis frameBudget = 20ms;
// After a stall, such as a sleeping laptop, the scene carries on from where the class last saw it.
constexpr Millis longestFrame = 250ms;
/// Longer than from one tick to the next, at normal speed.
constexpr Millis forecastLead = 150ms;
/// Early enough that the retention can still be shortened before the run reaches its limit.
constexpr std::int64_t worryingRecords = mostStoredRecords / 2;

/// Drawing and saving cannot recover from a failed allocation, so playing stops while there is still room for them.
bool hasMemoryToSpare()
{
    constexpr std::size_t reserve = 64'000'000;
    void* const block = ::operator new(reserve, std::nothrow);
    const bool found = block != nullptr;
    ::operator delete(block);
    return found;
}

} // namespace

void Session::setPlaying(bool playing)
{
    const bool leavesFastForward = m_playing && !playing && m_speed > 1;
    if (playing && m_timeline.now() >= m_stop) {
        emit heldAtStop();
    }
    m_preparingUntil = m_preparingUntil == never && !playing ? m_timeline.now() : m_preparingUntil;
    playing = playing && m_timeline.now() < m_stop && !limitReached(world());
    m_playing = playing;
    updateTimer();
    emit playbackChanged();
    if (playing) {
        // Playing gives up a long replay where it has got to.
        m_timeline.advanceTo(m_timeline.now());
    } else if (leavesFastForward) {
        // The banner has been changing seldom, and now has time to catch up.
        publish(Move::Played);
    }
}

Session::Hold::Hold(Session& session)
    : m_session(*session.m_leader)
{
    ++m_session.m_holds;
    m_session.updateTimer();
}

Session::Hold::~Hold()
{
    --m_session.m_holds;
    m_session.updateTimer();
}

void Session::setSpeed(double speed)
{
    m_speed = speed;
    m_owed = 0;
    updateTimer();
    emit playbackChanged();
}

void Session::setPauseRule(PauseRule rule)
{
    m_pauseRule = std::move(rule);
    emit playbackChanged();
}

void Session::stepTick()
{
    setPlaying(false);
    withinMemory([this] { skipTo(roundUp(m_timeline.now() + 1ms, tick())); });
}

void Session::stepToEvent(Importance least)
{
    setPlaying(false);
    withinMemory([&] {
        for (const Importance level : {least, Importance::Routine}) {
            Millis time = never;
            for (const Session* run : runs()) {
                time = std::min(time, run->m_timeline.nextEventTime(level).value_or(never));
            }
            if (time != never) {
                m_timeline.advanceTo(std::min(time, m_stop));
                publish(Move::Played, [level](Session& run) { run.m_storyteller.spotlight(run.m_timeline, level); });
                return;
            }
        }
        announce(Narrator::nothingComing());
    });
}

void Session::skipTo(Millis time, const std::function<void(Millis)>& onProgress)
{
    time = std::min(time, m_stop);
    // The banner depends on what came shortly before, so the last stretch is told step by step.
    const Millis toldFrom = time - 1min;
    // Skipping gives up a long replay where it has got to.
    m_timeline.advanceTo(m_timeline.now());
    while (m_timeline.now() < time) {
        if (m_timeline.now() < toldFrom) {
            m_timeline.strideTowards(toldFrom);
        } else {
            tell(Move::Played);
            m_timeline.advanceTo(std::min(time, m_timeline.now() + 100ms));
        }
        if (onProgress) {
            onProgress(m_timeline.now());
        }
    }
    publish(Move::Played);
}

void Session::runFrame()
{
    const Millis before = m_timeline.now();
    playFor(std::min(Millis{m_sinceLastFrame.restart()}, longestFrame));
    // A frame between two ticks has time to spare, which the frame of the next tick has not.
    if (m_timeline.now() == before && forecastExpiresWithin(forecastLead) && m_forecast->wasRead) {
        renewForecast();
    }
    measureSpeed();
}

void Session::measureSpeed()
{
    const Millis elapsed{m_sinceMeasured.elapsed()};
    if (!m_frameTimer.isActive() || elapsed < 1s) {
        return;
    }
    // What is earned but not yet a whole tick is no shortfall.
    const Millis gained = m_timeline.now() - std::exchange(m_measuredFrom, m_timeline.now());
    const double speed = std::chrono::duration<double>(gained) / elapsed;
    const bool fallsShort = std::chrono::duration<double>(gained + tick()) / elapsed < 0.85 * m_speed;
    m_speedReached = fallsShort ? std::optional(speed) : std::nullopt;
    m_sinceMeasured.start();
    emit speedReachedChanged();
}

void Session::playFor(Millis elapsed)
{
    withinMemory([&] { playFrame(elapsed); });
}

void Session::playFrame(Millis elapsed)
{
    const QDeadlineTimer budget(frameBudget, Qt::PreciseTimer);
    m_owed += static_cast<double>(elapsed.count()) * m_speed;
    const Millis due = tick() * (Millis{std::llround(std::floor(m_owed))} / tick());
    if (due == 0ms) {
        return;
    }
    m_owed -= static_cast<double>(due.count());
    const std::int64_t storedBefore = mostStored();

    // Ever longer strides, until the time is made up or the budget is spent. What is left over is let go.
    const Millis target = std::min(roundUp(m_timeline.now() + 1ms, tick()) + due - tick(), m_stop);
    std::optional<Cue> cue;
    for (Millis stride = tick(); !cue && m_timeline.now() < target && !budget.hasExpired() && !limitReached(world());
         stride += roundUp(stride / 4, tick())) {
        cue = advanceWatchfully(std::min(target, roundUp(m_timeline.now() + 1ms, tick()) + stride - tick()), budget);
    }
    const bool isFull = mostStored() > std::max(worryingRecords, storedBefore);
    const bool isShort = !hasMemoryToSpare();
    if (!cue && !isFull && !isShort) {
        if (m_timeline.now() >= m_stop || limitReached(world())) {
            setPlaying(false);
        }
        publish(Move::Played);
        return;
    }
    m_playing = false;
    publish(Move::Played, [&](Session& run) {
        if (!cue) {
            run.m_storyteller.announce(isShort ? Narrator::outOfMemory(false) : Narrator::logsFull(worryingRecords),
                                       m_timeline.now());
        } else if (cue->at > m_timeline.now()) {
            run.m_storyteller.announce(TimeText::aboutTo(*cue), m_timeline.now());
            run.m_awaited = cue;
        } else {
            run.m_storyteller.spotlight(run.m_timeline, *cue);
        }
    });
    setPlaying(false);
}

std::optional<Cue> Session::advanceWatchfully(Millis time, const QDeadlineTimer& budget)
{
    const Millis lead = m_pauseRule.tickBefore ? tick() : 0ms;
    // Having stopped before a cue, it must be let through.
    const Millis after = m_awaited ? roundUp(m_awaited->at, tick()) : m_timeline.now();
    std::optional<Cue> cue;
    for (const Session* run : m_pauseRule.cues.empty() ? std::vector<Session*>() : runs()) {
        if (std::optional<Cue> found = run->m_timeline.nextCue(m_pauseRule.cues, after, time + lead)) {
            time = roundUp(found->at, tick()) - lead;
            cue = std::move(found);
        }
    }
    // A tick that is too much for one frame is played over several. Looking for cues has already cost as much.
    do {
        m_timeline.strideTowards(time);
    } while (m_timeline.now() < time && !limitReached(world()) && (!budget.hasExpired() || !m_pauseRule.cues.empty()));
    for (Session* run : runs()) {
        run->m_timeline.advanceTo(m_timeline.now());
    }
    return cue;
}

std::int64_t Session::mostStored()
{
    std::int64_t most = 0;
    for (const Session* run : runs()) {
        most = std::max(most, run->world().broker().storedRecords());
    }
    return most;
}

void Session::updateTimer()
{
    m_sinceMeasured.start();
    m_measuredFrom = m_timeline.now();
    if (std::exchange(m_speedReached, std::nullopt)) {
        emit speedReachedChanged();
    }
    if (m_playing && m_holds == 0) {
        m_sinceLastFrame.start();
        m_frameTimer.start(frameInterval);
    } else {
        m_frameTimer.stop();
    }
}

} // namespace offsetlab
