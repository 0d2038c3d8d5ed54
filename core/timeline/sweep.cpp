#include "core/timeline/sweep.h"

#include "core/base/overloaded.h"
#include "core/scenario/roster.h"
#include "core/world/audit.h"
#include "core/views/status.h"

#include <fmt/format.h>

#include <map>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

/// Longer than the longest session, for a group that never gets back on its feet.
constexpr Millis longestRecovery = 1h;

/// Whether the group runs normally again, with nothing left that it would process a second time.
bool hasSettled(const World& world, GroupId group)
{
    return !isUnsettled(world, group) && std::ranges::all_of(world.partitionsOf(group), [&](TopicPartition partition) {
        const PartitionAudit audit(world, group, partition);
        if (audit.liveOwner == nullptr || !audit.position) {
            return false;
        }
        return audit.ledger.repeatsFrom(audit.firstUnfinished()).empty();
    });
}

/// In stretches, so that it can be cancelled. The clock stops where the run reaches a limit.
void playOn(Timeline& timeline, Millis time, const std::function<bool()>& goOn)
{
    while (timeline.now() < time && !timeline.world().limitReached() && goOn()) {
        timeline.strideTowards(std::min(timeline.now() + 10s, time));
    }
}

Outcome outcomeOfGroup(const World& world, const std::string& name)
{
    const std::optional<GroupId> group = world.findGroup(name);
    return group ? groupStatus(world, *group).outcome : Outcome();
}

std::optional<ResetPolicy> skippingResetOf(const World& world, const std::string& name)
{
    if (const std::optional<GroupId> group = world.findGroup(name)) {
        for (const ConsumerId consumer : world.group(*group).consumers) {
            const ResetPolicy policy = world.consumer(consumer).settings.autoOffsetReset;
            if (policy == ResetPolicy::Latest || policy == ResetPolicy::ByDuration) {
                return policy;
            }
        }
    }
    return std::nullopt;
}

} // namespace

Sweep::Sweep(const Scenario& scenario, std::string consumer, Millis from, Millis to)
    : m_consumer(std::move(consumer))
    , m_group(Roster(scenario).placeOf(m_consumer).value().first)
    , m_from(roundUp(from, scenario.run.tick))
    , m_to(to)
    , m_baselineEnd(
          std::clamp<Millis>(std::max(scenario.run.duration, scenario.clock.value_or(Clock{}).reached), to, to + 1h))
{
    m_scenario = undisturbed(scenario, m_group);
}

std::optional<std::string> Sweep::defaultConsumer(const Scenario& scenario)
{
    const Roster roster(scenario);
    std::optional<std::string> slowest;
    Millis processing{-1};
    forEachSpec(scenario, [&](const GroupSpec& group) {
        const std::string first = consumerName(group.name, 1, group.consumerNames);
        if (group.consumer.processing > processing && roster.has({Scope::Consumer, first})) {
            slowest = first;
            processing = group.consumer.processing;
        }
    });
    return slowest;
}

std::int64_t Sweep::moments() const
{
    return m_to < m_from ? 0 : (m_to - m_from) / m_scenario.run.tick + 1;
}

std::optional<std::vector<Sweep::Trial>> Sweep::run(const Progress& progress) const
{
    std::vector<Trial> trials;
    std::int64_t done = 0;
    bool cancelled = false;
    const auto goOn = [&] {
        cancelled = cancelled || !progress(done);
        return !cancelled;
    };
    for (const CommitMode mode : modes) {
        Timeline timeline(tweaked(m_scenario, {commitTweak(m_group, mode)}), Timeline::Keep::Nothing);
        playOn(timeline, m_from, goOn);
        Timeline uncrashed = timeline;
        const std::size_t first = trials.size();
        for (Millis time = m_from; time <= m_to && goOn(); time += m_scenario.run.tick, ++done) {
            timeline.advanceTo(time);
            if (const std::optional<Trial> trial = crash(timeline, mode, goOn)) {
                trials.push_back(*trial);
            }
        }
        compareWithBaseline(std::move(uncrashed), std::span(trials).subspan(first), goOn);
    }
    return goOn() ? std::optional(std::move(trials)) : std::nullopt;
}

