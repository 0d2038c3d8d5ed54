#include "core/teaching/meter.h"

#include "core/timeline/timeline.h"
#include "core/views/history.h"
#include "core/views/lag.h"
#include "core/views/sends.h"
#include "core/views/status.h"
#include "core/world/world.h"

namespace offsetlab {

namespace {

/// Kafka's tools show no lag without a bookmark. Here all of the log counts, or never committing would meet any goal.
std::int64_t backlogOf(const World& world, GroupId group)
{
    std::int64_t total = 0;
    for (const TopicPartition partition : world.partitionsOf(group)) {
        const bool isOwed = world.isWanted(group, partition.topic);
        total += lag(world, group, partition).value_or(isOwed ? world.broker().log(partition).offsets().size() : 0);
    }
    return total;
}

} // namespace

void Meter::sample(const Timeline& timeline)
{
    const World& world = timeline.world();
    for (const GroupId id : world.groupIds()) {
        const Group& group = world.group(id);
        std::int64_t bytes = 0;
        for (const TopicId topic : group.topics) {
            bytes += world.broker().topic(topic).storedBytes();
        }
        for (const auto& [measure, value] :
             {std::pair(Measure::PeakLag, backlogOf(world, id)), std::pair(Measure::PeakBytes, bytes),
              std::pair(Measure::Consumers, std::int64_t{std::ssize(group.consumers)})}) {
            std::int64_t& peak = m_peaks[{id, measure}];
            peak = std::max(peak, value);
        }
    }
}

std::int64_t Meter::read(const Goal& goal, const Timeline& timeline, std::int64_t moves) const
{
    const World& world = timeline.world();
    const std::optional<GroupId> group = world.findGroup(goal.group);
    if (goal.measure == Measure::Moves || !group) {
        return goal.measure == Measure::Moves ? moves : 0;
    }
    const Outcome outcome = groupStatus(world, *group).outcome;
    const auto sent = [&](std::int64_t SendOutcome::* figure) {
        std::int64_t total = 0;
        for (const TopicId topic : world.group(*group).topics) {
            total += sendOutcomeOf(world, topic).*figure;
        }
        return total;
    };
    switch (goal.measure) {
    case Measure::Lost: return outcome.lost;
    case Measure::Duplicates: return outcome.duplicates;
    case Measure::RepeatedEffects: return outcome.repeatedEffects;
    case Measure::Wrong: return outcome.wrong;
    case Measure::Processed: return outcome.processed - outcome.duplicates;
    case Measure::AcknowledgedLost: return sent(&SendOutcome::acknowledgedLost);
    case Measure::WrittenTwice: return sent(&SendOutcome::writtenTwice);
    case Measure::Lag: return backlogOf(world, *group);
    case Measure::Commits: return world.broker().coordinator(*group).commitsReceived();
    case Measure::Stalled: return timeline.history().stalled(*group, world.now()).count();
    case Measure::PeakLag:
    case Measure::PeakBytes:
    case Measure::Consumers:
    case Measure::Moves: break;
    }
    const auto peak = m_peaks.find({*group, goal.measure});
    return peak == m_peaks.end() ? 0 : peak->second;
}

} // namespace offsetlab
