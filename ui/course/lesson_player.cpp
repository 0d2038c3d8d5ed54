#include "ui/course/lesson_player.h"

#include <QScopedValueRollback>

namespace offsetlab {

LessonPlayer::LessonPlayer(const ScenarioFile& file, Session& session, CourseProgress& progress)
    : Guide(file, session, progress)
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
    goTo(0);
}

Pointing LessonPlayer::pointing() const
{
    if (m_phase != Phase::Ready) {
        return {.spots = m_phase == Phase::Played ? step().thenSpots : step().spots,
                .withheld = script().withheld(m_index, true)};
    }
    // A question is answered from all that the window shows, and before its task is done.
    const bool isAsking = step().question && !m_choice && m_tasksDone == 0;
    const bool hasTask = m_tasksDone < step().tasks.size() && !isAsking;
    return {step().spots, hasTask ? std::optional(step().tasks[m_tasksDone]) : std::nullopt,
            !step().question && !hasTask, script().withheld(m_index, false)};
}

void LessonPlayer::next()
{
    if (m_phase == Phase::Playing) {
        skip();
    } else if (m_phase == Phase::Ready && m_tasksDone < step().tasks.size()) {
        {
            const QScopedValueRollback driving(m_driving, true);
            stage(scripted());
            session().perform(step().tasks[m_tasksDone]);
        }
        advanceTask();
    } else if (m_phase == Phase::Ready && step().unfolds()) {
        play();
    } else if (m_index + 1 < script().size()) {
        goTo(m_index + 1);
    } else {
        emit finished();
    }
}

void LessonPlayer::back()
{
    if (m_phase == Phase::Played && m_strayed) {
        skip();
    } else if (m_phase == Phase::Ready && m_strayed) {
        prepare(m_index, m_tasksDone);
    } else if (m_phase != Phase::Ready || m_tasksDone > 0) {
        goTo(m_index);
    } else if (m_index > 0) {
        m_choice.reset();
        --m_index;
        step().unfolds() ? skip() : prepare(m_index);
    }
}

void LessonPlayer::goTo(std::size_t index)
{
    m_choice.reset();
    prepare(std::min(index, script().size() - 1));
    noteProgress([this](CourseProgress::Entry& entry) {
        entry.step = std::max(entry.step, static_cast<int>(m_index) + 1);
        entry.done = entry.done || (m_index + 1 == script().size() && !step().unfolds());
    });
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
        if (!step().actions.empty()) {
            session().performAll(step().actions);
        }
        session().player().skipTo(script().result(m_index).end);
    }
    conclude();
}

void LessonPlayer::choose(std::size_t answer)
{
    if (m_phase == Phase::Ready && step().question && answer < step().question->answers.size()) {
        m_choice = answer;
        emit changed();
    }
}

void LessonPlayer::prepare(std::size_t index, std::size_t tasksDone)
{
    const QScopedValueRollback driving(m_driving, true);
    m_index = index;
    m_phase = Phase::Ready;
    m_tasksDone = tasksDone;
    m_strayed = false;
    stage(scripted());
    session().player().setStop(script().result(index).start);
    // The banner often foretells what comes next.
    if (step().question && tasksDone == 0 && std::ranges::count(step().spots, Spot::Kind::Banner, &Spot::kind) == 0) {
        session().announce({tr("Predict first."), tr("The simulation will settle it.")});
    }
    emit changed();
}

void LessonPlayer::play()
{
    const Script::Result& result = script().result(m_index);
    {
        const QScopedValueRollback driving(m_driving, true);
        m_tasksDone > 0 ? stage(scripted()) : session().restage(scripted());
        if (!step().actions.empty()) {
            session().performAll(step().actions);
        }
    }
    if (result.end == result.start) {
        conclude();
        return;
    }
    m_phase = Phase::Playing;
    m_strayed = false;
    emit changed();
    playTo(result.end, step().speed, std::chrono::seconds{12});
}

void LessonPlayer::conclude()
{
    m_phase = Phase::Played;
    m_tasksDone = step().tasks.size();
    m_strayed = false;
    session().player().setSpeed(1);
    noteProgress([this](CourseProgress::Entry& entry) {
        if (const int number = static_cast<int>(m_index) + 1; m_choice && !entry.answers.contains(number)) {
            entry.answers.insert(number, m_choice == script().result(m_index).right);
        }
        entry.done = entry.done || m_index + 1 == script().size();
    });
    emit changed();
}

void LessonPlayer::advanceTask()
{
    if (++m_tasksDone == step().tasks.size()) {
        play();
    } else {
        prepare(m_index, m_tasksDone);
    }
}

void LessonPlayer::noteGesture(const Action& action)
{
    if (m_phase != Phase::Ready || m_tasksDone == step().tasks.size()) {
        return;
    }
    // Another gesture to the same effect will do, such as a reset to offset 0 for one to the earliest.

    const Action& task = step().tasks[m_tasksDone];
    if (action == task
        || (action.index() == task.index() && script().leadsTo(m_index, m_tasksDone + 1, session().world()))) {
        advanceTask();
    }
}

void LessonPlayer::watch()
{
    const Script::Result& result = script().result(m_index);
    const Timeline& timeline = session().timeline();
    const Scenario expected = scripted();
    const bool strayed = timeline.scenario().actions != expected.actions
                         || timeline.now() < (m_phase == Phase::Played ? result.end : result.start);
    if (m_phase == Phase::Playing && timeline.now() >= result.end) {
        strayed ? skip() : conclude();
    } else if (std::exchange(m_strayed, strayed) != strayed) {
        emit changed();
    }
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
    return m_phase == Phase::Ready ? script().before(m_index, m_tasksDone) : script().underWay(m_index);
}

} // namespace offsetlab
