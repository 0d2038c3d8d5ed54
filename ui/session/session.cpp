#include "ui/session/session.h"

#include "core/sim/status.h"

#include <cmath>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

constexpr Millis frameInterval = 16ms;
// Simulating for longer than this in one frame would make clicks feel late.
constexpr Millis frameBudget = 20ms;
// After a stall, such as a sleeping laptop, the scene carries on from where the class last saw it.
constexpr Millis longestFrame = 250ms;
constexpr Millis timeToRead = 4500ms;

/// A log without limits, left at top speed, would otherwise use up the machine's memory.
constexpr std::int64_t mostStoredRecords = 10'000'000;

} // namespace

Session::Session(Scenario scenario, Start start, QObject* parent)
    : QObject(parent)
    , m_timeline(std::move(scenario))
    , m_storyteller(m_timeline)
{
    m_frameTimer.setInterval(frameInterval);
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_frameTimer, &QTimer::timeout, this, &Session::runFrame);
    setPlaying(start == Start::Playing);
}

Sentence Session::banner() const
{
    Sentence sentence = m_storyteller.sentence();
    const auto waits = [this](const Group& group) { return isInUpheaval(world(), group.id); };
    if (!m_playing && m_gestureTime == m_timeline.now() && std::ranges::any_of(world().groups(), waits)) {
        sentence.detail += u' ' + tr("Press Play to let time pass.");
    }
    return sentence;
}

void Session::open(Scenario scenario, Start start)
{
    emit aboutToOpen();
    m_timeline = Timeline(std::move(scenario));
    m_storyteller = Storyteller(m_timeline);
    m_gestureTime.reset();
    m_owed = 0;
    m_speed = 1;
    emit opened();
    setPlaying(start == Start::Playing);
    emit changed();
}

void Session::restart()
{
    open(m_timeline.scenario(), m_playing ? Start::Playing : Start::Paused);
}

void Session::perform(const Action& action)
{
    m_timeline.perform(action);
    m_gestureTime = m_timeline.now();
    followEvents();
    emit changed();
    emit performed(action);
}

void Session::setPlaying(bool playing)
{
    const bool leavesFastForward = m_playing && !playing && m_speed > 1;
    m_playing = playing;
    updateTimer();
    emit playbackChanged();
    if (leavesFastForward) {
        // The banner has been changing seldom, and now has time to catch up.
        followEvents();
        emit changed();
    }
}

void Session::setHeld(bool held)
{
    m_held = held;
    updateTimer();
}

void Session::setSpeed(double speed)
{
    m_speed = speed;
    m_owed = 0;
    emit playbackChanged();
}

void Session::stepTick()
{
    setPlaying(false);
    skipTo(nextTick());
}

void Session::stepToEvent(Importance least)
{
    setPlaying(false);
    for (const Importance level : {least, Importance::Routine}) {
        if (const std::optional<Millis> time = m_timeline.nextEventTime(level)) {
            m_timeline.advanceTo(*time);
            followEvents();
            m_storyteller.spotlight(m_timeline, level);
            emit changed();
            return;
        }
    }
    m_storyteller.announce(Narrator::nothingComing(), m_timeline.now());
    emit changed();
}

void Session::skipTo(Millis time)
{
    // The banner depends on what came shortly before, so the last stretch is told step by step.
    m_timeline.advanceTo(time - 1min);
    followEvents();
    while (m_timeline.now() < time) {
        m_timeline.advanceTo(std::min(time, m_timeline.now() + 100ms));
        followEvents();
    }
    emit changed();
}

void Session::runFrame()
{
    const Millis elapsed = std::min(Millis{m_sinceLastFrame.restart()}, longestFrame);
    m_owed += static_cast<double>(elapsed.count()) * m_speed;
    const Millis tick = m_timeline.scenario().run.tick;
    const Millis due = tick * (Millis{std::llround(std::floor(m_owed))} / tick);
    if (due == 0ms) {
        return;
    }
    m_owed -= static_cast<double>(due.count());

    const std::int64_t storedBefore = world().broker().storedRecords();
    // Ever longer strides, until the time is made up or the budget is spent. What is left over is let go.
    const Millis target = std::min(m_timeline.now() + due, longestRun);
    for (Millis stride = tick; m_timeline.now() < target && !m_sinceLastFrame.hasExpired(frameBudget.count());
         stride += roundUp(stride / 4, tick)) {
        m_timeline.advanceTo(std::min(target, m_timeline.now() + stride));
    }
    followEvents();
    if (world().broker().storedRecords() > std::max(mostStoredRecords, storedBefore)) {
        setPlaying(false);
        m_storyteller.announce(Narrator::logsFull(mostStoredRecords), m_timeline.now());
    }
    emit changed();
}

void Session::updateTimer()
{
    if (m_playing && !m_held) {
        m_sinceLastFrame.start();
        m_frameTimer.start();
    } else {
        m_frameTimer.stop();
    }
}

void Session::followEvents()
{
    const double pace = m_playing ? std::max(m_speed, 1.0) : 1.0;
    m_storyteller.follow(m_timeline, std::chrono::duration_cast<Millis>(timeToRead * pace));
}

Millis Session::nextTick() const
{
    return roundUp(m_timeline.now() + 1ms, m_timeline.scenario().run.tick);
}

} // namespace offsetlab