WhatIf Sweep::whatIf(const Trial& trial) const
{
    const CommitMode contrast =
        trial.mode == CommitMode::BeforeProcessing ? CommitMode::AfterBatch : CommitMode::BeforeProcessing;
    WhatIf pair{m_scenario, {{{commitTweak(m_group, trial.mode)}, {commitTweak(m_group, contrast)}}}, m_group};
    pair.scenario.actions.push_back({trial.crashAt, true, action::Crash{m_consumer}});
    pair.scenario.actions.push_back({restartTime(trial.crashAt), true, action::Start{m_consumer}});
    pair.scenario.clock = {trial.crashAt, trial.settledAt};
    return pair;
}

Millis Sweep::restartTime(Millis crashAt) const
{
    return roundUp(crashAt + 1s, m_scenario.run.tick);
}

std::optional<Sweep::Trial> Sweep::crash(Timeline timeline, CommitMode mode, const std::function<bool()>& goOn) const
{
    const World& world = timeline.world();
    const std::optional<ConsumerId> consumer = world.findConsumer(m_consumer);
    if (!consumer || !world.consumer(*consumer).process) {
        return std::nullopt;
    }
    const GroupId group = world.consumer(*consumer).identity.group;
    const Outcome before = groupStatus(world, group).outcome;
    const Millis crashAt = timeline.now();

    timeline.perform(action::Crash{m_consumer});
    timeline.advanceTo(restartTime(crashAt));
    timeline.perform(action::Start{m_consumer});
    const auto canRecover = [&] {
        return timeline.now() - crashAt < longestRecovery && !isInactive(world.broker().coordinator(group).state());
    };
    while (!hasSettled(world, group) && canRecover() && goOn()) {
        timeline.advanceTo(roundUp(timeline.now() + 500ms, m_scenario.run.tick));
    }
    if (world.limitReached()) {
        return std::nullopt;
    }
    const Outcome after = groupStatus(world, group).outcome;
    // The added ones start as the totals, from which compareWithBaseline() takes the uncrashed run's.
    return Trial{.mode = mode,
                 .crashAt = crashAt,
                 .settledAt = timeline.now(),
                 .duplicates = std::max<std::int64_t>(after.duplicates - before.duplicates, 0),
                 .lost = std::max<std::int64_t>(after.lost - before.lost, 0),
                 .addedDuplicates = after.duplicates,
                 .addedLost = after.lost};
}

// One run serves every trial, by stopping at each moment at which one of them settled.
void Sweep::compareWithBaseline(Timeline uncrashed, std::span<Trial> trials, const std::function<bool()>& goOn) const
{
    if (trials.empty()) {
        return;
    }
    std::map<Millis, Outcome> outcomes{{m_baselineEnd, {}}};
    for (const Trial& trial : trials) {
        outcomes.try_emplace(trial.settledAt);
    }
    std::optional<ResetPolicy> skippingReset;
    for (auto& [time, outcome] : outcomes) {
        playOn(uncrashed, time, goOn);
        outcome = outcomeOfGroup(uncrashed.world(), m_group);
        if (!skippingReset) {
            skippingReset = skippingResetOf(uncrashed.world(), m_group);
        }
    }
    const Outcome& whole = outcomes.at(m_baselineEnd);
    for (Trial& trial : trials) {
        const Outcome& byThen = outcomes.at(trial.settledAt);
        trial.addedDuplicates = std::max<std::int64_t>(trial.addedDuplicates - byThen.duplicates, 0);
        trial.addedLost = std::max<std::int64_t>(trial.addedLost - byThen.lost, 0);
        trial.baseline = {std::min(m_baselineEnd, uncrashed.now()), whole.duplicates, whole.lost, skippingReset};
    }
}

std::string sweepCsv(const std::vector<Sweep::Trial>& trials)
{
    const auto& modeNames = findSetting(consumerSettings(), "commit")->choices;
    std::string csv = "commit,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n";
    for (const Sweep::Trial& trial : trials) {
        csv += fmt::format("{},{},{},{},{},{},{},{}\n", modeNames.at(indexOf(trial.mode)), trial.crashAt.count(),
                           trial.duplicates, trial.lost, trial.baseline.duplicates, trial.baseline.lost,
                           trial.addedDuplicates, trial.addedLost);
    }
    return csv;
}

} // namespace offsetlab
