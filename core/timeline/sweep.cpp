#include "core/timeline/sweep.h"

#include "core/scenario/roster.h"
#include "core/views/status.h"
#include "core/world/audit.h"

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

/// The clock stops where the run reaches a limit.
bool canPlayTo(const Timeline& timeline, Millis time)
{
    return timeline.now() < time && !timeline.world().limitReached();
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

Sweep::Sweep(const Scenario& scenario, std::string consumer, Millis from, Millis to, Millis step)
    : m_consumer(std::move(consumer))
    , m_group(Roster(scenario).placeOf(m_consumer).value().first)
    , m_from(roundUp(from, scenario.run.tick))
    , m_to(to)
    , m_step(roundUp(std::max(step, 1ms), scenario.run.tick))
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
    return m_to < m_from ? 0 : (m_to - m_from) / m_step + 1;
}

Sweep Sweep::withStep(Millis step) const
{
    Sweep other = *this;
    other.m_step = roundUp(step, m_scenario.run.tick);
    return other;
}

Millis Sweep::stepWithin(const Estimate& estimate, std::int64_t work, std::int64_t fewestMoments) const
{
    const auto momentsAt = [this](Millis step) { return (m_to - m_from) / step + 1; };
    Millis step = m_step;
    // 2, 5, 10, 20, 50 ... times its own.
    for (std::size_t notch = 0; estimate.total(momentsAt(step)) > work; ++notch) {
        const Millis next = notch % 3 == 1 ? step * 5 / 2 : step * 2;
        if (momentsAt(next) < fewestMoments) {
            break;
        }
        step = next;
    }
    return step;
}

Task<Sweep::Estimate> Sweep::estimate() const
{
    constexpr CommitMode mode = modes.front();
    Timeline timeline = runUnder(mode);
    Estimate estimate;
    // By then a group has nearly always formed.
    const Millis crashAt = roundUp(std::min<Millis>(m_to, 10s), m_scenario.run.tick);
    while (canPlayTo(timeline, crashAt)) {
        const std::int64_t work = timeline.strideTowards(crashAt);
        estimate.spent += work;
        co_yield Progress{work, fractionOf(timeline.now(), 4 * crashAt)};
    }
    Task<std::optional<Trial>> trying = crash(timeline, mode);
    while (trying.advance()) {
        estimate.perMoment += trying.progress().work;
        co_yield trying.progress();
    }
    estimate.spent += estimate.perMoment;
    const std::optional<Trial> trial = trying.finish();
    const Millis played = std::max<Millis>(trial ? trial->settledAt : crashAt, 1s);
    estimate.fixed = std::ssize(modes) * estimate.spent * ((m_to + m_baselineEnd) / played + 1);
    estimate.perMoment *= std::ssize(modes);
    co_return estimate;
}

Task<std::vector<Sweep::Trial>> Sweep::run() const
{
    std::vector<Trial> trials;
    for (std::size_t index = 0; index < modes.size(); ++index) {
        // A crash is followed for about a session, and the baseline is played once.
        const double share = fractionOf(moments() * 45s, moments() * 45s + m_baselineEnd);
        const auto overall = [index](Progress part, double from, double to) {
            return Progress{part.work, from + part.done * (to - from)}.asPart(static_cast<double>(index), modes.size());
        };
        Task<std::vector<Trial>> crashing = crashAll(modes.at(index));
        while (crashing.advance()) {
            co_yield overall(crashing.progress(), 0, share);
        }
        Task<std::vector<Trial>> comparing = compareWithBaseline(modes.at(index), crashing.finish());
        while (comparing.advance()) {
            co_yield overall(comparing.progress(), share, 1);
        }
        std::ranges::copy(comparing.finish(), std::back_inserter(trials));
    }
    co_return trials;
}

Timeline Sweep::runUnder(CommitMode mode) const
{
    return Timeline(tweaked(m_scenario, {commitTweak(m_group, mode)}), Keep::Nothing);
}

