#include "core/timeline/replay.h"

#include "core/scenario/editing.h"

#include <algorithm>
#include <span>

namespace offsetlab {

namespace {

Scenario setUpOf(const Scenario& scenario)
{
    return {{.seed = scenario.run.seed, .tick = scenario.run.tick},
            scenario.broker,
            scenario.topics,
            scenario.producers,
            scenario.groups};
}

} // namespace

Replay::Replay(Keep keep)
    : m_keep(keep)
    , m_main{Playback({}, keep)}
{
}

void Replay::start(const Scenario& scenario, Millis reached)
{
    m_setUp = setUpOf(scenario);
    m_log = inRunningOrder(scenario.actions);
    m_journal = scenario.journal;
    m_reached = reached;
    forgetFrom(Millis{0});
    restore(Millis{0});
}

void Replay::follow(const Scenario& scenario, Clock clock)
{
    Scenario setUp = setUpOf(scenario);
    ActionLog log = inRunningOrder(scenario.actions);
    const auto [inOld, inNew] = std::ranges::mismatch(m_log, log);
    const Millis callsPart = m_journal.partingFrom(scenario.journal);
    const Millis parting =
        setUp != m_setUp ? Millis{0}
                         : std::min({inOld == m_log.end() ? never : inOld->at, inNew == log.end() ? never : inNew->at,
                                     callsPart, clock.reached + Millis{1}});
    const bool carriesOn = setUp == m_setUp && callsPart > clock.now && onlyAddsGestures(log, clock);
    m_setUp = std::move(setUp);
    m_log = std::move(log);
    m_journal = scenario.journal;
    m_main.playback.follow(m_journal);
    m_reached = clock.reached;
    if (carriesOn) {
        // The present world needs no replay: the gestures simply come next.
        forgetFrom(clock.now + Millis{1});
        m_checkpoints.dropFrom(clock.now);
        for (const Cue& cue : m_main.playback.step(m_log, clock.now).cues) {
            m_landmarks.add(cue);
        }
        return;
    }
    forgetFrom(parting);
    if (playback().now() >= parting) {
        restore(clock.now);
    }
}

void Replay::abandon()
{
    m_surveyor.reset();
    m_checkpoints = {};
    // What the run held must go before anything is allocated.
    std::ignore = Playback(std::move(m_main.playback));
    restore(Millis{0});
    // Surveying would only run out again.
    m_surveyed = m_reached;
}

void Replay::rewindFor(Millis time)
{
    const Playback* checkpoint = m_checkpoints.latestBy(time);
    if (time < playback().now() || (checkpoint != nullptr && checkpoint->now() > playback().now())) {
        restore(time);
    }
}

std::shared_ptr<CallReply> Replay::receive(const Journal& journal)
{
    m_journal = journal;
    m_main.playback.follow(m_journal);
    const Stride stride = m_main.playback.step(m_log, playback().now());
    for (const Cue& cue : stride.cues) {
        m_landmarks.add(cue);
    }
    m_main.work += stride.work;
    return stride.reply;
}

void Replay::showUpTo(const Event& event)
{
    const Millis now = playback().now();
    const auto end = std::ranges::upper_bound(m_log, now, {}, &TimedAction::at);
    auto next =
        std::find_if(m_log.begin(), end, [now](const TimedAction& each) { return each.after && each.at == now; });
    if (next == end) {
        return;
    }
    restore(event.at - Millis{1});
    ActionLog shown(m_log.begin(), next);
    bool hasHappened = false;
    const auto watch = [&](const Event& each) { hasHappened = hasHappened || each == event; };
    while (m_main.playback.step(shown, now, watch).reached < now) { }
    while (!hasHappened && next != end) {
        shown.push_back(*next++);
        m_main.playback.step(shown, now, watch);
    }
    m_isPartway = true;
}

void Replay::finishMoment()
{
    if (std::exchange(m_isPartway, false)) {
        m_main.playback.step(m_log, playback().now());
    }
}

void Replay::survey(std::int64_t workLimit)
{
    if (m_checkpoints.holdsDropped() || isSurveyed()) {
        m_checkpoints.freeDropped();
        return;
    }
    if (!m_surveyor) {
        const Playback* checkpoint = m_checkpoints.latestBy(m_surveyed);
        m_surveyor = {checkpoint != nullptr && checkpoint->now() > playback().now() ? *checkpoint : playback()};
        m_surveyor->playback.follow(m_journal);
    }
    play(*m_surveyor, m_reached, workLimit);
    if (isSurveyed()) {
        m_surveyor.reset();
    }
}

/// Whether the log has all that has run so far, and then gestures of this very moment, which is the present.
bool Replay::onlyAddsGestures(const ActionLog& log, Clock clock) const
{
    const auto upToNow = [clock](const ActionLog& each) {
        return std::span(each.begin(), std::ranges::upper_bound(each, clock.now, {}, &TimedAction::at));
    };
    const std::span<const TimedAction> run = upToNow(m_log);
    const std::span<const TimedAction> wanted = upToNow(log);
    return clock == Clock{playback().now(), playback().now()} && m_surveyed >= clock.now && wanted.size() > run.size()
           && std::ranges::equal(run, wanted.first(run.size())) && wanted[run.size()].at == clock.now
           && wanted[run.size()].after;
}

void Replay::forgetFrom(Millis time)
{
    m_checkpoints.dropFrom(time);
    m_landmarks.dropFrom(time);
    m_surveyed = std::min(m_surveyed, time - Millis{1});
    m_surveyor.reset();
}

void Replay::restore(Millis time)
{
    const Playback* checkpoint = m_checkpoints.latestBy(time);
    m_isPartway = false;
    m_main = {checkpoint != nullptr ? *checkpoint : Playback(m_setUp, m_keep)};
    m_main.playback.follow(m_journal);
}

// It takes one step at least, because a new playback has yet to run what is due at time 0.
std::int64_t Replay::play(Cursor& cursor, Millis time, std::int64_t workLimit)
{
    std::int64_t work = 0;
    Stride stride;
    do {
        stride = cursor.playback.step(m_log, time);
        for (const Cue& cue : stride.cues) {
            if (cue.at > m_surveyed) {
                m_landmarks.add(cue);
            }
        }
        m_surveyed = std::max(m_surveyed, stride.reached);
        work += stride.work;
        cursor.work += stride.work;
        if (m_keep == Keep::History && cursor.work >= Checkpoints::spacing(cursor.playback)) {
            const Playback* passed = m_checkpoints.latestBy(stride.reached);
            if (passed == nullptr || passed->now() <= cursor.since) {
                m_checkpoints.add(cursor.playback);
            }
            cursor.since = stride.reached;
            cursor.work = 0;
        }
    } while (stride.reached < time && work < workLimit);
    m_reached = std::max(m_reached, stride.reached);
    return work;
}

} // namespace offsetlab
