#include "ui/session/session.h"

#include "core/views/status.h"
#include "ui/text/time_text.h"
#include "core/views/directory.h"

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

constexpr Millis timeToRead = 4500ms;
/// About an hour of the opening scene. A longer replay goes on between events, so that the window still answers.
constexpr std::int64_t patience = 100'000;

} // namespace

Session::Session(Scenario scenario, Start start, QObject* parent)
    : QObject(parent)
    , m_timeline({})
    , m_storyteller(m_timeline)
{
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    m_catchUpTimer.setSingleShot(true);
    connect(&m_frameTimer, &QTimer::timeout, this, &Session::runFrame);
    connect(&m_catchUpTimer, &QTimer::timeout, this, &Session::catchUp);
    open(std::move(scenario), start);
}

Sentence Session::banner() const
{
    if (const std::optional<RunLimit> limit = limitReached(world())) {
        return Narrator::halted(*limit);
    }
    Sentence sentence = m_storyteller.sentence();
    if (!m_gestureTime) {
        return sentence;
    }
    const Millis age = m_timeline.now() - *m_gestureTime;
    const auto waits = [this](const Group& group) { return isUnsettled(world(), group.id); };
    if (!m_forkNote.isEmpty() && age < timeToRead) {
        sentence.detail += u' ' + m_forkNote;
    } else if (!isPlaying() && age == 0ms && m_timeline.now() < m_stop
               && std::ranges::any_of(world().groups(), waits)) {
        sentence.detail += u' ' + tr("Press Play to let time pass.");
    }
    return sentence;
}

std::optional<Refusal> Session::refusalOf(const Action& action) const
{
    std::optional<Refusal> refusal;
    World(world()).apply(action, [&refusal](const Event& event) {
        if (const auto* refused = std::get_if<event::Refused>(&event.body)) {
            refusal = refused->refusal;
        }
    });
    return refusal;
}

const Outlook& Session::outlook(GroupId group) const
{
    if (!m_forecast || !m_forecast->outlooks.contains(group) || forecastExpiresWithin(0ms)) {
        renewForecast();
    }
    m_forecast->wasRead = true;
    return m_forecast->outlooks.at(group);
}

bool Session::forecastExpiresWithin(Millis time) const
{
    return m_forecast
           && (m_timeline.now() >= m_forecast->validUntil
               || (m_timeline.now() + time - m_forecast->madeAt >= 1s
                   && (!isPlaying() || m_forecast->fresh.remainingTimeAsDuration() <= time)));
}

// Playing ahead can cost a frame or more, so while the clock runs it gets a small share of the wall clock.
void Session::renewForecast() const
{
    QElapsedTimer cost;
    cost.start();
    const ActionsAhead ahead = m_timeline.actionsAhead();
    // A later gesture is somebody's doing, and the past must read as it did before that was made.
    const auto scripted = std::ranges::find(ahead, false, &TimedAction::after);
    m_forecast = Forecast{outlooks(world(), scripted == ahead.end() ? never : scripted->at), m_timeline.now(),
                          ahead.empty() ? never : ahead.front().at};
    m_forecast->fresh.setRemainingTime(std::max(700ms, 200 * Millis{cost.elapsed()}));
}

void Session::open(Scenario scenario, Start start)
{
    const bool plays = start == Start::Playing && !scenario.clock;
    m_stop = longestRun;
    m_preparingUntil = scenario.clock.value_or(Clock{}).now;
    bool fits = true;
    try {
        load(std::move(scenario));
    } catch (const std::bad_alloc&) {
        m_timeline.abandonRun();
        fits = false;
    }
    m_cast = Cast(world());
    tell(Move::Jumped);
    emit opened();
    setSpeed(1);
    if (!fits) {
        show(Move::Jumped, [](Session& run) { run.m_storyteller.announce(Narrator::outOfMemory(true), 0ms); });
        return;
    }
    publish(Move::Jumped);
    setPlaying(plays);
    m_preparingUntil = m_playing ? never : m_preparingUntil;
}

