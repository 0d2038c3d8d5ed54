#include "core/views/outlook.h"

#include "core/views/lag.h"
#include "core/views/status.h"
#include "core/world/audit.h"
#include "core/world/ownership.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace offsetlab {
namespace {

using namespace std::chrono_literals;

constexpr Millis horizon = 5min;
constexpr Millis samplePeriod = 1s;
constexpr std::int64_t mostWork = 10'000;

struct Sample {
    Millis at{};
    /// The records that it has yet to process.
    std::int64_t backlog = 0;
    /// How soon retention may delete the oldest of them.
    Millis grace = never;
    std::int64_t firstRuns = 0;
    bool isUnsettled = false;
    /// Some of the backlog is on a partition that nobody is reading.
    bool isStranded = false;
    /// The sum of the offsets that it has got to.
    std::int64_t reach = 0;
    /// What taking the sample cost.
    std::int64_t work = 0;
};

Sample sampleOf(const World& world, GroupId group)
{
    Sample sample{.at = world.now(), .isUnsettled = isUnsettled(world, group)};
    for (const TopicPartition partition : world.partitionsOf(group)) {
        if (!world.isWanted(group, partition.topic)) {
            continue;
        }
        const PartitionAudit audit(world, group, partition);
        const PartitionLog& log = world.broker().log(partition);
        const Offset next = audit.firstUnfinished();
        const HollowLag hollow = hollowLag(world, group, {partition, next});
        const std::int64_t backlog =
            OffsetRange{next, audit.log.end}.size() - hollow.total() + hollow.behindOpenTransaction;
        sample.backlog += backlog;
        sample.isStranded = sample.isStranded || (backlog > 0 && readerOf(world, group, partition) == nullptr);
        sample.reach += number(next);
        sample.work +=
            1
            + std::min<std::int64_t>(backlog, std::ssize(log.markers().ranges()) + std::ssize(log.gaps().ranges()))
                  / 100;
        sample.firstRuns += audit.ledger.processedCount() - audit.ledger.duplicateCount() + audit.ledger.replayCount();

        const TopicSettings& settings = world.broker().topic(partition.topic).settings;
        const Record* oldest = backlog > 0 ? log.findFrom(next) : nullptr;
        if (oldest != nullptr && settings.deletes() && settings.retentionTime != unlimitedTime
            && settings.retentionTime <= longestRun) {
            sample.grace = std::min(sample.grace, oldest->timestamp + settings.retentionTime - world.now());
        }
    }
    return sample;
}

struct Forecast {
    std::vector<Sample> samples;
    std::optional<Millis> overtakenAt;
    bool skips = false;
};

bool isAttended(const World& world, GroupId group)
{
    return std::ranges::any_of(world.group(group).consumers, [&world](ConsumerId id) {
        return world.consumer(id).process && !world.consumer(id).settings.commitPolicy().isByHand;
    });
}

/// Whether these include records that the group has yet to read, or to replay.
bool misses(const World& world, GroupId group, const event::Expired& expired)
{
    if (!world.isWanted(group, expired.partition.topic)) {
        return false;
    }
    return std::ranges::count(expired.unread, group, &event::Expired::Unread::group) > 0
           || !world.ledger().page(group, expired.partition).replayAsked().within(expired.offsets).empty();
}

/// When something that has gone from `earlier` to `later` will reach 0, if it is heading there.
std::optional<Millis> whenZero(std::int64_t earlier, Millis from, std::int64_t later, Millis to)
{
    const double wait = static_cast<double>((to - from).count()) * static_cast<double>(later)
                        / static_cast<double>(std::max<std::int64_t>(earlier - later, 1));
    return later < earlier && wait < static_cast<double>(longestRun.count())
               ? std::optional(to + Millis{std::llround(std::max(wait, 0.0))})
               : std::nullopt;
}

/// The start of the first long spell without progress. Retention or a timeout may end it, but that is no catching up.
std::optional<Millis> firstStandstill(std::span<const Sample> samples, const ConsumerSettings& settings)
{
    const Millis longSpell = 15s + 2 * (settings.processing + settings.jitter);
    const Sample* since = nullptr;
    // Repeats are progress too, but not when they go over the same ground again and again.
    std::int64_t furthest = 0;
    for (const Sample& each : samples) {
        const bool gainsGround = std::exchange(furthest, std::max(furthest, each.reach)) < each.reach;
        if (each.backlog == 0 || each.isUnsettled) {
            since = nullptr;
        } else if (since == nullptr || gainsGround || since->firstRuns != each.firstRuns) {
            since = &each;
        } else if (each.at - since->at >= longSpell) {
            return since->at;
        }
    }
    return std::nullopt;
}

Outlook judge(const World& world, GroupId group, const Forecast& forecast)
{
    // A few records are always on their way.
    const std::int64_t slack =
        std::max<std::int64_t>(std::ssize(world.partitionsOf(group)), 2) + world.group(group).settings.workers;
    const auto isLevel = [slack](const Sample& each) { return each.backlog <= slack && !each.isStranded; };
    const std::span<const Sample> all(forecast.samples);
    const std::span<const Sample> late = all.subspan((all.size() - 1) / 2);
    const Sample& middle = late.front();
    const Sample& last = late.back();

    Outlook behind{Outlook::Kind::FallingBehind, forecast.overtakenAt};
    if (!behind.at && middle.grace != never && last.grace != never) {
        behind.at = whenZero(middle.grace.count(), middle.at, last.grace.count(), last.at);
        behind.isEstimate = true;
    }
    if (!isAttended(world, group)) {
        behind.kind = Outlook::Kind::Unattended;
        return behind;
    }
    if (const std::optional<Millis> from = firstStandstill(all, world.group(group).settings)) {
        behind.stuckFrom = *from;
        behind.kind = Outlook::Kind::Stuck;
        return behind;
    }
    if (!forecast.overtakenAt && std::ranges::any_of(late, isLevel)) {
        const auto level = std::ranges::find_if(all, isLevel);
        if (level == all.begin()) {
            return {forecast.skips ? Outlook::Kind::Skipping : Outlook::Kind::KeepingUp};
        }
        const bool growsFirst =
            std::ranges::max_element(all.begin(), level, {}, &Sample::backlog)->backlog > all.front().backlog + slack;
        return {growsFirst ? Outlook::Kind::CatchingUpLater : Outlook::Kind::CatchingUp, level->at};
    }
    if (!forecast.overtakenAt && last.backlog < middle.backlog - slack) {
        return {Outlook::Kind::CatchingUp, whenZero(middle.backlog, middle.at, last.backlog, last.at), true};
    }
    if (!forecast.overtakenAt && last.backlog <= middle.backlog + slack) {
        return {Outlook::Kind::Level};
    }
    behind.perSecond = static_cast<double>(last.backlog - middle.backlog)
                       / std::chrono::duration<double>(std::max<Millis>(last.at - middle.at, 1ms)).count();
    return behind;
}

Task<Outlooks> playAhead(Shared<World> start, Millis nextAction)
{
    const World& world = *start;
    World future = world;
    std::map<GroupId, Forecast> forecasts;
    std::int64_t work = 0;
    std::int64_t reported = 0;
    const EventSink watch = [&](const Event& event) {
        ++work;
        if (const auto* reset = std::get_if<event::PositionReset>(&event.body);
            reset != nullptr && (reset->passedOver > 0 || (reset->from && reset->from < reset->to))) {
            forecasts[future.consumer(reset->consumer).identity.group].skips = true;
        }
        if (const auto* expired = std::get_if<event::Expired>(&event.body)) {
            for (auto& [group, forecast] : forecasts) {
                if (!forecast.overtakenAt && misses(future, group, *expired)) {
                    forecast.overtakenAt = event.at;
                }
            }
        }
    };
    const auto hasStrength = [&] { return work + future.broker().appends() - world.broker().appends() < mostWork; };
    const auto takeSamples = [&] {
        for (const GroupId group : world.groupIds()) {
            work += forecasts[group].samples.emplace_back(sampleOf(future, group)).work;
        }
    };
    takeSamples();
    for (Millis stop = world.now() + samplePeriod; stop <= world.now() + horizon && hasStrength();
         stop += samplePeriod) {
        for (; future.now() < stop && hasStrength(); ++work) {
            future.advanceTo(std::min(stop, future.nextDue()), watch);
        }
        takeSamples();
        // Playing for a watcher, and copying the world, cost more than playing alone.
        co_yield Progress{2 * (work - std::exchange(reported, work)), static_cast<double>(work) / mostWork};
    }

    Outlooks result;
    for (const auto& [group, forecast] : forecasts) {
        Outlook& outlook = result[group] = judge(world, group, forecast);
        outlook.isConditional = outlook.isEstimate || outlook.at.value_or(outlook.stuckFrom) >= nextAction;
    }
    co_return result;
}

} // namespace

Task<Outlooks> outlooks(const World& world, Millis nextAction)
{
    return playAhead(Shared(world), nextAction);
}

} // namespace offsetlab
