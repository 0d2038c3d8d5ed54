#include "core/teaching/judge.h"

#include "core/base/random.h"
#include "core/teaching/claim_check.h"
#include "core/teaching/meter.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"

#include <fmt/format.h>

#include <numeric>

namespace offsetlab {

std::int64_t Verdict::Finding::worst() const
{
    return std::accumulate(values.begin(), values.end(), values.at(0), std::bind_front(&Goal::worse, goal));
}

std::optional<std::size_t> Verdict::failedRun() const
{
    for (std::size_t run = 0; run < par.values.size(); ++run) {
        if (std::ranges::any_of(goals, [run](const Finding& each) { return !each.goal.isMetBy(each.values[run]); })) {
            return run;
        }
    }
    return std::nullopt;
}

Scenario Judge::scene(const Attempt& attempt, std::size_t run) const
{
    Scenario scene = tweaked(m_scenario, attempt.tweaks);
    if (run > 0) {
        Random random(m_scenario.run.seed, fmt::format("run {}", run));
        scene.run.seed = random.below(std::int64_t{1'000'000'000});
        // Each run draws from a stretch of its own, so that a few runs cover the whole spread.
        const std::int64_t stretch = m_challenge.spread.count() / std::max<std::int64_t>(m_challenge.seeds - 1, 1);
        const Millis delay{stretch * static_cast<std::int64_t>(run) - random.below(stretch + 1)};
        for (TimedAction& each : scene.actions) {
            each.at = each.at > start() ? std::min(each.at + delay, longestRun) : each.at;
        }
    }
    std::ranges::copy(attempt.moves, std::back_inserter(scene.actions));
    scene.expectations.clear();
    scene.clock = {start(), start()};
    return scene;
}

std::optional<Breach> Judge::breachIn(const Attempt& attempt) const
{
    std::int64_t changes = 0;
    for (const Tweak& tweak : attempt.tweaks) {
        const auto offer = std::ranges::find(
            m_challenge.offered, tweak, [&](const OfferedSetting& each) { return each.tweak(tweak.change.value); });
        if (offer == m_challenge.offered.end() || std::ranges::count(offer->choices, tweak.change.value) == 0) {
            return Breach::SettingNotOffered;
        }
        changes += tweak.change.value != offer->declared ? 1 : 0;
    }
    if (changes > m_challenge.mostChanges.value_or(changes)) {
        return Breach::TooManyChanges;
    }
    bool fits = true;
    const Scenario changed = tweaked(m_scenario, attempt.tweaks);
    forEachSpec(changed, [&fits](const GroupSpec& group) { fits = fits && heartbeatFitsSession(group.consumer); });
    if (!fits) {
        return Breach::HeartbeatTooSlow;
    }

    for (const TimedAction& move : attempt.moves) {
        if (!WindowParts{m_challenge.moves}.offers(move.action)) {
            return Breach::MoveNotAllowed;
        }
        if (move.at < start() || move.at > m_scenario.run.duration) {
            return Breach::MoveOutOfTime;
        }
    }
    const std::int64_t moves = std::ssize(attempt.moves);
    return moves > m_challenge.mostMoves.value_or(moves) ? std::optional(Breach::TooManyMoves) : std::nullopt;
}

Task<Verdict> Judge::judge(Attempt attempt) const
{
    Verdict verdict;
    verdict.breach = breachIn(attempt);
    verdict.par.goal = m_challenge.par;
    for (const Goal& goal : m_challenge.goals) {
        verdict.goals.emplace_back().goal = goal;
    }
    for (std::size_t run = 0; !verdict.breach && run < indexOf(m_challenge.seeds); ++run) {
        Timeline timeline(scene(attempt, run));
        Meter meter;
        Task<bool> playing = play(timeline, [&] { meter.sample(timeline); });
        while (playing.advance()) {
            co_yield playing.progress().asPart(static_cast<double>(run), static_cast<double>(m_challenge.seeds));
        }
        if (!playing.finish()) {
            verdict.breach = Breach::RunHalted;
        }
        const auto note = [&](Verdict::Finding& finding) {
            finding.values.push_back(meter.read(finding.goal, timeline, std::ssize(attempt.moves)));
        };
        std::ranges::for_each(verdict.goals, note);
        note(verdict.par);
    }
    co_return verdict;
}

Task<bool> Judge::play(Timeline& timeline, std::function<void()> sample) const
{
    constexpr int mostSamples = 2000;
    constexpr std::int64_t workInSample = 10;
    const Millis end = m_scenario.run.duration;
    const Millis stride = roundUp(end / mostSamples + Millis{1}, m_scenario.run.tick);
    for (sample(); timeline.now() < end; sample()) {
        for (const Millis next = std::min(timeline.now() + stride, end); timeline.now() < next;) {
            const Progress progress{timeline.strideTowards(next) + workInSample, fractionOf(timeline.now(), end)};
            co_yield progress;
        }
    }
    co_return !limitReached(timeline.world());
}

bool Judge::isTheSolution(const Attempt& attempt) const
{
    const Attempt& solution = m_challenge.solution;
    return tweaked(m_scenario, attempt.tweaks) == tweaked(m_scenario, solution.tweaks)
           && std::ranges::is_permutation(attempt.moves, solution.moves, {}, &TimedAction::action,
                                          &TimedAction::action);
}

// The start is that of the incident as it is given, and the end is that of the solution.
std::vector<Diagnostic> Judge::falseClaims() const
{
    ClaimCheck claims(m_challenge.claims);
    Timeline given(scene({}));
    given.advanceTo(start());
    claims.read(Moment::Start, given);
    Timeline solved(scene(m_challenge.solution));
    solved.advanceTo(m_scenario.run.duration);
    claims.read(Moment::End, solved);
    return claims.failures();
}

std::vector<Diagnostic> Judge::faults() const
{
    std::vector<Diagnostic> faults = falseClaims();
    if (judge({}).finish().isSolved()) {
        faults.push_back({m_challenge.line, "the challenge is met with nothing changed"});
    }
    const Verdict solved = judge(m_challenge.solution).finish();
    if (solved.breach) {
        faults.push_back({m_challenge.line, "the solution breaks the challenge's own limits"});
    } else if (!solved.isAtPar()) {
        faults.push_back(
            {m_challenge.line, solved.isSolved() ? "the solution misses the par" : "the solution misses a goal"});
    }
    return faults;
}

} // namespace offsetlab
