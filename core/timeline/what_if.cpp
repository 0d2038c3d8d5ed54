#include "core/timeline/what_if.h"

#include "core/scenario/classroom.h"
#include "core/base/overloaded.h"
#include "core/scenario/roster.h"
#include "core/views/setting_sheet.h"
#include "core/views/status.h"

#include <cmath>
#include <set>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

/// The slowest first, since that one has lag to shed and records in hand when it crashes.
std::vector<GroupSpec> groupsBySlowness(const Scenario& scenario)
{
    std::vector<GroupSpec> groups;
    forEachSpec(scenario, [&groups](const GroupSpec& group) { groups.push_back(group); });
    std::ranges::stable_sort(groups, std::greater{}, [&scenario](const GroupSpec& group) {
        const bool stays =
            std::ranges::count(scenario.actions, Action(action::RemoveGroup{group.name}), &TimedAction::action) == 0;
        return std::tuple(group.settings.consumers > 0, stays, group.consumer.processing);
    });
    return groups;
}

/// A pair is about a consumer that runs by itself.
std::vector<Tweak> unattended(const GroupSpec& group)
{
    return group.consumer.commit == CommitMode::ByHand ? std::vector{commitTweak(group.name, CommitMode::AfterBatch)}
                                                       : std::vector<Tweak>{};
}

/// One that keeps up has no lag to shed, outruns any retention, and never holds a batch when it crashes.
/// So it is given a handler with which `consumers` of it manage half of what is produced.
Scenario fallingBehind(const Scenario& scenario, const std::string& name, std::int64_t consumers)
{
    // The rates as the scene was left, since they may have been set by actions.
    Timeline timeline(scenario, Timeline::Keep::Nothing);
    timeline.advanceTo(std::min<Millis>(timeline.reached(), 10min));
    const World& world = timeline.world();
    const std::optional<GroupId> id = world.findGroup(name);
    double rate = 0;
    for (const Producer& producer : world.producers()) {
        rate += id && world.group(*id).subscribes(producer.topic()) ? producer.settings().rate : 0;
    }
    if (rate < 0.1) {
        return scenario;
    }
    const ConsumerSettings& settings = world.group(*id).settings;
    const Millis keepsUp{std::llround(1000 * static_cast<double>(consumers) / rate)};
    if (settings.processing > keepsUp) {
        return scenario;
    }
    // Few enough records a poll that it is not evicted.
    const Subject group{Scope::Group, name};
    const Millis slow = std::clamp<Millis>(roundUp(2 * keepsUp, keepsUp < 500ms ? 1ms : 100ms), 1ms, 5s);
    const std::int64_t batch =
        std::clamp<std::int64_t>(settings.maxPollInterval / slow / 2, 1, settings.maxPollRecords);
    return tweaked(scenario, {{group, {"processing", slow.count()}}, {group, {"max.poll.records", batch}}});
}

using CostKind = RangeSet RestartCost::*;

std::int64_t costOf(const Event& event, CostKind kind)
{
    std::int64_t records = 0;
    if (const auto* crashed = std::get_if<event::Crashed>(&event.body)) {
        for (const RestartCost& cost : crashed->costs) {
            records += (cost.*kind).count();
        }
    }
    return records;
}

std::int64_t costOfCrash(World world, const std::string& consumer, CostKind kind)
{
    std::int64_t records = 0;
    world.apply(action::Crash{consumer}, [&](const Event& event) { records += costOf(event, kind); });
    return records;
}

bool hasJustCost(const Timeline& timeline, const std::string& consumer, CostKind kind)
{
    return std::ranges::any_of(timeline.history().events(Importance::Milestone).events(), [&](const Event& event) {
        return event.at == timeline.now() && costOf(event, kind) > 0
               && timeline.world().consumer(std::get<event::Crashed>(event.body).consumer).identity.name == consumer;
    });
}

/// Plays both runs of a commit pair together, and prices a crash in each. Times must not go back.
class CommitPair {
public:
    explicit CommitPair(const WhatIf& whatIf)
        : m_first(whatIf.run(0))
        , m_after(whatIf.run(1))
    {
    }

    /// What a crash would lose when committing first, and what it would repeat when committing after.
    std::pair<std::int64_t, std::int64_t> price(const std::string& consumer, Millis time)
    {
        advanceTo(time);
        return {costOfCrash(m_first.world(), consumer, &RestartCost::losses),
                costOfCrash(m_after.world(), consumer, &RestartCost::repeats)};
    }

