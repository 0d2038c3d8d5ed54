#include "ui/course/challenge_player.h"

#include "core/views/directory.h"

namespace offsetlab {

ChallengePlayer::ChallengePlayer(const ScenarioFile& file, Session& session, CourseProgress& progress)
    : Guide(file, session, progress)
    , m_judge(this->file().scenario, challenge())
{
    for (const OfferedSetting& offer : challenge().offered) {
        m_values.push_back(offer.declared);
    }
    // Queued, since one command can change the scene, the clock and the stop in turn, and only the sum counts.
    connect(&session, &Session::changed, this, &ChallengePlayer::follow, Qt::QueuedConnection);
    connect(&session.player(), &Player::playbackChanged, this, &ChallengePlayer::follow, Qt::QueuedConnection);
    connect(&session, &Session::jumped, this, [this] { m_meter = {}; });
    connect(&m_judging, &Job::ranOutOfMemory, this, [this] {
        this->session().announce({tr("There is not enough memory to judge this attempt."), {}, Tone::Caution});
        emit changed();
    });
    stage(0);
}

Attempt ChallengePlayer::attempt() const
{
    Attempt attempt;
    for (std::size_t index = 0; index < m_values.size(); ++index) {
        if (const OfferedSetting& offer = challenge().offered[index]; m_values[index] != offer.declared) {
            attempt.tweaks.push_back(offer.tweak(m_values[index]));
        }
    }
    const std::vector<TimedAction>& actions = session().timeline().scenario().actions;
    attempt.moves.assign(actions.begin() + std::min(std::ssize(actions), static_cast<std::ptrdiff_t>(m_scripted)),
                         actions.end());
    return attempt;
}

std::int64_t ChallengePlayer::figure(const Goal& goal) const
{
    return m_meter.read(goal, session().timeline(), static_cast<std::int64_t>(m_moves));
}

void ChallengePlayer::next()
{
    if (m_verdict && m_verdict->isSolved()) {
        emit finished();
    } else if (m_verdict) {
        back();
    } else if (m_judged) {
        if (!m_judging.isRunning()) {
            judge(m_judged);
        }
    } else if (session().player().isPlaying()) {
        session().player().setPlaying(false);
        session().player().skipTo(end());
        follow();
    } else if (!breach() || !challenge().moves.empty()) {
        play();
    }
}

void ChallengePlayer::back()
{
    stage(0);
}

void ChallengePlayer::choose(std::size_t setting, const SettingValue& value)
{
    m_values.at(setting) = value;
    stage(0);
}

void ChallengePlayer::showHint()
{
    m_hints = std::min(m_hints + 1, challenge().hints.size());
    noteProgress(
        [this](CourseProgress::Entry& entry) { entry.hints = std::max(entry.hints, static_cast<int>(m_hints)); });
    emit changed();
}

void ChallengePlayer::cancelJudging()
{
    m_judging.cancel();
    emit changed();
}

void ChallengePlayer::watch(std::size_t run)
{
    stage(run);
    play();
}

void ChallengePlayer::stage(std::size_t run)
{
    Attempt settings{attempt().tweaks};
    // A consumer could not even start with some of them.
    const Scenario scene =
        m_judge.scene(m_judge.breachIn(settings) == Breach::HeartbeatTooSlow ? Attempt() : settings, run);
    m_run = run;
    m_scripted = scene.actions.size();
    m_start = scene.clock->now;
    m_begun = false;
    m_moves = 0;
    m_judging.cancel();
    m_judged.reset();
    m_verdict.reset();
    session().restage(scene);
    session().player().setStop(end());
    session().player().setSpeed(1);
    m_meter.sample(session().timeline());
    emit changed();
}

void ChallengePlayer::play()
{
    // Someone who must act during the run sets the pace themselves.
    const bool keepsPace = !challenge().moves.empty() || m_begun;
    playTo(end(), keepsPace ? std::optional(session().player().speed()) : std::nullopt, std::chrono::seconds{20});
}

void ChallengePlayer::follow()
{
    m_meter.sample(session().timeline());
    const Attempt present = attempt();
    const bool begun = session().player().isPlaying() || timeOf(session().world()) != m_start || !present.moves.empty();
    std::optional<Attempt> ended = endedAttempt();
    const bool moved = std::exchange(m_moves, present.moves.size()) != present.moves.size();
    if (std::exchange(m_begun, begun) != begun || moved || ended != m_judged) {
        judge(std::move(ended));
    }
}

std::optional<Attempt> ChallengePlayer::endedAttempt() const
{
    const bool isOver = timeOf(session().world()) >= end() || limitReached(session().world());
    return isOver ? std::optional(attempt()) : std::nullopt;
}

void ChallengePlayer::judge(std::optional<Attempt> ended)
{
    m_judging.cancel();
    m_verdict.reset();
    m_judged = std::move(ended);
    if (m_judged) {
        m_judging.start(m_judge.judge(*m_judged), [this](Verdict verdict) {
            // The scene may have changed since follow() last looked.
            if (endedAttempt() == m_judged) {
                m_verdict = std::move(verdict);
            }
            if (m_verdict && m_run == 0) {
                record(*m_verdict);
            }
            emit changed();
        });
    }
    if (!m_verdict) {
        emit changed();
    }
}

void ChallengePlayer::record(const Verdict& verdict)
{
    noteProgress([&verdict](CourseProgress::Entry& entry) {
        ++entry.attempts;
        if (verdict.isSolved()) {
            const std::int64_t figure = verdict.par.worst();
            entry.done = true;
            entry.atPar = entry.atPar || verdict.isAtPar();
            entry.best = entry.best && verdict.par.goal.worse(*entry.best, figure) == figure ? *entry.best : figure;
        }
    });
}

} // namespace offsetlab
