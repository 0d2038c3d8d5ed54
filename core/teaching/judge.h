#pragma once

#include "core/base/task.h"
#include "core/files/diagnostic.h"
#include "core/teaching/challenge.h"

#include <functional>

namespace offsetlab {

class Timeline;

/// Why an attempt does not count.
enum class Breach : std::uint8_t {
    SettingNotOffered,
    TooManyChanges,
    HeartbeatTooSlow,
    MoveNotAllowed,
    TooManyMoves,
    MoveOutOfTime,
    RunHalted
};

struct Verdict {
    /// One goal's figure on each run.
    struct Finding {
        Goal goal;
        std::vector<std::int64_t> values;

        std::int64_t worst() const;
        bool isMet() const { return goal.isMetBy(worst()); }
    };

    /// With one, the figures mean nothing.
    std::optional<Breach> breach;
    std::vector<Finding> goals;
    Finding par;

    bool isSolved() const { return !breach && std::ranges::all_of(goals, &Finding::isMet); }
    bool isAtPar() const { return isSolved() && par.isMet(); }
    /// The first run on which a goal is missed.
    std::optional<std::size_t> failedRun() const;
};

/// Runs attempts at a challenge. It refers to both of its arguments.
class Judge {
public:
    Judge(const Scenario& scenario, const Challenge& challenge)
        : m_scenario(scenario)
        , m_challenge(challenge)
    {
    }

    /// One of the runs that an attempt is judged on, with its clock where the challenge starts. Run 0 has the file's
    /// seed and times.
    Scenario scene(const Attempt& attempt, std::size_t run = 0) const;
    std::optional<Breach> breachIn(const Attempt& attempt) const;
    /// The judge must outlive it.
    Task<Verdict> judge(Attempt attempt) const;
    /// Plays a run to the end, and calls `sample` at each moment at which its figures are read. The judge and the
    /// timeline must outlive it. It gives whether the run got there without reaching a limit.
    Task<bool> play(Timeline& timeline, std::function<void()> sample) const;
    /// Whether it makes the changes or the moves of the file's solution, whenever it makes them.
    bool isTheSolution(const Attempt& attempt) const;
    /// What makes it no challenge: that it passes untouched, that its solution does not pass at par, or that a number
    /// in its texts is wrong.
    std::vector<Diagnostic> faults() const;

private:
    std::vector<Diagnostic> falseClaims() const;
    Millis start() const { return m_scenario.clock.value_or(Clock{}).now; }

    const Scenario& m_scenario;
    const Challenge& m_challenge;
};

} // namespace offsetlab
