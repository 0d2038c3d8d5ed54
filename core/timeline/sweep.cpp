#include "core/timeline/sweep.h"

#include "core/scenario/roster.h"
#include "core/views/copies.h"
#include "core/views/lane.h"
#include "core/views/sends.h"
#include "core/views/shares.h"
#include "core/views/status.h"
#include "core/world/audit.h"

#include <fmt/format.h>

#include <map>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

/// Longer than the longest session, for a group that never gets back on its feet.
constexpr Millis longestRecovery = 1h;
/// A producer that lingers always has something waiting.
constexpr Millis longestRetrying = 2min;

/// Whether the group runs normally again, with nothing left that it would process a second time.
bool hasSettled(const World& world, GroupId group)
{
    if (shareSettingsOf(world, group) != nullptr) {
        const auto comesAgain = [](const ShareMark& mark) {
            return mark.state == ShareState::Available || (mark.state == ShareState::Acquired && mark.deliveries > 1);
        };
        return std::ranges::none_of(world.partitionsOf(group), [&](TopicPartition partition) {
            return std::ranges::any_of(shareMarks(world, group, partition, laneOf(world, partition).offsets),
                                       comesAgain);
        });
    }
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

/// Twice for a while: first the broker that would lead next, and then the one after it.
std::vector<TimedAction> slownessAround(BrokerId broker, std::int64_t brokers, Millis from, Millis to, Millis tick)
{
    const Millis fifth = roundUp(std::clamp<Millis>((to - from) / 5, tick, 10s), tick);
    std::vector<TimedAction> slowness;
    for (std::int64_t next = 1; next <= std::min<std::int64_t>(brokers - 1, 2); ++next) {
        slowness.push_back({from + fifth * (2 * next - 1), false,
                            action::FreezeBroker{BrokerId{(number(broker) - 1 + next) % brokers + 1}, fifth}});
    }
    return slowness;
}

std::optional<ResetPolicy> skippingResetOf(const World& world, const std::string& name)
{
    if (const std::optional<GroupId> group = world.findGroup(name);
        group && shareSettingsOf(world, *group) == nullptr) {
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

Sweep::Sweep(const Scenario& scenario, Victim victim, Millis from, Millis to, Millis step)
    : m_victim(std::move(victim))
    , m_from(roundUp(from, scenario.run.tick))
    , m_to(to)
    , m_step(roundUp(std::max(step, 1ms), scenario.run.tick))
    , m_baselineEnd(
          std::clamp<Millis>(std::max(scenario.run.duration, scenario.clock.value_or(Clock{}).reached), to, to + 1h))
{
    const Roster roster(scenario);
    if (!crashesBroker()) {
        m_group = roster.placeOf(std::get<std::string>(m_victim)).value().first;
        m_scenario = undisturbed(scenario, m_group);
        forEachSpec(scenario, [this](const GroupSpec& group) {
            m_isShare = m_isShare || (group.name == m_group && group.settings.type == GroupType::Share);
        });
        return;
    }
    m_scenario = withSoundBrokers(scenario);
    const std::vector<std::string> groups = roster.names(Scope::Group);
    m_group = groups.empty() ? std::string() : groups.front();
    if (std::ranges::none_of(m_scenario.actions,
                             [](const TimedAction& each) { return brokerNamedBy(each.action).has_value(); })) {
        m_addedSlowness =
            slownessAround(std::get<BrokerId>(m_victim), roster.brokers(), m_from, m_to, scenario.run.tick);
        std::ranges::copy(m_addedSlowness, std::back_inserter(m_scenario.actions));
    }
}

std::vector<Sweep::Mode> Sweep::modes() const
{
    using enum CommitMode;
    if (m_isShare) {
        return {Acknowledgement::Implicit, Acknowledgement::Explicit};
    }
    return crashesBroker() ? std::vector<Mode>{SendMode::AcksOne, SendMode::AcksAll, SendMode::Idempotent}
                           : std::vector<Mode>{Auto, BeforeProcessing, AfterBatch, AfterRecord};
}

std::optional<std::string> Sweep::defaultConsumer(const Scenario& scenario)
{
    const Roster roster(scenario);
    std::optional<std::string> slowest;
    Millis processing{-1};
    forEachSpec(scenario, [&](const GroupSpec& group) {
        const std::string first = consumerName(group.name, 1, group.consumerNames);
        // A share consumer has fewer modes to compare.
        const Millis telling = group.settings.type == GroupType::Share ? Millis{0} : group.consumer.processing + 1ms;
        if (telling > processing && roster.has({Scope::Consumer, first})) {
            slowest = first;
            processing = telling;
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
    const Mode mode = modes().front();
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
    estimate.fixed = std::ssize(modes()) * estimate.spent * ((m_to + m_baselineEnd) / played + 1);
    estimate.perMoment *= std::ssize(modes());
    co_return estimate;
}

Task<std::vector<Sweep::Trial>> Sweep::run() const
{
    std::vector<Trial> trials;
    const std::vector<Mode> all = modes();
    for (std::size_t index = 0; index < all.size(); ++index) {
        // A crash is followed for about a session, and the baseline is played once.
        const double share = fractionOf(moments() * 45s, moments() * 45s + m_baselineEnd);
        const auto overall = [index, count = all.size()](Progress part, double from, double to) {
            return Progress{part.work, from + part.done * (to - from)}.asPart(static_cast<double>(index),
                                                                              static_cast<double>(count));
        };
        Task<std::vector<Trial>> crashes = crashAll(all.at(index));
        while (crashes.advance()) {
            co_yield overall(crashes.progress(), 0, share);
        }
        Task<std::vector<Trial>> comparing = compareWithBaseline(all.at(index), crashes.finish());
        while (comparing.advance()) {
            co_yield overall(comparing.progress(), share, 1);
        }
        std::ranges::copy(comparing.finish(), std::back_inserter(trials));
    }
    co_return trials;
}

Action Sweep::crashing() const
{
    return crashesBroker() ? Action(action::CrashBroker{std::get<BrokerId>(m_victim)})
                           : action::Crash{std::get<std::string>(m_victim)};
}

Action Sweep::starting() const
{
    return crashesBroker() ? Action(action::StartBroker{std::get<BrokerId>(m_victim)})
                           : action::Start{std::get<std::string>(m_victim)};
}

std::vector<Tweak> Sweep::tweaksFor(Mode mode) const
{
    if (m_isShare) {
        return {{{Scope::Group, m_group}, {"share.acknowledgement.mode", std::string(nameOf(mode))}}};
    }
    return crashesBroker() ? sendTweaks(m_scenario, std::get<SendMode>(mode))
                           : std::vector{commitTweak(m_group, std::get<CommitMode>(mode))};
}

bool Sweep::isRunning(const World& world) const
{
    if (const auto* broker = std::get_if<BrokerId>(&m_victim)) {
        return number(*broker) <= world.broker().settings().count && brokerStatus(world, *broker).isUp();
    }
    const std::optional<ConsumerId> consumer = world.findConsumer(victim());
    return consumer && world.consumer(*consumer).process;
}

bool Sweep::isRecovering(const World& world, Millis sinceCrash) const
{
    if (crashesBroker()) {
        const auto waits = [](const Producer& each) { return !each.sender().isIdle(); };
        return !isRunning(world) || (sinceCrash < longestRetrying && std::ranges::any_of(world.producers(), waits));
    }
    const std::optional<GroupId> group = world.findGroup(m_group);
    return group && sinceCrash < longestRecovery && !hasSettled(world, *group)
           && !isInactive(world.broker().coordinator(*group).state());
}

Outcome Sweep::outcomeIn(const World& world) const
{
    if (!crashesBroker()) {
        const std::optional<GroupId> group = world.findGroup(m_group);
        return group ? groupStatus(world, *group).outcome : Outcome();
    }
    Outcome outcome;
    for (const TopicId topic : world.topicIds()) {
        const SendOutcome sends = sendOutcomeOf(world, topic);
        outcome += {.duplicates = sends.writtenTwice, .lost = sends.acknowledgedLost};
    }
    return outcome;
}

Timeline Sweep::runUnder(Mode mode) const
{
    return Timeline(tweaked(m_scenario, tweaksFor(mode)), Keep::Nothing);
}

Task<std::vector<Sweep::Trial>> Sweep::crashAll(Mode mode) const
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
    const std::vector<Mode> all = modes();
    const auto [usual, other] = crashesBroker() || m_isShare
                                    ? std::pair(all.back(), all.front())
                                    : std::pair<Mode, Mode>(CommitMode::BeforeProcessing, CommitMode::AfterBatch);
    WhatIf pair{m_scenario, {{tweaksFor(trial.mode), tweaksFor(trial.mode == usual ? other : usual)}}, m_group};
    pair.scenario.actions.push_back({trial.crashAt, true, crashing()});
    pair.scenario.actions.push_back({restartTime(trial.crashAt), true, starting()});
    pair.scenario.clock = {trial.crashAt, trial.settledAt};
    return pair;
}

Millis Sweep::restartTime(Millis crashAt) const
{
    return roundUp(crashAt + 1s, m_scenario.run.tick);
}

Task<std::optional<Sweep::Trial>> Sweep::crash(Timeline timeline, Mode mode) const
{
    const World& world = timeline.world();
    const std::int64_t copying = world.workOfCopy();
    co_yield Progress{copying};
    if (!isRunning(world)) {
        co_return std::nullopt;
    }
    const Outcome before = outcomeIn(world);
    const Millis crashAt = timeline.now();

    timeline.perform(crashing());
    while (canPlayTo(timeline, restartTime(crashAt))) {
        const std::int64_t work = timeline.strideTowards(restartTime(crashAt));
        co_yield Progress{work};
    }
    timeline.perform(starting());
    while (isRecovering(world, timeline.now() - crashAt) && !world.limitReached()) {
        for (const Millis next = roundUp(timeline.now() + 500ms, m_scenario.run.tick); timeline.now() < next;) {
            const std::int64_t work = timeline.strideTowards(next);
            co_yield Progress{work, fractionOf(timeline.now() - crashAt, timeline.now() - crashAt + 20s)};
        }
    }
    if (world.limitReached()) {
        co_return std::nullopt;
    }
    const Outcome after = outcomeIn(world);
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
Task<std::vector<Sweep::Trial>> Sweep::compareWithBaseline(Mode mode, std::vector<Trial> trials) const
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
        outcome = outcomeIn(uncrashed.world());
        if (!skippingReset && !crashesBroker()) {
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

std::string_view nameOf(Sweep::Mode mode)
{
    constexpr std::array<std::string_view, 3> sendModes{"1", "all", "all-idempotent"};
    if (const auto* acknowledging = std::get_if<Acknowledgement>(&mode)) {
        return *acknowledging == Acknowledgement::Implicit ? "implicit" : "explicit";
    }
    const auto* sending = std::get_if<SendMode>(&mode);
    return sending != nullptr ? sendModes.at(indexOf(*sending)) : policyOf(std::get<CommitMode>(mode)).name;
}

std::string sweepCsv(const std::vector<Sweep::Trial>& trials)
{
    constexpr std::array<std::string_view, std::variant_size_v<Sweep::Mode>> settings{"commit", "acks",
                                                                                      "acknowledgement"};
    std::string csv(settings.at(trials.empty() ? 0 : trials.front().mode.index()));
    csv += ",crash_ms,duplicates,lost,baseline_duplicates,baseline_lost,added_duplicates,added_lost\n";
    for (const Sweep::Trial& trial : trials) {
        csv += fmt::format("{},{},{},{},{},{},{},{}\n", nameOf(trial.mode), trial.crashAt.count(), trial.duplicates,
                           trial.lost, trial.baseline.duplicates, trial.baseline.lost, trial.addedDuplicates,
                           trial.addedLost);
    }
    return csv;
}

} // namespace offsetlab