    /// Whether a crash that the scenario has at this time does both.
    bool tells(const std::string& consumer, Millis time)
    {
        advanceTo(time);
        return hasJustCost(m_first, consumer, &RestartCost::losses)
               && hasJustCost(m_after, consumer, &RestartCost::repeats);
    }

private:
    void advanceTo(Millis time)
    {
        m_first.advanceTo(time);
        m_after.advanceTo(time);
    }

    Timeline m_first;
    Timeline m_after;
};

// What retention takes from a slow group would swamp what the crash loses, and can even reverse the comparison.
WhatIf commitPair(const Scenario& scenario, const std::string& group)
{
    return {withoutRetention(scenario),
            {{{commitTweak(group, CommitMode::BeforeProcessing)}, {commitTweak(group, CommitMode::AfterBatch)}}},
            group};
}

/// Whether one of the scenario's own crashes, in its first minutes, costs something either way.
bool hasTellingCrash(const WhatIf& whatIf)
{
    const Roster roster(whatIf.scenario);
    std::vector<TimedAction> actions = whatIf.scenario.actions;
    std::ranges::stable_sort(actions, {}, &TimedAction::at);
    CommitPair pair(whatIf);
    return std::ranges::any_of(actions, [&](const TimedAction& each) {
        const auto* crash = std::get_if<action::Crash>(&each.action);
        const auto place = crash != nullptr ? roster.placeOf(crash->consumer) : std::nullopt;
        return place && place->first == whatIf.group && each.at <= 10min && pair.tells(crash->consumer, each.at);
    });
}

void addTellingCrash(WhatIf& whatIf, const GroupSpec& group)
{
    const std::string consumer = consumerName(group.name, 1, group.consumerNames);
    const Millis tick = whatIf.scenario.run.tick;
    CommitPair pair(whatIf);
    std::pair<std::int64_t, std::int64_t> best;
    // Late enough to have seen the scene run, unless its only records are dealt with sooner.
    for (Millis time = tick; time <= 12s || (best.second == 0 && time <= 2min); time += roundUp(100ms, tick)) {
        const auto [lost, repeated] = pair.price(consumer, time);
        const std::pair telling{std::min(lost, repeated), lost + repeated};
        if (telling > best || (telling == best && best.second > 0 && whatIf.addedCrash->at < 4s)) {
            best = telling;
            whatIf.addedCrash = {time, true, action::Crash{consumer}};
        }
    }
    if (whatIf.addedCrash) {
        whatIf.scenario.actions.push_back(*whatIf.addedCrash);
        whatIf.scenario.actions.push_back({roundUp(whatIf.addedCrash->at + 1s, tick), true, action::Start{consumer}});
    }
}

WhatIf commitBeforeOrAfter(const Scenario& scenario)
{
    const std::vector<GroupSpec> groups = groupsBySlowness(scenario);
    const auto slowed = [&scenario](const GroupSpec& group) {
        return fallingBehind(scenario, group.name, group.settings.consumers);
    };
    // The crash that the class has seen is the one to ask about, even if the handler must be slowed for it to tell.
    for (const bool slow : {false, true}) {
        for (const GroupSpec& group : groups) {
            if (WhatIf whatIf = commitPair(slow ? slowed(group) : scenario, group.name); hasTellingCrash(whatIf)) {
                return whatIf;
            }
        }
    }
    WhatIf whatIf = commitPair(slowed(groups.front()), groups.front().name);
    addTellingCrash(whatIf, groups.front());
    return whatIf;
}

WhatIf shortOrLongRetention(const Scenario& scenario)
{
    const GroupSpec group = groupsBySlowness(scenario).front();
    const Subject topic{Scope::Topic,
                        group.topics.empty() ? Roster(scenario).names(Scope::Topic).front() : group.topics.front()};

    // With Kafka's week-long segments and rare checks, neither limit would show within a class.
    WhatIf whatIf{
        tweaked(fallingBehind(scenario, group.name, group.settings.consumers), unattended(group)), {}, group.name};
    BrokerSettings& broker = whatIf.scenario.broker;
    broker.retentionCheckInterval = std::min(broker.retentionCheckInterval, classroom::broker.retentionCheckInterval);
    forEachSpec(whatIf.scenario, [&topic](TopicSpec& spec) {
        if (spec.name == topic.name) {
            spec.settings.segmentTime =
                std::min(spec.settings.segmentTime, classroom::topic({}, 1).settings.segmentTime);
        }
    });
    whatIf.tweaks = {
        {{{topic, {"retention.ms", Millis(10s).count()}}}, {{topic, {"retention.ms", Millis(10min).count()}}}}};
    return whatIf;
}

