#include "ui/course/lesson_player.h"

#include <QScopedValueRollback>

namespace offsetlab {

namespace {

constexpr Millis longestStepOnTheWallClock = std::chrono::seconds{12};

} // namespace

LessonPlayer::LessonPlayer(const ScenarioFile& file, Session& session, Occasion occasion)
    : Guide(file, session, occasion)
{
    // Queued, since the answer may be to restage the scene, which must wait until all have heard of the gesture.
    connect(&session, &Session::performed, this, [this](const Action& action) {
        if (!m_driving) {
            QMetaObject::invokeMethod(this, [this, action] { noteGesture(action); }, Qt::QueuedConnection);
        }
    });
    connect(&session, &Session::changed, this, [this] {
        if (!m_driving) {
            QMetaObject::invokeMethod(this, &LessonPlayer::watch, Qt::QueuedConnection);
        }
    });
}

Pointing LessonPlayer::pointing() const
{
    if (m_phase != Phase::Ready) {
        return {.spots = m_phase == Phase::Played ? step().thenSpots : step().spots,
                .withheld = script().withheld(m_index, m_phase != Phase::Trying),
                .answer = stageAnswer()};
    }
    // A question is answered from all that the window shows, and before its task is done.
    const bool isWaiting = isAsking() && (!m_given || step().question->asking != Asking::Choice);
    const bool hasTask = m_tasksDone < step().tasks.size() && !isWaiting;
    return {step().spots, hasTask ? std::optional(step().tasks[m_tasksDone]) : std::nullopt,
            !step().question && !hasTask, script().withheld(m_index, false), stageAnswer()};
}

void LessonPlayer::next()
{
    if (!mayGoOn()) {
        return;
    }
    // A solution of the student's own is no loss where the next step has a new scene anyway.
    const bool goesOnFromHere =
        m_index + 1 < script().size() && !step().scene && !script().step(m_index + 1).beginsAfresh();
    const bool putsBack =
        m_strayed
        || (m_hasSolved && goesOnFromHere
            && !std::ranges::equal(session().timeline().scenario().actions, script().after(m_index).actions, {},
                                   &TimedAction::action, &TimedAction::action));
    if (m_phase == Phase::Playing) {
        skip();
    } else if (m_phase == Phase::Trying) {
        if (m_revealed.insert(m_index).second && !m_strayed) {
            emit tried(m_index);
        }
        prepare();
    } else if (m_phase == Phase::Ready && m_tasksDone < step().tasks.size()) {
        if (!pointing().task && m_given) {
            m_isAnswerFinal = true;
            prepare();
        } else {
            const QScopedValueRollback driving(m_driving, true);
            stage(scripted());
            session().perform(step().tasks[m_tasksDone]);
            advanceTask();
        }
    } else if (m_phase == Phase::Ready && step().unfolds()) {
        play();
    } else if (m_index + 1 < script().size()) {
        goTo(m_index + 1);
    } else {
        emit finished();
        return;
    }
    if (putsBack) {
        m_wasPutBack = true;
        emit changed();
    }
}

void LessonPlayer::back()
{
    if (m_phase == Phase::Played && m_strayed) {
        skip();
    } else if (m_phase == Phase::Ready && m_strayed) {
        prepare(m_tasksDone);
    } else if (m_phase > Phase::Trying || m_tasksDone > 0 || m_strayed) {
        goTo(m_index);
    } else if (m_index > 0) {
        // Its end would give away what has yet to be answered.
        const Step& previous = script().step(m_index - 1);
        if (!previous.unfolds() || (previous.asks() && !m_revealed.contains(m_index - 1))) {
            goTo(m_index - 1);
        } else {
            enter(m_index - 1);
            skip();
        }
    }
}

void LessonPlayer::reply(const Reply& reply)
{
    if (isAsking()) {
        m_given = reply;
        step().question->asking == Asking::Choice ? emit changed() : emit pointingChanged();
    }
}

void LessonPlayer::goTo(std::size_t index)
{
    enter(std::min(index, script().size() - 1));
    step().aim ? beginTrying() : prepare();
    emit reached(m_index);
    if (isAtEnd()) {
        emit seenToTheEnd();
    }
}

void LessonPlayer::jumpTo(std::size_t index)
{
    std::size_t reached = std::min(index, m_index);
    while (reached < index
           && (occasion() != Occasion::Classwork || !script().step(reached).asks() || m_revealed.contains(reached))) {
        ++reached;
    }
    goTo(reached);
}

// It is done over from the step's start, so that the banner ends up as playing leaves it.
void LessonPlayer::skip()
{
    {
        const QScopedValueRollback driving(m_driving, true);
        session().restage(script().before(m_index));
        session().player().setStop(script().result(m_index).end);
        for (const Action& task : step().tasks) {
            session().perform(task);
        }
        performActions();
        session().player().cutTo(script().result(m_index).end);
    }
    m_hasSolved = false;
    conclude();
}

void LessonPlayer::withdrawReply()
{
    if (isAsking()) {
        m_given.reset();
        emit pointingChanged();
    }
}

void LessonPlayer::showHint()
{
    if (step().aim && m_hints < step().aim->hints.size()) {
        emit hinted(m_index, ++m_hints);
        emit changed();
    }
}

void LessonPlayer::enter(std::size_t index)
{
    m_hints = std::exchange(m_index, index) == index ? m_hints : 0;
    // The last step's phase may be one that this step cannot be in.
    m_phase = Phase::Ready;
    m_tasksDone = 0;
    m_given.reset();
    m_isAnswerFinal = false;
    m_hasSolved = false;
}

void LessonPlayer::prepare(std::size_t tasksDone)
{
    const QScopedValueRollback driving(m_driving, true);
    m_phase = Phase::Ready;
    m_tasksDone = tasksDone;
    m_strayed = m_wasPutBack = false;
    stage(scripted());
    session().player().setStop(script().result(m_index).start);
    // The banner often foretells what comes next.
    if (step().question && tasksDone == 0 && std::ranges::count(step().spots, Spot::Kind::Banner, &Spot::kind) == 0) {
        session().announce({tr("Predict first."), tr("The simulation will settle it.")});
    }
    emit changed();
}

void LessonPlayer::beginTrying()
{
    const QScopedValueRollback driving(m_driving, true);
    const Script::Result& result = script().result(m_index);
    const Millis length = result.end - result.start;
    m_phase = Phase::Trying;
    m_tasksDone = 0;
    m_strayed = m_wasPutBack = false;
    stage(scripted());
    // Far enough for anyone, and near enough to be played again when the work is marked.
    session().player().setStop(result.start + std::max<Millis>(std::chrono::hours{1}, 2 * length));
    session().player().setSpeed(step().speed.value_or(speedFor(length, 3 * longestStepOnTheWallClock)));
    emit changed();
}

void LessonPlayer::play()
{
    const Script::Result& result = script().result(m_index);
    m_isAnswerFinal = true;
    {
        const QScopedValueRollback driving(m_driving, true);
        m_tasksDone > 0 ? stage(scripted()) : session().restage(scripted());
        performActions();
    }
    if (result.end == result.start) {
        conclude();
    } else {
        m_phase = Phase::Playing;
        m_strayed = m_wasPutBack = false;
        emit changed();
        playTo(result.end, step().speed, longestStepOnTheWallClock);
        noteRevealed();
    }
    if (step().sweeps) {
        emit sweepWanted();
    }
}

void LessonPlayer::performActions()
{
    if (!step().actions.empty()) {
        session().performAll(step().actions);
    }
    if (!step().later.empty()) {
        Scenario scene = script().underWay(m_index);
        scene.clock.reset();
        const Action& first = step().later.front().action;
        session().revise(scene, {Edit::Kind::Gesture, subjectOf(first).name, verbOf(first)});
    }
}

void LessonPlayer::conclude()
{
    m_phase = Phase::Played;
    m_tasksDone = step().tasks.size();
    m_isAnswerFinal = true;
    m_strayed = m_wasPutBack = false;
    session().player().setSpeed(1);
    noteRevealed();
    if (isAtEnd()) {
        emit seenToTheEnd();
    }
    emit changed();
}

// As soon as it begins to play, or Back would be a way to answer with hindsight.
void LessonPlayer::noteRevealed()
{
    if (m_revealed.insert(m_index).second && step().question) {
        emit settled(m_index);
    }
}

void LessonPlayer::advanceTask()
{
    m_isAnswerFinal = true;
    noteRevealed();
    if (++m_tasksDone == step().tasks.size()) {
        play();
    } else {
        prepare(m_tasksDone);
    }
}

void LessonPlayer::noteGesture(const Action& action)
{
    if (m_phase == Phase::Trying) {
        // A restart or a dragged flag does nothing until time passes.
        session().player().setPlaying(true);
        return;
    }
    if (m_phase != Phase::Ready || m_tasksDone == step().tasks.size() || !mayGoOn()) {
        return;
    }
    // Another gesture to the same effect will do, such as a reset to offset 0 for one to the earliest.
    const Action& task = step().tasks[m_tasksDone];
    if (action == task
        || (action.index() == task.index() && script().leadsTo(m_index, m_tasksDone + 1, session().world()))) {
        const bool putsBack = std::ssize(session().timeline().scenario().actions) > std::ssize(scripted().actions) + 1;
        advanceTask();
        if (putsBack) {
            m_wasPutBack = true;
            emit changed();
        }
    }
}

void LessonPlayer::watch()
{
    if (m_phase == Phase::Trying) {
        watchGoal();
    }
    if (m_phase == Phase::Trying || m_hasSolved) {
        return;
    }
    const Script::Result& result = script().result(m_index);
    const Timeline& timeline = session().timeline();
    const bool strayed = timeline.scenario().actions != scripted().actions
                         || timeline.now() < (m_phase == Phase::Played ? result.end : result.start);
    if (m_phase == Phase::Playing && timeline.now() >= result.end) {
        strayed ? skip() : conclude();
        if (strayed) {
            m_wasPutBack = true;
            emit changed();
        }
    } else if (std::exchange(m_strayed, strayed) != strayed) {
        emit changed();
    }
}

void LessonPlayer::watchGoal()
{
    const Script::Result& result = script().result(m_index);
    const Timeline& timeline = session().timeline();
    const std::vector<TimedAction>& actions = timeline.scenario().actions;
    if (!m_strayed && (actions.size() > result.actionsBefore || timeline.now() > result.start)) {
        m_strayed = true;
        emit tried(m_index);
        emit changed();
    }
    if (!m_strayed || !script().meetsGoal(m_index, timeline)) {
        return;
    }
    if (!m_revealed.contains(m_index)) {
        emit solved(m_index, {{actions.begin() + static_cast<std::ptrdiff_t>(result.actionsBefore), actions.end()},
                              timeline.now()});
    }
    m_hasSolved = true;
    session().player().setPlaying(false);
    conclude();
}

void LessonPlayer::stage(const Scenario& scene)
{
    session().player().setPlaying(false);
    if (session().timeline().snapshot() != scene) {
        session().restage(scene);
    }
}

Scenario LessonPlayer::scripted() const
{
    return m_phase <= Phase::Trying ? script().before(m_index, m_tasksDone) : script().underWay(m_index);
}

std::optional<StageAnswer> LessonPlayer::stageAnswer() const
{
    if (!step().question || !step().question->isOnStage()) {
        return std::nullopt;
    }
    const Reading& reading = *step().question->reading;
    return StageAnswer{step().question->asking,
                       reading.address.group.value_or(""),
                       *reading.address.topic,
                       *reading.address.partition,
                       reading.field == Reading::resumedAt,
                       m_given,
                       m_phase == Phase::Played ? std::optional(script().result(m_index).outcome) : std::nullopt,
                       isAsking()};
}

} // namespace offsetlab
