#include "ui/course/challenge_player.h"

#include "core/views/directory.h"

namespace offsetlab {

ChallengePlayer::ChallengePlayer(const ScenarioFile& file, Session& session, Occasion occasion)
    : Guide(file, session, occasion)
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
    stage();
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
        session().player().cutTo(end());
        follow();
    } else if (!breach() || !challenge().moves.empty()) {
        play();
    }
}

void ChallengePlayer::back()
{
    stage();
}

void ChallengePlayer::choose(std::size_t setting, const SettingValue& value)
{
    m_values.at(setting) = value;
    stage();
}

void ChallengePlayer::showHint()
{
    m_hints = std::min(m_hints + 1, challenge().hints.size());
    emit hinted(m_hints);
    emit changed();
}

void ChallengePlayer::cancelJudging()
{
    m_judging.cancel();
    emit changed();
}

void ChallengePlayer::replaySetback()
{
    if (m_setback && m_setback->at) {
        const Millis turn = m_setback->cause ? m_setback->cause->at : *m_setback->at;
        session().player().setSpeed(speedFor(*m_setback->at - turn, std::chrono::seconds{12}));
        session().returnTo(std::max(m_start, turn - std::chrono::seconds{2}), true);
    }
}

void ChallengePlayer::stage()
{
    Attempt settings{attempt().tweaks};
    // A consumer could not even start with some of them.
    const Scenario scene = m_judge.scene(m_judge.breachIn(settings) == Breach::HeartbeatTooSlow ? Attempt() : settings);
    m_scripted = scene.actions.size();
    m_start = scene.clock->now;
    m_begun = false;
    m_moves = 0;
    m_judging.cancel();
    m_judged.reset();
    m_verdict.reset();
    m_setback.reset();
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
    // A run that failed can be looked at from any moment. Only another move makes it a new attempt.
    if (m_setback && present == m_judged) {
        return;
    }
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
    m_setback.reset();
    m_judged = std::move(ended);
    if (m_judged) {
        m_judging.start(m_judge.judge(*m_judged), std::bind_front(&ChallengePlayer::takeVerdict, this));
    }
    if (!m_verdict) {
        emit changed();
    }
}

void ChallengePlayer::takeVerdict(Verdict verdict)
{
    // The scene may have changed since follow() last looked.
    if (endedAttempt() == m_judged) {
        m_verdict = std::move(verdict);
        emit judged(*m_judged, *m_verdict);
    }
    if (m_verdict && !m_verdict->breach && m_verdict->failedRun()) {
        m_judging.start(setbackOf(m_judge, *m_judged, *m_verdict), std::bind_front(&ChallengePlayer::review, this));
    }
    emit changed();
}

void ChallengePlayer::review(Setback setback)
{
    if (endedAttempt() != m_judged) {
        return;
    }
    m_setback = std::move(setback);
    if (m_setback->run > 0) {
        Scenario scene = m_judge.scene(*m_judged, m_setback->run);
        scene.clock->reached = end();
        session().restage(scene);
    }
    session().goTo(m_setback->at.value_or(end()));
    emit changed();
}

} // namespace offsetlab