WhatIf oneConsumerOrThree(const Scenario& scenario)
{
    const GroupSpec group = groupsBySlowness(scenario).front();
    const Subject subject{Scope::Group, group.name};
    return {tweaked(fallingBehind(scenario, group.name, 1), unattended(group)),
            {{{{subject, {"consumers", 1}}}, {{subject, {"consumers", 3}}}}},
            group.name};
}

void dropDisturbances(Scenario& scenario, const std::string& group)
{
    const Roster roster(scenario);
    const auto isMember = [&](const std::string& consumer) {
        const auto place = roster.placeOf(consumer);
        return place && place->first == group;
    };
    std::set<std::string> keptRunning;
    const auto keepRunning = [&](const std::string& consumer) {
        if (isMember(consumer)) {
            keptRunning.insert(consumer);
        }
        return isMember(consumer);
    };
    const Overloaded disturbs{
        [&](const action::Crash& crash) { return keepRunning(crash.consumer); },
        [&](const action::Stop& stop) { return keepRunning(stop.consumer); },
        [&](const action::Start& start) { return keptRunning.contains(start.consumer); },
        [&](const action::Freeze& freeze) { return isMember(freeze.consumer); },
        [&](const action::Poll& poll) { return isMember(poll.consumer); },
        [&](const action::Process& process) { return isMember(process.consumer); },
        [&](const action::Commit& commit) { return isMember(commit.consumer); },
        [&](const action::Seek& seek) { return isMember(seek.consumer); },
        [&](const action::MoveBookmark& move) { return move.group == group; },
        [](const auto&) { return false; },
    };
    for (TimedAction& each : inRunningOrder(std::exchange(scenario.actions, {}))) {
        const auto* reset = std::get_if<action::ResetOffsets>(&each.action);
        const bool resetsLater = reset != nullptr && reset->group == group && each.at > 0ms;
        if (!resetsLater && !std::visit(disturbs, each.action)) {
            scenario.actions.push_back(std::move(each));
        }
    }
}

// A rebalance takes time only while it waits for someone, so a consumer joins just as another hangs for a while.
WhatIf eagerOrCooperative(const Scenario& scenario)
{
    const std::vector<GroupSpec> groups = groupsBySlowness(scenario);
    const GroupSpec& group =
        *std::ranges::max_element(groups, {}, [](const GroupSpec& each) { return each.settings.consumers; });
    const Subject subject{Scope::Group, group.name};
    const std::int64_t consumers = std::clamp<std::int64_t>(group.settings.consumers, 2, mostConsumersInGroup - 1);
    std::vector<Tweak> common{{subject, {"consumers", consumers}}, {subject, {"running", true}},
                              {subject, {"static", false}},        {subject, {"group.instance.id", ""}},
                              {subject, {"workers", 0}},           commitTweak(group.name, CommitMode::Auto)};
    // Kafka's default heartbeat is slow enough for a class to see each round.
    const Millis heartbeat = ConsumerSettings().heartbeatInterval;
    const Millis hang = 8s;
    common.push_back({subject, {"heartbeat.interval.ms", heartbeat.count()}});
    common.push_back(
        {subject, {"max.poll.interval.ms", std::max<Millis>(group.consumer.maxPollInterval, 30s).count()}});
    common.push_back({subject, {"group.protocol", "classic"}});
    const Roster roster(scenario);
    const std::string topic = group.topics.empty() ? roster.names(Scope::Topic).front() : group.topics.front();
    if (roster.partitions(topic) <= consumers) {
        common.push_back({{Scope::Topic, topic}, {"partitions", consumers + 1}});
    }
    const auto assignor = [&subject](const char* name) {
        return std::vector<Tweak>{{subject, {"partition.assignment.strategy", name}}};
    };
    WhatIf whatIf{tweaked(undisturbed(scenario, group.name), common),
                  {assignor("range"), assignor("cooperative-sticky")},
                  group.name};
    whatIf.measure = LagMeasure::Position;

    const Millis at = roundUp(2 * scenario.broker.initialRebalanceDelay + 5s, scenario.run.tick);
    whatIf.addedCrash = {at, true, action::Freeze{consumerName(group.name, consumers, group.consumerNames), hang}};
    whatIf.scenario.actions.push_back(*whatIf.addedCrash);
    whatIf.scenario.actions.push_back({at, true, action::AddConsumer{group.name}});
    return whatIf;
}

} // namespace