Task<std::vector<Sweep::Trial>> Sweep::crashAll(CommitMode mode) const
{
    std::vector<Trial> trials;
    Timeline timeline = runUnder(mode);
    for (Millis time = m_from; time <= m_to && !timeline.world().limitReached(); time += m_step) {
        const double done = fractionOf(time - m_from, m_to - m_from + m_step);
        while (canPlayTo(timeline, time)) {
            const std::int64_t work = timeline.strideTowards(time);
            co_yield Progress{work, done};
        }
        Task<std::optional<Trial>> trying = crash(timeline, mode);
        while (trying.advance()) {
            const std::int64_t work = trying.progress().work;
            co_yield Progress{work, done};
        }
        if (const std::optional<Trial> trial = trying.finish()) {
            trials.push_back(*trial);
        }
    }
    co_return trials;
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

Task<std::optional<Sweep::Trial>> Sweep::crash(Timeline timeline, CommitMode mode) const
{
    const World& world = timeline.world();
    const std::int64_t copying = world.workOfCopy();
    co_yield Progress{copying};
    const std::optional<ConsumerId> consumer = world.findConsumer(m_consumer);
    if (!consumer || !world.consumer(*consumer).process) {
        co_return std::nullopt;
    }
    const GroupId group = world.consumer(*consumer).identity.group;
    const Outcome before = groupStatus(world, group).outcome;
    const Millis crashAt = timeline.now();

    timeline.perform(action::Crash{m_consumer});
    while (canPlayTo(timeline, restartTime(crashAt))) {
        const std::int64_t work = timeline.strideTowards(restartTime(crashAt));
        co_yield Progress{work};
    }
    timeline.perform(action::Start{m_consumer});
    const auto canRecover = [&] {
        return timeline.now() - crashAt < longestRecovery && !isInactive(world.broker().coordinator(group).state());
    };
    while (!hasSettled(world, group) && canRecover() && !world.limitReached()) {
        for (const Millis next = roundUp(timeline.now() + 500ms, m_scenario.run.tick); timeline.now() < next;) {
            const std::int64_t work = timeline.strideTowards(next);
            co_yield Progress{work, fractionOf(timeline.now() - crashAt, timeline.now() - crashAt + 20s)};
        }
    }
    if (world.limitReached()) {
        co_return std::nullopt;
    }
    const Outcome after = groupStatus(world, group).outcome;
    // The added ones start as the totals, from which compareWithBaseline() takes the uncrashed run's.
    const Trial trial{.mode = mode,
                      .crashAt = crashAt,
                      .settledAt = timeline.now(),
                      .duplicates = std::max<std::int64_t>(after.duplicates - before.duplicates, 0),
                      .lost = std::max<std::int64_t>(after.lost - before.lost, 0),
                      .addedDuplicates = after.duplicates,
                      .addedLost = after.lost};
    co_return trial;
}

// One run serves every trial, by stopping at each moment at which one of them settled.
Task<std::vector<Sweep::Trial>> Sweep::compareWithBaseline(CommitMode mode, std::vector<Trial> trials) const
{
    if (trials.empty()) {
        co_return trials;
    }
    Timeline uncrashed = runUnder(mode);
    std::map<Millis, Outcome> outcomes;
    outcomes.try_emplace(m_baselineEnd);
    for (const Trial& trial : trials) {
        outcomes.try_emplace(trial.settledAt);
    }
    std::optional<ResetPolicy> skippingReset;
    for (auto& [time, outcome] : outcomes) {
        while (canPlayTo(uncrashed, time)) {
            const std::int64_t work = uncrashed.strideTowards(time);
            co_yield Progress{work, fractionOf(uncrashed.now(), m_baselineEnd)};
        }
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
    co_return trials;
}

std::string sweepCsv(const std::vector<Sweep::Trial>& trials)
{

    std::string csv = "commit,crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n";
    for (const Sweep::Trial& trial : trials) {
        csv += fmt::format("{},{},{},{},{},{},{},{}\n", policyOf(trial.mode).name, trial.crashAt.count(),
                           trial.duplicates, trial.lost, trial.baseline.duplicates, trial.baseline.lost,
                           trial.addedDuplicates, trial.addedLost);
    }
    return csv;
}

} // namespace offsetlab
