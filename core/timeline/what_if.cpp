#include "core/timeline/what_if.h"

#include "core/scenario/roster.h"
#include "core/views/history.h"
#include "core/views/sends.h"
#include "core/views/setting_sheet.h"
#include "core/views/status.h"
#include "core/world/world.h"

#include <cmath>
#include <set>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

void dropDisturbances(Scenario& scenario, const std::string& group)
{
    const Roster roster(scenario);
    const auto isMember = [&](const std::string& consumer) {
        const auto place = roster.placeOf(consumer);
        return place && place->first == group;
    };
    std::set<std::string> keptRunning;
    for (TimedAction& each : inRunningOrder(std::exchange(scenario.actions, {}))) {
        const Subject subject = subjectOf(each.action);
        const auto is = [&each]<typename Kind>(const Kind&) { return std::holds_alternative<Kind>(each.action); };
        bool disturbs = subject == Subject{Scope::Group, group}
                        && (is(action::MoveBookmark()) || (is(action::ResetOffsets()) && each.at > 0ms));
        if (subject.scope == Scope::Consumer && isMember(subject.name)) {
            if (is(action::Crash()) || is(action::Stop())) {
                keptRunning.insert(subject.name);
            }
            disturbs = purposeOf(each.action) == Purpose::Play || is(action::Stop())
                       || (is(action::Start()) && keptRunning.contains(subject.name));
        }
        if (!disturbs) {
            scenario.actions.push_back(std::move(each));
        }
    }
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
            rejection = rejectionOf({tweak.change}, runnableIn(spec.settings.type, spec.consumer));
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
    forEachSpec(result, [&fits](const TopicSpec& spec) { fits = fits && spec.settings.compactionLagsFit(); });
    if (!fits) {
        return tl::make_unexpected(Refusal{Refusal::Reason::BadSetting, "max.compaction.lag.ms"});
    }
    forEachSpec(result, [&rejection, brokers = result.broker.count](const TopicSpec& topic) {
        if (!rejection && brokers > 0 && topic.settings.replicationFactor > brokers) {
            rejection = Refusal{Refusal::Reason::TooFewBrokers, topic.name, std::to_string(brokers)};
        }
    });
    if (rejection) {
        return tl::make_unexpected(*rejection);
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
    return {{Scope::Group, group}, {"commit", std::string(policyOf(mode).name)}};
}

std::vector<Tweak> sendTweaks(const Scenario& scenario, SendMode mode)
{
    std::vector<Tweak> tweaks;
    for (const std::string& name : Roster(scenario).names(Scope::Producer)) {
        tweaks.push_back({{Scope::Producer, name}, {"acks", mode == SendMode::AcksOne ? "1" : "all"}});
        tweaks.push_back({{Scope::Producer, name}, {"enable.idempotence", mode == SendMode::Idempotent}});
    }
    return tweaks;
}

Scenario withSoundBrokers(Scenario scenario)
{
    scenario.expectations.clear();
    scenario.clock.reset();
    std::erase_if(scenario.actions, [](const TimedAction& each) {
        return ClusterActions::visit(each.action, [](const auto&) { })
               && !std::holds_alternative<action::FreezeBroker>(each.action);
    });
    return withoutRetention(std::move(scenario));
}

std::optional<Score> scoreOf(const Timeline& timeline, const std::string& group, LagMeasure measure)
{
    const World& world = timeline.world();
    const std::optional<GroupId> id = world.findGroup(group);
    if (!id) {
        return std::nullopt;
    }
    const Outcome outcome = groupStatus(world, *id).outcome;
    Score score{outcome.duplicates, outcome.lost, timeline.history().lag(*id, measure).peak(),
                world.broker().coordinator(*id).commitsReceived()};
    score.stalledMillis = timeline.history().stalled(*id, world.now()).count();
    for (const TopicId topic : world.group(*id).topics) {
        score.bytesStored += world.broker().topic(topic).storedBytes();
        const SendOutcome sends = sendOutcomeOf(world, topic);
        score.acknowledgedLost += sends.acknowledgedLost;
        score.writtenTwice += sends.writtenTwice;
    }
    return score;
}

} // namespace offsetlab
