#pragma once

#include "core/teaching/meter.h"
#include "core/teaching/setback.h"
#include "ui/course/guide.h"
#include "ui/session/job.h"

namespace offsetlab {

/// A student's attempts at a challenge: the settings chosen, the run being watched, and the verdict at its end.
class ChallengePlayer : public Guide {
    Q_OBJECT

public:
    ChallengePlayer(const ScenarioFile& file, Session& session, Occasion occasion);

    const Challenge& challenge() const { return *file().challenge; }
    const SettingValue& value(std::size_t setting) const { return m_values.at(setting); }
    /// With the moves that the session has now.
    Attempt attempt() const;
    std::optional<Breach> breach() const { return m_judge.breachIn(attempt()); }
    /// The clock is at the end, so the attempt is being judged, has been, or waits to be after a cancel.
    bool hasEnded() const { return m_judged.has_value(); }
    const Job& judging() const { return m_judging; }
    /// None until the attempt as it stands has been judged.
    const std::optional<Verdict>& verdict() const { return m_verdict; }
    /// A goal's figure so far, in the run being watched.
    std::int64_t figure(const Goal& goal) const;
    bool hasBegun() const { return m_begun; }
    /// Of an attempt that has failed, once it has been found. The stage then has that run, at that moment.
    const std::optional<Setback>& setback() const { return m_setback; }
    std::size_t hintsShown() const { return m_hints; }

    WindowParts windowParts() const override { return challenge().windowParts; }
    void next() override;
    /// To the start, with the settings kept and the moves forgotten.
    void back() override;

    void choose(std::size_t setting, const SettingValue& value);
    void showHint();
    void cancelJudging();
    /// Plays the run that failed, from just before its cause.
    void replaySetback();

signals:
    void hinted(std::size_t hints);
    void judged(const offsetlab::Attempt& attempt, const offsetlab::Verdict& verdict);

private:
    Millis end() const { return file().scenario.run.duration; }
    void stage();
    void play();
    void follow();
    /// None before the clock has reached the end.
    std::optional<Attempt> endedAttempt() const;
    void judge(std::optional<Attempt> ended);
    void takeVerdict(Verdict verdict);
    void review(Setback setback);

    Judge m_judge;
    std::vector<SettingValue> m_values;
    /// How many of the session's actions are the incident's own, and when it starts.
    std::size_t m_scripted = 0;
    Millis m_start{};
    bool m_begun = false;
    std::size_t m_moves = 0;
    Meter m_meter;
    /// What the judging and the verdict are about.
    std::optional<Attempt> m_judged;
    Job m_judging;
    std::optional<Verdict> m_verdict;
    std::optional<Setback> m_setback;
    std::size_t m_hints = 0;
};

} // namespace offsetlab