tl::expected<void, Refusal> WhatIf::set(std::size_t side, const Tweak& tweak)
{
    std::vector<Tweak> wanted = tweaks.at(side);
    std::erase_if(wanted, [&tweak](const Tweak& each) {
        return each.subject == tweak.subject && each.change.name == tweak.change.name;
    });
    if (tweaked(scenario, {tweak}) != scenario) {
        wanted.push_back(tweak);
    }
    const Scenario result = tweaked(scenario, wanted);
    std::optional<Refusal> rejection;
    forEachSpec(result, [&](const GroupSpec& spec) {
        if (tweak.subject == Subject{Scope::Group, spec.name}) {
            rejection = rejectionOf({tweak.change}, spec.consumer);
        }
    });
    if (rejection) {
        return tl::make_unexpected(*rejection);
    }
    bool fits = true;
    forEachSpec(result, [&fits](const GroupSpec& spec) { fits = fits && heartbeatFitsSession(spec.consumer); });
    if (!fits) {
        return tl::make_unexpected(Refusal{Refusal::Reason::HeartbeatTooSlow, tweak.subject.name});
    }
    if (const std::optional<SceneSize::Excess> excess = declaredSize(result).excess()) {
        return tl::make_unexpected(
            Refusal{Refusal::Reason::SceneFull, std::string(excess->what), std::to_string(excess->most)});
    }
    tweaks.at(side) = std::move(wanted);
    return {};
}

std::vector<Tweak> differences(const Scenario& original, const Scenario& changed)
{
    std::vector<Tweak> found;
    for (const Subject& subject : subjectsOf(original)) {
        const SettingSheet before = declaredSettings(original, subject);
        for (const SettingRow& row : declaredSettings(changed, subject)) {
            if (std::ranges::find(before, row) == before.end()) {
                found.push_back({subject, {std::string(row.info->name), row.value}});
            }
        }
    }
    return found;
}

WhatIf classicWhatIf(const Scenario& scenario, ClassicPair pair)
{
    switch (pair) {
    case ClassicPair::CommitBeforeOrAfter: return commitBeforeOrAfter(scenario);
    case ClassicPair::ShortOrLongRetention: return shortOrLongRetention(scenario);
    case ClassicPair::EagerOrCooperative: return eagerOrCooperative(scenario);
    case ClassicPair::OneConsumerOrThree: break;
    }
    return oneConsumerOrThree(scenario);
}

Scenario undisturbed(Scenario scenario, const std::string& group)
{
    scenario.expectations.clear();
    scenario.clock.reset();
    dropDisturbances(scenario, group);
    return withoutRetention(std::move(scenario));
}

Scenario withoutRetention(Scenario scenario)
{
    std::vector<Tweak> keepEverything;
    for (const std::string& topic : Roster(scenario).names(Scope::Topic)) {
        keepEverything.push_back({{Scope::Topic, topic}, {"retention.ms", unlimitedTime.count()}});
        keepEverything.push_back({{Scope::Topic, topic}, {"retention.bytes", unlimitedBytes}});
    }
    return tweaked(std::move(scenario), keepEverything);
}

Tweak commitTweak(const std::string& group, CommitMode mode)
{
    return {{Scope::Group, group}, {"commit", findSetting(consumerSettings(), "commit")->get({.commit = mode})}};
}

std::optional<Score> scoreOf(const Timeline& timeline, const std::string& group)
{
    const World& world = timeline.world();
    const std::optional<GroupId> id = world.findGroup(group);
    if (!id) {
        return std::nullopt;
    }
    const Outcome outcome = groupStatus(world, *id).outcome;
    Score score{outcome.duplicates, outcome.lost, timeline.history().lag(*id).peak(),
                world.broker().coordinator(*id).commitsReceived()};
    score.stalledMillis = timeline.history().stalled(*id, world.now()).count();
    for (const TopicId topic : world.group(*id).topics) {
        score.bytesStored += world.broker().topic(topic).storedBytes();
    }
    return score;
}

} // namespace offsetlab
