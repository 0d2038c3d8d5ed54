#include "core/views/status.h"

#include "core/world/audit.h"

namespace offsetlab {
namespace {

using Activity = ConsumerStatus::Activity;
using TimerKind = ConsumerTimer::Kind;

PartitionStatus partitionStatus(const World& world, GroupId group, TopicPartition partition)
{
    const PartitionAudit audit(world, group, partition);
    const PartitionLedger& ledger = audit.ledger;
    PartitionStatus status{.partition = partition,
                           .committed = audit.committed,
                           .position = audit.position,
                           .logEnd = audit.highWatermark,
                           .lag = lag(world, group, partition),
                           .outcome = {ledger.processedCount(), ledger.duplicateCount(), ledger.replayCount(),
                                       ledger.foldedLosses() + audit.lost().count(), ledger.effectCount(),
                                       ledger.repeatedEffectCount(), ledger.wrongCount(), ledger.orphanCount()}};
    if (world.group(group).settings.isShare) {
        std::swap(status.committed, status.startOffset);
    } else if (const auto* owner = world.broker().coordinator(group).owner(partition)) {
        status.owner = {owner->id, owner->clientId};
    }
    return status;
}

ConsumerStatus statusWhileDown(const World& world, const Consumer& consumer)
{
    ConsumerStatus status;
    const GroupCoordinator& coordinator = world.broker().coordinator(consumer.identity.group);
    for (const auto& member : coordinator.members()) {
        if (member.clientId != consumer.identity.name) {
            continue;
        }
        // Its topic may have gone since it crashed.
        std::ranges::copy_if(member.assignment, std::back_inserter(status.partitions),
                             [&world](TopicPartition each) { return world.broker().has(each); });
        if (const Millis removal = coordinator.removalTime(member); removal != never) {
            status.timer = {TimerKind::Session, removal - world.now(), member.sessionTimeout};
        }
    }
    return status;
}

Activity activityOf(const PollLoop& loop)
{
    const Membership& membership = loop.client().membership();
    if (!membership.hasGeneration() && !membership.isJoining() && loop.isBusy()) {
        return loop.client().fetcher().assignment().empty() ? Activity::Frozen : Activity::Evicted;
    }
    if (loop.client().fetcher().assignment().empty() && !loop.isFrozen()) {
        return membership.hasGeneration() ? Activity::Surplus : Activity::Joining;
    }
    if (loop.isFrozen()) {
        return Activity::Frozen;
    }
    return loop.isBusy() ? Activity::Processing : Activity::Waiting;
}

std::optional<ConsumerTimer> nearestTimer(const Consumer& consumer, Millis now)
{
    const KafkaConsumer& client = consumer.process->client();
    const bool hangs = consumer.process->isFrozen() && client.pollDeadline() != never;
    if (client.autoCommitTime() < client.pollDeadline() && !hangs) {
        return ConsumerTimer{TimerKind::AutoCommit, std::max(client.autoCommitTime() - now, Millis{0}),
                             consumer.settings.autoCommitInterval};
    }
    if (client.pollDeadline() != never) {
        return ConsumerTimer{TimerKind::PollInterval, client.pollDeadline() - now, consumer.settings.maxPollInterval};
    }
    return std::nullopt;
}

} // namespace

Outcome& Outcome::operator+=(const Outcome& other)
{
    for (const auto figure : {&Outcome::processed, &Outcome::duplicates, &Outcome::replays, &Outcome::lost,
                              &Outcome::effects, &Outcome::repeatedEffects, &Outcome::wrong, &Outcome::orphaned}) {
        this->*figure += other.*figure;
    }
    return *this;
}

GroupStatus groupStatus(const World& world, GroupId group)
{
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    GroupStatus status{coordinator.state(), std::ssize(coordinator.members()),
                       timeUntilCrashesNoticed(world, group).has_value()};
    for (const TopicPartition partition : world.partitionsOf(group)) {
        const PartitionStatus& row = status.partitions.emplace_back(partitionStatus(world, group, partition));
        if (row.lag) {
            status.lag = status.lag.value_or(0) + *row.lag;
        }
        status.outcome += row.outcome;
    }
    status.generation = coordinator.generation();
    status.awaitsClosedMember =
        status.hasUnnoticedCrash && std::ranges::all_of(coordinator.members(), [&](const auto& member) {
            const std::optional<ConsumerId> named = world.findConsumer(member.clientId);
            return isAlive(world, group, member)
                   || (!member.instanceId && named && world.consumer(*named).exit == Consumer::Exit::Stopped);
        });
    status.awaitsStaticMember =
        status.hasUnnoticedCrash && std::ranges::all_of(coordinator.members(), [&](const auto& member) {
            return member.instanceId || isAlive(world, group, member);
        });
    return status;
}

ConsumerStatus consumerStatus(const World& world, ConsumerId consumer)
{
    const Consumer& subject = world.consumer(consumer);
    if (!subject.process) {
        return statusWhileDown(world, subject);
    }
    const PollLoop& loop = *subject.process;
    ConsumerStatus status{.activity = activityOf(loop), .held = std::ssize(loop.waiting())};
    if (status.activity == Activity::Joining) {
        // It may be waiting for a crashed member, often its own earlier self.
        if (const std::optional<Millis> wait = timeUntilCrashesNoticed(world, subject.identity.group)) {
            status.timer = {TimerKind::Session, *wait, std::max(*wait, subject.settings.sessionTimeout)};
        }
    } else if (status.activity != Activity::Evicted && status.activity != Activity::Surplus) {
        status.partitions = loop.client().fetcher().assignment();
        std::erase_if(status.partitions, [&world](TopicPartition each) { return !world.broker().has(each); });
        status.timer = nearestTimer(subject, world.now());
    }
    if (const std::optional<ConsumerRecord> inHand = loop.inHand()) {
        status.inHand = {inHand->partition, inHand->record.offset};
    }
    status.held += std::ssize(loop.work().inHand());
    status.isRejoining = loop.client().membership().isJoining() && !status.partitions.empty();
    return status;
}

std::optional<Millis> timeUntilCrashesNoticed(const World& world, GroupId group)
{
    return untilSessionsEnd(world, group);
}

bool isUnsettled(const World& world, GroupId group)
{
    const GroupState state = world.broker().coordinator(group).state();
    return (state != GroupState::Stable && !isInactive(state)) || !world.group(group).pendingMoves.empty()
           || timeUntilCrashesNoticed(world, group);
}

} // namespace offsetlab
