#include "core/timeline/classic_pairs.h"

#include "core/scenario/classroom.h"
#include "core/scenario/roster.h"
#include "core/views/history.h"
#include "core/world/world.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

using namespace std::chrono_literals;

namespace offsetlab {

namespace {

/// The slowest first, since that one has lag to shed and records in hand when it crashes.
std::vector<GroupSpec> groupsBySlowness(const Scenario& scenario)
{
    std::vector<GroupSpec> groups;
    forEachSpec(scenario, [&groups](const GroupSpec& group) { groups.push_back(group); });
    std::ranges::stable_sort(groups, std::greater{}, [&scenario](const GroupSpec& group) {
        const bool stays =
            std::ranges::count(scenario.actions, Action(action::RemoveGroup{group.name}), &TimedAction::action) == 0;
        return std::tuple(group.settings.consumers > 0, group.settings.type == GroupType::Consumer, stays,
                          group.consumer.processing);
    });
    return groups;
}

/// A pair is about a consumer that runs by itself.
std::vector<Tweak> unattended(const GroupSpec& group)
{
    return group.consumer.commitPolicy().isByHand ? std::vector{commitTweak(group.name, CommitMode::AfterBatch)}
                                                  : std::vector<Tweak>{};
}

/// One that keeps up has no lag to shed, outruns any retention, and never holds a batch when it crashes.
/// So it is given a handler with which `consumers` of it manage half of what is produced.
Scenario fallingBehind(const Scenario& scenario, const World& world, const std::string& name, std::int64_t consumers)
{
    const std::optional<GroupId> id = world.findGroup(name);
    double rate = 0;
    for (const Producer& producer : world.producers()) {
        rate += id && world.group(*id).follows(producer.topic()) ? producer.settings().rate : 0;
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

// What retention takes from a slow group would swamp what the crash loses, and can even reverse the comparison.
WhatIf commitPair(const Scenario& scenario, const std::string& group)
{
    return {withoutRetention(scenario),
            {{{commitTweak(group, CommitMode::BeforeProcessing)}, {commitTweak(group, CommitMode::AfterBatch)}}},
            group};
}

/// Both runs of a commit pair, played together.
struct CommitRuns {
    explicit CommitRuns(const WhatIf& whatIf)
        : first(whatIf.run(0))
        , after(whatIf.run(1))
    {
    }

    bool isAt(Millis time) const { return std::min(first.now(), after.now()) >= time; }
    std::int64_t strideTowards(Millis time) { return first.strideTowards(time) + after.strideTowards(time); }

    Timeline first;
    Timeline after;
};

/// Whether one of the scenario's own crashes, in its first minutes, costs something either way.
Task<bool> hasTellingCrash(const WhatIf& whatIf)
{
    const Roster roster(whatIf.scenario);
    std::optional<CommitRuns> runs;
    const ActionLog actions = inRunningOrder(whatIf.scenario.actions);
    for (const TimedAction& each : actions) {
        const auto* crash = std::get_if<action::Crash>(&each.action);
        const auto place = crash != nullptr ? roster.placeOf(crash->consumer) : std::nullopt;
        if (!place || place->first != whatIf.group || each.at > 10min) {
            continue;
        }
        if (!runs) {
            runs.emplace(whatIf);
        }
        while (!runs->isAt(each.at)) {
            const std::int64_t work = runs->strideTowards(each.at);
            co_yield Progress{work, fractionOf(runs->first.now(), each.at)};
        }
        if (hasJustCost(runs->first, crash->consumer, &RestartCost::losses)
            && hasJustCost(runs->after, crash->consumer, &RestartCost::repeats)) {
            co_return true;
        }
    }
    co_return false;
}

Task<WhatIf> withTellingCrash(WhatIf whatIf, std::string consumer)
{
    const Millis tick = whatIf.scenario.run.tick;
    CommitRuns runs(whatIf);
    std::pair<std::int64_t, std::int64_t> best;
    // Late enough to have seen the scene run, unless its only records are dealt with sooner.
    for (Millis time = tick; time <= 12s || (best.second == 0 && time <= 2min); time += roundUp(100ms, tick)) {
        const double done = time <= 12s ? fractionOf(time, 24s) : 0.5 + fractionOf(time, 4min);
        while (!runs.isAt(time)) {
            const std::int64_t work = runs.strideTowards(time);
            co_yield Progress{work, done};
        }
        const std::int64_t lost = costOfCrash(runs.first.world(), consumer, &RestartCost::losses);
        const std::int64_t repeated = costOfCrash(runs.after.world(), consumer, &RestartCost::repeats);
        const std::pair telling{std::min(lost, repeated), lost + repeated};
        if (telling > best || (telling == best && best.second > 0 && whatIf.addedCrash->at < 4s)) {
            best = telling;
            whatIf.addedCrash = {time, true, action::Crash{consumer}};
        }
        const std::int64_t copying = 2 * runs.first.world().workOfCopy();
        co_yield Progress{copying, done};
    }
    if (whatIf.addedCrash) {
        whatIf.scenario.actions.push_back(*whatIf.addedCrash);
        whatIf.scenario.actions.push_back({roundUp(whatIf.addedCrash->at + 1s, tick), true, action::Start{consumer}});
    }
    co_return whatIf;
}

Task<WhatIf> commitBeforeOrAfter(const Scenario& scenario, const World& asLeft)
{
    const std::vector<GroupSpec> groups = groupsBySlowness(scenario);
    const auto pairFor = [&](const GroupSpec& group, bool slow) {
        return commitPair(slow ? fallingBehind(scenario, asLeft, group.name, group.settings.consumers) : scenario,
                          group.name);
    };
    // The crash that the class has seen is the one to ask about, even if the handler must be slowed for it to tell.
    for (std::size_t index = 0; index < 2 * groups.size(); ++index) {
        const WhatIf whatIf = pairFor(groups[index % groups.size()], index >= groups.size());
        Task<bool> tells = hasTellingCrash(whatIf);
        while (tells.advance()) {
            co_yield tells.progress();
        }
        if (tells.finish()) {
            co_return whatIf;
        }
    }
    const GroupSpec& slowest = groups.front();
    Task<WhatIf> adding =
        withTellingCrash(pairFor(slowest, true), consumerName(slowest.name, 1, slowest.consumerNames));
    while (adding.advance()) {
        co_yield adding.progress();
    }
    co_return adding.finish();
}

WhatIf shortOrLongRetention(const Scenario& scenario, const World& asLeft)
{
    const GroupSpec group = groupsBySlowness(scenario).front();
    const Subject topic{Scope::Topic,
                        group.topics.empty() ? Roster(scenario).names(Scope::Topic).front() : group.topics.front()};

    // With Kafka's week-long segments and rare checks, neither limit would show within a class.
    WhatIf whatIf{tweaked(fallingBehind(scenario, asLeft, group.name, group.settings.consumers), unattended(group)),
                  {},
                  group.name};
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

WhatIf oneConsumerOrThree(const Scenario& scenario, const World& asLeft)
{
    const GroupSpec group = groupsBySlowness(scenario).front();
    const Subject subject{Scope::Group, group.name};
    return {tweaked(fallingBehind(scenario, asLeft, group.name, 1), unattended(group)),
            {{{{subject, {"consumers", 1}}}, {{subject, {"consumers", 3}}}}},
            group.name};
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

// A crash costs nothing while the followers keep up, so they stall just before it.
WhatIf acksOneOrAll(const Scenario& original, const World& asLeft)
{
    constexpr std::int64_t copies = 3;
    const GroupSpec group = groupsBySlowness(original).front();
    const std::string topic =
        group.topics.empty() ? Roster(original).names(Scope::Topic).front() : group.topics.front();
    Scenario scenario = withSoundBrokers(undisturbed(original, group.name));
    std::erase_if(scenario.actions, [](const TimedAction& each) { return brokerNamedBy(each.action).has_value(); });
    std::vector<Tweak> common = unattended(group);
    common.push_back({{Scope::Topic, topic}, {"replication.factor", copies}});
    common.push_back({{Scope::Broker}, {"count", std::max(copies, asLeft.broker().settings().count)}});
    for (const Producer& producer : asLeft.producers()) {
        if (!producer.isRemoved() && producer.settings().rate < 1) {
            common.push_back({{Scope::Producer, producer.name()}, {"rate", 1.0}});
        }
    }
    WhatIf whatIf{tweaked(scenario, common),
                  {sendTweaks(scenario, SendMode::AcksOne), sendTweaks(scenario, SendMode::Idempotent)},
                  group.name};
    const World atStart(whatIf.scenario);
    const std::optional<TopicId> id = atStart.findTopic(topic);
    const BrokerId leader = id ? atStart.broker().replicas({*id}).lastLeader() : BrokerId{1};
    const Millis crashAt = roundUp(scenario.broker.initialRebalanceDelay + 8s, scenario.run.tick);
    for (std::int64_t next = 0; next < copies - 1; ++next) {
        whatIf.scenario.actions.push_back(
            {crashAt - 5s, false,
             action::FreezeBroker{BrokerId{(number(leader) + next) % atStart.broker().settings().count + 1}, 6s}});
    }
    whatIf.addedCrash = {crashAt, true, action::CrashBroker{leader}};
    whatIf.scenario.actions.push_back(*whatIf.addedCrash);
    whatIf.scenario.actions.push_back({roundUp(crashAt + 15s, scenario.run.tick), true, action::StartBroker{leader}});
    return whatIf;
}

} // namespace

Task<WhatIf> classicWhatIf(Scenario scenario, ClassicPair pair)
{
    if (pair == ClassicPair::EagerOrCooperative) {
        co_return eagerOrCooperative(scenario);
    }
    // The rates as the scene was left, since they may have been set by actions.
    Timeline asLeft(scenario, Keep::Nothing);
    const Millis reached = std::min<Millis>(asLeft.reached(), 10min);
    Millis lastChange{0};
    for (const TimedAction& each : asLeft.actions()) {
        lastChange = each.at <= reached && purposeOf(each.action) <= Purpose::Configure ? each.at : lastChange;
    }
    while (asLeft.now() < lastChange) {
        const std::int64_t work = asLeft.strideTowards(lastChange);
        co_yield Progress{work, fractionOf(asLeft.now(), lastChange)};
    }
    if (pair == ClassicPair::AcksOneOrAll) {
        co_return acksOneOrAll(scenario, asLeft.world());
    }
    if (pair != ClassicPair::CommitBeforeOrAfter) {
        const auto make = pair == ClassicPair::ShortOrLongRetention ? shortOrLongRetention : oneConsumerOrThree;
        co_return make(scenario, asLeft.world());
    }
    Task<WhatIf> choosing = commitBeforeOrAfter(scenario, asLeft.world());
    while (choosing.advance()) {
        co_yield choosing.progress();
    }
    co_return choosing.finish();
}

} // namespace offsetlab
