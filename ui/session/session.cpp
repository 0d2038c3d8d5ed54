#include "ui/session/session.h"

#include "core/views/history.h"
#include "core/views/real_clients.h"
#include "ui/session/commentary.h"
#include "ui/session/forecaster.h"
#include "ui/session/real_clients.h"
#include "ui/session/terminal_session.h"
#include "ui/text/time_text.h"

#include <algorithm>
#include <utility>

using namespace std::chrono_literals;

namespace offsetlab {

Session::Session(Scenario scenario, Start start, QObject* parent)
    : QObject(parent)
    , m_timeline({})
    , m_commentary(std::make_unique<Commentary>(m_timeline))
    , m_forecaster(std::make_unique<Forecaster>(m_timeline))
    , m_player(std::make_unique<Player>(*this))
    , m_terminal(std::make_unique<TerminalSession>(*this))
    , m_realClients(std::make_unique<RealClients>(*this))
{
    // A longer replay goes on between events, so that the window still answers.
    m_timeline.setWorkLimit(workInSlice);
    m_catchUpTimer.setSingleShot(true);
    connect(&m_catchUpTimer, &QTimer::timeout, this, &Session::catchUp);
    connect(m_forecaster.get(), &Forecaster::renewed, this, &Session::outlookChanged);
    connect(m_player.get(), &Player::playbackChanged, this, [this] {
        m_preparingUntil = m_preparingUntil == never && !m_player->isPlaying() ? m_timeline.now() : m_preparingUntil;
    });
    open(std::move(scenario), start);
}

Session::~Session() = default;

Sentence Session::banner() const
{
    return m_commentary->banner(!player().isPlaying() && m_timeline.now() < player().stop());
}

std::optional<Outlook> Session::outlook(GroupId group) const
{
    return hasHadRealClients(world(), group) ? std::nullopt : m_forecaster->outlook(group, player().isPlaying());
}

void Session::open(Scenario scenario, Start start)
{
    m_realClients->hangUp();
    const bool plays = start == Start::Playing && !scenario.clock;
    m_player->setStop(longestRun);
    m_preparingUntil = scenario.clock.value_or(Clock{}).now;
    bool fits = true;
    try {
        load(std::move(scenario));
    } catch (const std::bad_alloc&) {
        m_timeline.abandonRun();
        fits = false;
    }
    m_outline = outlineOf(world());
    tell(Move::Jumped);
    emit opened();
    m_player->setSpeed(1);
    if (!fits) {
        abandonRuns();
        return;
    }
    publish(Move::Jumped);
    m_player->setPlaying(plays);
    m_preparingUntil = m_player->isPlaying() ? never : m_preparingUntil;
}

void Session::restage(Scenario scenario)
{
    m_realClients->stop();
    m_player->setPlaying(false);
    m_keyTints = KeyTints(scenario);
    // What comes next is done at this very moment, so the replay cannot be left for later.
    m_timeline.restage(std::move(scenario));
    publish(Move::Jumped);
}

void Session::announce(Sentence sentence)
{
    m_commentary->announce(std::move(sentence));
    emit changed();
}

void Session::lead(Session& follower)
{
    m_follower = &follower;
    follower.m_leader = this;
    // The two share what one seek may do.
    for (Session* run : runs()) {
        run->m_timeline.setWorkLimit(workInSlice / 2);
    }
}

void Session::setFocus(const std::string& group, const Sentence& opening)
{
    m_commentary->setFocus({group, opening});
}

void Session::finishJobs()
{
    m_search.finish();
    while (m_catchUpTimer.isActive()) {
        m_catchUpTimer.stop();
        catchUp();
    }
    for (const Session* run : runs()) {
        run->m_forecaster->finish();
    }
}

void Session::performAll(const std::vector<Action>& actions)
{
    m_leader->withinMemory([this] { m_leader->stayHere(); });
    const bool isPreparing = !player().isPlaying() && m_timeline.now() <= m_leader->m_preparingUntil;
    const Phase phase = isPreparing ? Phase::Preparing : Phase::Playing;
    m_leader->edit([&](EditedScenario& scenario, Clock clock) { return scenario.perform(actions, phase, clock); },
                   Move::Played,
                   [forkNote = TimeText::fork(m_timeline)](Session& run) { run.m_commentary->noteGesture(forkNote); });
    for (const Action& action : actions) {
        emit performed(action);
    }
}

void Session::revise(const Scenario& scenario, const Edit& edit)
{
    if (m_realClients->holdTheClock()) {
        return;
    }
    this->edit([&](EditedScenario& old, Clock clock) { return old.revise(scenario, edit, clock); }, Move::Jumped);
}

void Session::restart()
{
    if (m_realClients->holdTheClock()) {
        return;
    }
    edit(&EditedScenario::restart, Move::Jumped);
    m_preparingUntil = player().isPlaying() ? never : 0ms;
    player().setSpeed(1);
}

void Session::forgetFuture()
{
    if (m_realClients->holdTheClock()) {
        return;
    }
    withinMemory([this] { stayHere(); });
    edit(&EditedScenario::forgetFuture, Move::Jumped,
         [](Session& run) { run.m_commentary->announce(TimeText::futureForgotten()); });
}

void Session::undo()
{
    if (m_timeline.nextUndo() != nullptr && !m_realClients->holdTheClock()) {
        player().setPlaying(false);
        edit(&EditedScenario::undo, Move::Jumped,
             [](Session& run) { run.m_commentary->announce(TimeText::undone(run.m_timeline)); });
    }
}

void Session::redo()
{
    if (m_timeline.nextRedo() != nullptr && !m_realClients->holdTheClock()) {
        player().setPlaying(false);
        edit(&EditedScenario::redo, Move::Jumped,
             [](Session& run) { run.m_commentary->announce(TimeText::redone(run.m_timeline)); });
    }
}

void Session::goTo(const Event& event)
{
    travel(tickOf(event.at), Move::Jumped, [this, event](Session& run) {
        if (&run == this) {
            m_commentary->spotlight(event);
        }
    });
}

void Session::showUpTo(const Event& event)
{
    travel(tickOf(event.at), Move::Jumped, [event](Session& run) {
        run.m_timeline.showUpTo(event);
        run.m_commentary->spotlight(event);
    });
}

void Session::goTo(const Cue& cue)
{
    travel(tickOf(cue.at), Move::Jumped, [cue](Session& run) { run.m_commentary->spotlight(cue); });
}

void Session::returnTo(Millis time, bool playing)
{
    travel(time, Move::Jumped, [playing](Session& run) {
        QMetaObject::invokeMethod(&run, [&run, playing] { run.player().setPlaying(playing); }, Qt::QueuedConnection);
    });
}

void Session::stepBack()
{
    goTo(tickOf(m_timeline.now()) - m_timeline.scenario().run.tick);
}

void Session::goToPreviousEvent(Importance least)
{
    for (const Importance level : {least, Importance::Routine}) {
        const auto& events = m_timeline.history().events(level).events();
        const auto next = std::ranges::partition_point(
            events, [this](const Event& each) { return tickOf(each.at) < m_timeline.now(); });
        if (next != events.begin()) {
            travel(tickOf(std::prev(next)->at), Move::Jumped,
                   [level](Session& run) { run.m_commentary->spotlight(level); });
            return;
        }
    }
    goTo(0ms);
}

void Session::goToNextLandmark()
{
    const std::vector<Landmark>& all = m_timeline.landmarks();
    const auto next =
        std::ranges::find_if(all, [this](const Landmark& each) { return each.first.at > m_timeline.now(); });
    next == all.end() ? goTo(m_timeline.reached()) : goTo(next->first);
}

void Session::goToPreviousLandmark()
{
    const std::vector<Landmark>& all = m_timeline.landmarks();
    const auto previous = std::ranges::find_if(
        all.rbegin(), all.rend(), [this](const Landmark& each) { return tickOf(each.first.at) < m_timeline.now(); });
    previous == all.rend() || previous->first.at == 0ms ? goTo(0ms) : goTo(previous->first);
}

std::vector<Session*> Session::runs()
{
    return m_follower != nullptr ? std::vector{this, m_follower} : std::vector{this};
}

void Session::load(Scenario scenario)
{
    m_player->setPlaying(false);
    const Millis time = scenario.clock.value_or(Clock{}).now;
    m_keyTints = KeyTints(scenario);
    m_timeline.replace(std::move(scenario));
    if (m_leader == this) {
        m_timeline.seek(time);
    }
}

void Session::edit(const Editing& editing, Move move, const Telling& telling)
{
    emit aboutToEdit(editing);
    withinMemory([&] {
        // A follower that is still on its way must be edited at the same moment.
        const Clock clock = m_timeline.clock();
        for (Session* run : runs()) {
            run->m_timeline.edit([&](EditedScenario& scenario, Clock /*own*/) { return editing(scenario, clock); });
            run->m_commentary->await(std::nullopt);
            run->m_forecaster->forget();
        }
        publish(move, telling);
    });
    emit edited();
}

void Session::travel(Millis time, Move move, const Telling& telling)
{
    if (m_realClients->holdTheClock()) {
        return;
    }
    player().setPlaying(false);
    withinMemory([&] {
        m_timeline.seek(std::min(time, player().stop()));
        publish(move, telling);
    });
}

void Session::stayHere()
{
    m_search.cancel();
    m_onArrival = nullptr;
    for (Session* run : runs()) {
        run->m_timeline.advanceTo(m_timeline.now());
    }
}

// Both runs are moved before either is shown, since a widget may read both.
void Session::publish(Move move, const Telling& telling)
{
    if (m_follower != nullptr) {
        m_follower->m_timeline.seek(m_timeline.now());
    }
    show(move, telling);
}

void Session::show(Move move, const Telling& telling)
{
    m_search.cancel();
    const std::optional<Millis> goingTo = destination();
    m_onArrival = goingTo ? telling : nullptr;
    move = goingTo ? Move::Jumped : move;
    bool isReshaped = false;
    for (Session* run : runs()) {
        run->tell(move);
        if (goingTo) {
            run->m_commentary->announce(TimeText::travelling(*goingTo));
        } else if (telling) {
            telling(*run);
        }
        const SceneOutline outline = outlineOf(run->world());
        isReshaped = std::exchange(run->m_outline, outline) != outline || isReshaped;
    }
    if (isReshaped) {
        // A new producer brings keys of its own.
        for (Session* run : runs()) {
            run->m_keyTints = KeyTints(run->m_timeline.scenario());
        }
        emit structureChanged();
    }
    for (Session* run : runs()) {
        if (move == Move::Jumped) {
            emit run->jumped();
        }
        emit run->changed();
    }
    if (m_leader == this && (goingTo || !std::ranges::all_of(runs(), &Timeline::isSurveyed, &Session::m_timeline))) {
        m_catchUpTimer.start();
    }
}

void Session::tell(Move move)
{
    if (move == Move::Jumped) {
        m_commentary->startOver();
        m_forecaster->forget();
    } else {
        m_commentary->follow(player().isPlaying() ? std::max(player().speedReached().value_or(player().speed()), 1.0)
                                                  : 1.0);
    }
}

std::optional<Millis> Session::destination() const
{
    return m_timeline.destination() || m_follower == nullptr ? m_timeline.destination()
                                                             : m_follower->m_timeline.destination();
}

void Session::catchUp()
{
    withinMemory([this] {
        if (const std::optional<Millis> goingTo = destination()) {
            // The leader waits for its follower, so that they are never far apart.
            if (m_follower == nullptr || !m_follower->m_timeline.destination()) {
                m_timeline.seek(*goingTo);
            }
            publish(Move::Jumped, std::exchange(m_onArrival, nullptr));
            return;
        }
        for (Session* run : runs()) {
            if (!run->m_timeline.isSurveyed()) {
                run->m_timeline.survey();
                emit run->landmarksChanged();
                m_catchUpTimer.start();
            }
        }
    });
}

/// If memory runs out in `work`, it pauses and says so, with the scenario still whole.
void Session::withinMemory(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::bad_alloc&) {
        abandonRuns();
    }
}

void Session::abandonRuns()
{
    m_realClients->stop();
    for (Session* run : runs()) {
        run->m_timeline.abandonRun();
    }
    m_player->halt(
        [this] { show(Move::Jumped, [](Session& run) { run.m_commentary->announce(Narrator::outOfMemory(true)); }); });
}

} // namespace offsetlab
