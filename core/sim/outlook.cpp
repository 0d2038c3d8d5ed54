#include "core/sim/outlook.h"

#include "core/sim/audit.h"
#include "core/sim/lag.h"

#include <algorithm>
#include <cmath>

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
};

Sample sampleOf(const World& world, GroupId group)
{
    Sample sample{world.now()};
    for (const TopicPartition partition : world.partitionsOf(group)) {
        const Reading reading(world, group, partition);
        const PartitionLog& log = world.broker().log(partition);
        const Offset next = reading.polled.empty() ? reading.position.value_or(reading.restartAt)
                                                   : reading.polled.ranges().front().begin;
        const HollowLag hollow = hollowLag(log, next, world.group(group).settings.isolation);
        const std::int64_t backlog =
            OffsetRange{next, reading.log.end}.size() - hollow.total() + hollow.behindOpenTransaction;
        sample.backlog += backlog;
        sample.firstRuns +=
            reading.ledger.processedCount() - reading.ledger.duplicateCount() + reading.ledger.replayCount();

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
};

bool isAttended(const World& world, GroupId group)
{
    return std::ranges::any_of(world.group(group).consumers, [&world](ConsumerId id) {
        return world.consumer(id).process && world.consumer(id).settings.commit != CommitMode::ByHand;
    });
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

Outlook judge(const World& world, GroupId group, const Forecast& forecast)
{
    // A few records are always on their way.
    const std::int64_t slack =
        std::max<std::int64_t>(std::ssize(world.partitionsOf(group)), 2) + world.group(group).settings.workers;
    const auto isLevel = [slack](const Sample& each) { return each.backlog <= slack; };
    const std::span<const Sample> all(forecast.samples);
    const std::span<const Sample> late = all.subspan(all.size() / 2);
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
    if (last.firstRuns == middle.firstRuns && std::min(middle.backlog, last.backlog) > 0
        && last.at - middle.at >= 10s) {
        behind.kind = Outlook::Kind::Stuck;
        return behind;
    }
    if (!forecast.overtakenAt && std::ranges::any_of(late, isLevel)) {
        return isLevel(all.front()) ? Outlook{Outlook::Kind::KeepingUp}
                                    : Outlook{Outlook::Kind::CatchingUp, std::ranges::find_if(all, isLevel)->at};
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

} // namespace

std::map<GroupId, Outlook> outlooks(const World& world)
{
    World future = world;
    std::map<GroupId, Forecast> forecasts;
    std::int64_t work = 0;
    const EventSink watch = [&](const Event& event) {
        ++work;
        if (const auto* expired = std::get_if<event::Expired>(&event.body)) {
            for (const event::Expired::Unread& unread : expired->unread) {
                std::optional<Millis>& overtakenAt = forecasts[unread.group].overtakenAt;
                overtakenAt = overtakenAt.value_or(event.at);
            }
        }
    };
    const auto hasStrength = [&] { return work + future.broker().appends() - world.broker().appends() < mostWork; };
    const auto takeSamples = [&] {
        for (const GroupId group : world.groupIds()) {
            forecasts[group].samples.push_back(sampleOf(future, group));
            work += std::ssize(world.partitionsOf(group));
        }
    };
    takeSamples();
    for (Millis stop = world.now() + samplePeriod; stop <= world.now() + horizon && hasStrength();
         stop += samplePeriod) {
        for (; future.now() < stop && hasStrength(); ++work) {
            future.advanceTo(std::min(stop, future.nextDue()), watch);
        }
        takeSamples();
    }

    std::map<GroupId, Outlook> result;
    for (const auto& [group, forecast] : forecasts) {
        result[group] = judge(world, group, forecast);
    }
    return result;
}

} // namespace offsetlab