void Session::restage(Scenario scenario)
{
    const Millis time = scenario.clock.value_or(Clock{}).now;
    load(std::move(scenario));
    // What comes next is done at this very moment, so the replay cannot be left for later.
    m_timeline.advanceTo(time);
    publish(Move::Jumped);
}

void Session::announce(Sentence sentence)
{
    m_storyteller.announce(std::move(sentence), m_timeline.now());
    m_gestureTime.reset();
    emit changed();
}

void Session::load(Scenario scenario)
{
    setPlaying(false);
    const Millis time = scenario.clock.value_or(Clock{}).now;
    m_timeline.replace(std::move(scenario));
    if (m_leader == this) {
        m_timeline.setWorkLimit(patience);
        m_timeline.seek(time);
    }
}

void Session::lead(Session& follower)
{
    m_follower = &follower;
    follower.m_leader = this;
    follower.m_timeline.setWorkLimit(std::numeric_limits<std::int64_t>::max());
    connect(this, &Session::playbackChanged, &follower, &Session::playbackChanged);
}

void Session::setFocus(const Storyteller::Focus& focus)
{
    m_focus = focus;
    m_storyteller = Storyteller(m_timeline, m_focus);
}

void Session::perform(const Action& action)
{
    performAll({action});
}

void Session::performAll(const std::vector<Action>& actions)
{
    const QString forkNote = TimeText::fork(m_timeline);
    const bool isPreparing = !isPlaying() && m_timeline.now() <= m_leader->m_preparingUntil;
    const Timeline::Phase phase = isPreparing ? Timeline::Phase::Preparing : Timeline::Phase::Playing;
    m_leader->edit([&](Timeline& timeline) { timeline.performAll(actions, phase); }, Move::Played,
                   [&forkNote](Session& run) {
                       run.m_gestureTime = run.m_timeline.now();
                       run.m_forkNote = forkNote;
                       if (run.m_focus) {
                           run.m_storyteller.spotlight(run.m_timeline, Importance::Notable);
                       }
                   });
    for (const Action& action : actions) {
        emit performed(action);
    }
}

void Session::revise(const Scenario& scenario, const Edit& edit)
{
    this->edit([&](Timeline& timeline) { timeline.revise(scenario, edit); }, Move::Jumped);
}

void Session::restart()
{
    edit(&Timeline::restart, Move::Jumped);
    m_preparingUntil = m_playing ? never : 0ms;
    setSpeed(1);
}

void Session::forgetFuture()
{
    edit(&Timeline::forgetFuture, Move::Jumped,
         [](Session& run) { run.m_storyteller.announce(TimeText::futureForgotten(), timeOf(run.world())); });
}

void Session::undo()
{
    if (m_timeline.nextUndo() != nullptr) {
        setPlaying(false);
        edit(&Timeline::undo, Move::Jumped,
             [](Session& run) { run.m_storyteller.announce(TimeText::undone(run.m_timeline), timeOf(run.world())); });
    }
}

void Session::redo()
{
    if (m_timeline.nextRedo() != nullptr) {
        setPlaying(false);
        edit(&Timeline::redo, Move::Jumped,
             [](Session& run) { run.m_storyteller.announce(TimeText::redone(run.m_timeline), timeOf(run.world())); });
    }
}

void Session::goTo(Millis time)
{
    travel(time);
}

void Session::goTo(const Event& event)
{
    travel(roundUp(event.at, tick()), [this, &event](Session& run) {
        if (&run == this) {
            m_storyteller.spotlight(m_timeline, event);
        }
    });
}

void Session::goTo(const Cue& cue)
{
    travel(roundUp(cue.at, tick()), [&cue](Session& run) { run.m_storyteller.spotlight(run.m_timeline, cue); });
}

void Session::stepBack()
{
    travel(roundUp(m_timeline.now(), tick()) - tick());
}

