#include "ui/session/player.h"

#include "core/views/directory.h"
#include "ui/session/commentary.h"
#include "ui/session/forecaster.h"
#include "ui/session/real_clients.h"
#include "ui/session/session.h"

#include <algorithm>
#include <vector>

using namespace std::chrono_literals;

namespace offsetlab {

namespace {

// Simulating for longer than this in one frame would make clicks feel late.
constexpr Millis frameBudget = 20ms;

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

struct NextEvent {
    Millis at = never;
    Importance level{};
};

/// In either run; or, if there is none that important, any at all. The runs must stay as they are meanwhile.
Task<NextEvent> nextEventIn(std::vector<Session*> runs, Importance least)
{
    NextEvent next;
    for (std::size_t index = 0; index < 2 * runs.size() && (next.at == never || index != runs.size()); ++index) {
        next.level = index < runs.size() ? least : Importance::Routine;
        Task<std::optional<Millis>> search = runs[index % runs.size()]->timeline().nextEventTime(next.level);
        while (search.advance()) {
            co_yield search.progress();
        }
        const std::optional<Millis> found = search.finish();
        next.at = found && *found < next.at ? *found : next.at;
    }
    co_return next;
}

} // namespace

Player::Hold::Hold(Player& player)
    : m_player(player)
{
    ++m_player.m_holds;
    m_player.updateClock();
}

Player::Hold::~Hold()
{
    --m_player.m_holds;
    m_player.updateClock();
}

Player::Player(Session& session)
    : m_session(session)
{
    connect(&m_clock, &PlaybackClock::frame, this, &Player::runFrame);
    connect(&m_clock, &PlaybackClock::speedReachedChanged, this, &Player::speedReachedChanged);
}

void Player::setPlaying(bool playing)
{
    if (!playing && m_session.realClients().holdTheClock()) {
        return;
    }
    const bool leavesFastForward = m_playing && !playing && speed() > 1;
    if (playing && now() >= m_stop) {
        emit heldAtStop();
    }
    m_playing = playing && now() < m_stop && !limitReached(m_session.world());
    updateClock();
    emit playbackChanged();
    if (m_playing) {
        m_session.stayHere();
    } else if (leavesFastForward) {
        // The banner has been changing seldom, and now has time to catch up.
        m_session.publish(Session::Move::Played);
    }
}

void Player::halt(const std::function<void()>& showWhy)
{
    m_playing = false;
    showWhy();
    setPlaying(false);
}

void Player::setSpeed(double speed)
{
    speed = speed != 1 && m_session.realClients().holdTheClock() ? 1 : speed;
    m_clock.set(m_clock.isRunning(), speed, now());
    emit playbackChanged();
}

void Player::setPauseRule(PauseRule rule)
{
    m_pauseRule = std::move(rule);
    emit playbackChanged();
}

void Player::stepTick()
{
    if (m_session.realClients().holdTheClock()) {
        return;
    }
    setPlaying(false);
    m_session.withinMemory([this] { skipTo(roundUp(now() + 1ms, tick())); });
}

void Player::stepToEvent(Importance least)
{
    if (m_session.realClients().holdTheClock()) {
        return;
    }
    setPlaying(false);
    m_session.stayHere();
    m_session.m_search.start(nextEventIn(m_session.runs(), least), [this](NextEvent next) {
        if (next.at == never) {
            m_session.announce(Narrator::nothingComing());
        } else {
            m_session.travel(next.at, Session::Move::Played,
                             [next](Session& run) { run.m_commentary->spotlight(next.level); });
        }
    });
}

void Player::skipTo(Millis time, const std::function<void(Millis)>& onProgress)
{
    if (m_session.realClients().holdTheClock()) {
        return;
    }
    Timeline& timeline = m_session.m_timeline;
    time = std::min(time, m_stop);
    // The banner depends on what came shortly before, so the last stretch is told step by step.
    const Millis toldFrom = time - 1min;
    m_session.stayHere();
    while (now() < time) {
        if (now() < toldFrom) {
            timeline.strideTowards(toldFrom);
        } else {
            m_session.tell(Session::Move::Played);
            timeline.advanceTo(std::min(time, now() + 100ms));
        }
        if (onProgress) {
            onProgress(now());
        }
    }
    m_session.stayHere();
    m_session.publish(Session::Move::Played);
}

void Player::cutTo(Millis time)
{
    skipTo(time);
    emit cut();
}

void Player::runFrame(Millis elapsed)
{
    const Millis before = now();
    playFor(elapsed);
    // A frame between two ticks has time to spare, which the frame of the next tick has not.
    if (now() == before && isPlaying()) {
        for (Session* run : m_session.runs()) {
            run->m_forecaster->renewIfDueWithin(forecastLead);
        }
    }
    m_clock.measure(now(), tick());
}

void Player::playFor(Millis elapsed)
{
    m_session.withinMemory([&] { playFrame(elapsed); });
}

void Player::playFrame(Millis elapsed)
{
    const QDeadlineTimer budget(frameBudget, Qt::PreciseTimer);
    const Millis due = m_clock.earn(elapsed, tick());
    if (due == 0ms) {
        return;
    }
    m_session.stayHere();
    const std::int64_t storedBefore = mostStored();
    const auto isHalted = [this] { return limitReached(m_session.world()).has_value(); };
    // Ever longer strides, until the time is made up or the budget is spent. What is left over is let go.
    const Millis target = std::min(roundUp(now() + 1ms, tick()) + due - tick(), m_stop);
    std::optional<Cue> cue;
    for (Millis stride = tick(); !cue && now() < target && !budget.hasExpired() && !isHalted();
         stride += roundUp(stride / 4, tick())) {
        cue = advanceWatchfully(std::min(target, roundUp(now() + 1ms, tick()) + stride - tick()), budget);
    }
    const bool isFull = mostStored() > std::max(worryingRecords, storedBefore);
    const bool isShort = !hasMemoryToSpare();
    if (!cue && !isFull && !isShort) {
        if (now() >= m_stop || isHalted()) {
            setPlaying(false);
        }
        m_session.publish(Session::Move::Played);
        return;
    }
    const auto sayWhy = [cue, isShort, time = now()](Session& run) {
        if (!cue) {
            run.m_commentary->announce(isShort ? Narrator::outOfMemory(false) : Narrator::logsFull(worryingRecords));
        } else if (cue->at > time) {
            run.m_commentary->await(cue);
        } else {
            run.m_commentary->spotlight(*cue);
        }
    };
    halt([&] { m_session.publish(Session::Move::Played, sayWhy); });
}

std::optional<Cue> Player::advanceWatchfully(Millis time, const QDeadlineTimer& budget)
{
    const Millis lead = m_pauseRule.tickBefore ? tick() : 0ms;
    // Having stopped before a cue, it must be let through.
    const std::optional<Cue>& awaited = m_session.m_commentary->awaited();
    const Millis after = awaited ? roundUp(awaited->at, tick()) : now();
    std::optional<Cue> cue;
    for (const Session* run : m_pauseRule.cues.empty() ? std::vector<Session*>() : m_session.runs()) {
        if (std::optional<Cue> found = run->timeline().nextCue(m_pauseRule.cues, after, time + lead)) {
            time = roundUp(found->at, tick()) - lead;
            cue = std::move(found);
        }
    }
    // A tick that is too much for one frame is played over several. Looking for cues has already cost as much.
    do {
        m_session.m_timeline.strideTowards(time);
    } while (now() < time && !limitReached(m_session.world()) && (!budget.hasExpired() || !m_pauseRule.cues.empty()));
    m_session.stayHere();
    return cue;
}

std::int64_t Player::mostStored() const
{
    std::int64_t most = 0;
    for (const Session* run : m_session.runs()) {
        most = std::max(most, storedRecords(run->world()));
    }
    return most;
}

void Player::updateClock()
{
    m_clock.set(m_playing && m_holds == 0 && !m_session.realClients().isLive(), speed(), now());
}

Millis Player::now() const
{
    return m_session.timeline().now();
}

Millis Player::tick() const
{
    return m_session.timeline().scenario().run.tick;
}

} // namespace offsetlab