void Session::goToPreviousEvent(Importance least)
{
    for (const Importance level : {least, Importance::Routine}) {
        const std::deque<Event>& events = m_timeline.history().events(level).events();
        const auto previous = std::ranges::find_if(events.rbegin(), events.rend(), [this](const Event& each) {
            return roundUp(each.at, tick()) < m_timeline.now();
        });
        if (previous != events.rend()) {
            travel(roundUp(previous->at, tick()),
                   [level](Session& run) { run.m_storyteller.spotlight(run.m_timeline, level); });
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
    next == all.end() ? goTo(m_timeline.reached()) : goTo(Cue(next->first));
}

void Session::goToPreviousLandmark()
{
    const std::vector<Landmark>& all = m_timeline.landmarks();
    const auto previous = std::ranges::find_if(all.rbegin(), all.rend(), [this](const Landmark& each) {
        return roundUp(each.first.at, tick()) < m_timeline.now();
    });
    previous == all.rend() || previous->first.at == 0ms ? goTo(0ms) : goTo(Cue(previous->first));
}

std::vector<Session*> Session::runs()
{
    return m_follower != nullptr ? std::vector{this, m_follower} : std::vector{this};
}

void Session::edit(const Editing& change, Move move, const Telling& telling)
{
    emit aboutToEdit(change);
    withinMemory([&] {
        for (Session* run : runs()) {
            change(run->m_timeline);
            run->m_awaited.reset();
            run->m_forecast.reset();
        }
        publish(move, telling);
    });
    emit edited();
}

void Session::travel(Millis time, const Telling& telling)
{
    setPlaying(false);
    withinMemory([&] {
        m_timeline.seek(std::min(time, m_stop));
        publish(Move::Jumped, telling);
    });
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
    const std::optional<Millis> destination = m_timeline.destination();
    for (Session* run : runs()) {
        run->tell(move);
        if (destination) {
            run->m_storyteller.announce(TimeText::travelling(*destination), m_timeline.now());
        } else if (telling) {
            telling(*run);
        }
    }
    bool castChanged = false;
    for (Session* run : runs()) {
        const Cast cast(run->world());
        castChanged = std::exchange(run->m_cast, cast) != cast || castChanged;
    }
    if (castChanged) {
        emit structureChanged();
    }
    for (Session* run : runs()) {
        run->notify(move);
    }
    if (m_leader == this && (destination || !m_timeline.isSurveyed())) {
        m_catchUpTimer.start();
    }
}

void Session::withinMemory(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::bad_alloc&) {
        for (Session* run : runs()) {
            run->m_timeline.abandonRun();
        }
        m_playing = false;
        show(Move::Jumped, [](Session& run) { run.m_storyteller.announce(Narrator::outOfMemory(true), 0ms); });
        setPlaying(false);
    }
}

void Session::tell(Move move)
{
    if (move == Move::Jumped) {
        m_storyteller = Storyteller(m_timeline, m_focus);
        m_gestureTime.reset();
        m_forecast.reset();
        m_awaited.reset();
        return;
    }
    const double pace = isPlaying() ? std::max(speedReached().value_or(speed()), 1.0) : 1.0;
    m_storyteller.follow(m_timeline, std::chrono::duration_cast<Millis>(timeToRead * pace));
    if (m_awaited && m_timeline.now() >= m_awaited->at) {
        m_storyteller.spotlight(m_timeline, *std::exchange(m_awaited, std::nullopt));
    }
}

void Session::notify(Move move)
{
    if (move == Move::Jumped) {
        emit jumped();
    }
    emit changed();
}

void Session::catchUp()
{
    withinMemory([this] {
        if (const std::optional<Millis> destination = m_timeline.destination()) {
            m_timeline.seek(*destination);
            publish(Move::Jumped);
        } else if (!m_timeline.isSurveyed()) {
            m_timeline.survey();
            emit landmarksChanged();
            m_catchUpTimer.start();
        }
    });
}

} // namespace offsetlab
