#include "core/sim/audit.h"

namespace offsetlab {
namespace {

Offset restartPoint(OffsetRange log, std::optional<Offset> committed, ResetPolicy policy)
{
    if (committed && *committed >= log.begin && *committed <= log.end) {
        return *committed;
    }
    switch (policy) {
    case ResetPolicy::Earliest: return log.begin;
    case ResetPolicy::Latest: return log.end;
    case ResetPolicy::None: break;
    }
    return std::clamp(committed.value_or(log.begin), log.begin, log.end);
}

} // namespace

const Consumer* runningAs(const World& world, GroupId group, const GroupCoordinator::Member& member)
{
    for (const ConsumerId id : world.group(group).consumers) {
        const Consumer& consumer = world.consumer(id);
        if (consumer.process && consumer.process->client().membership().credentials().member == member.id) {
            return &consumer;
        }
    }
    return nullptr;
}

Reading::Reading(const World& world, GroupId group, TopicPartition partition)
    : ledger(world.ledger().page(group, partition))
    , log(world.broker().log(partition).offsets())
    , committed(world.broker().coordinator(group).committed(partition))
{
    if (const auto* owner = world.broker().coordinator(group).owner(partition)) {
        liveOwner = runningAs(world, group, *owner);
    }
    if (liveOwner != nullptr) {
        position = liveOwner->process->client().fetcher().position(partition);
    }
    for (const ConsumerId id : world.group(group).consumers) {
        if (const std::optional<PollLoop>& process = world.consumer(id).process) {
            polled.add(process->polled(partition));
            held.add(process->client().fetcher().buffered(partition));
        }
    }
    held.add(polled);
    const ConsumerSettings& settings = liveOwner != nullptr ? liveOwner->settings : world.group(group).settings;
    restartAt = restartPoint(log, committed, settings.autoOffsetReset);
}

RangeSet Reading::lost() const
{
    const Offset passed = std::clamp(readNext().value_or(log.begin), log.begin, log.end);
    return ledger.unprocessed({Offset{0}, passed}).without(held);
}

RangeSet Reading::wouldRepeat() const
{
    return ledger.repeatsFrom(restartAt);
}

RangeSet Reading::wouldLose() const
{
    return ledger.unprocessed({Offset{0}, restartAt}).without(lost());
}

ExitAudit::ExitAudit(const World& world, const Consumer& consumer)
    : m_world(world)
    , m_group(consumer.identity.group)
{
    for (const TopicPartition partition : consumer.process->client().fetcher().assignment()) {
        const Reading reading(world, m_group, partition);
        // An evicted consumer may still believe that it has a partition which has moved on.
        if (reading.liveOwner == nullptr || reading.liveOwner == &consumer) {
            m_lostBefore.push_back({partition, reading.lost()});
        }
    }
}

std::vector<RestartCost> ExitAudit::costs() const
{
    std::vector<RestartCost> costs;
    for (const auto& [partition, lostBefore] : m_lostBefore) {
        const Reading reading(m_world, m_group, partition);
        const RangeSet behind = reading.ledger.unprocessed({Offset{0}, reading.restartAt});
        costs.push_back(
            {partition, reading.committed, reading.wouldRepeat(), behind.without(lostBefore).without(reading.held)});
    }
    return costs;
}

Offset departurePoint(const PartitionLedger& ledger, OffsetRange log, std::optional<Offset> next)
{
    const std::vector<OffsetRange>& done = ledger.processed().ranges();
    const Offset furthest = done.empty() ? ledger.origin().value_or(log.begin) : done.back().end;
    return std::clamp(next.value_or(furthest), log.begin, log.end);
}

MoveCost moveCost(const PartitionLedger& ledger, OffsetRange log, Offset from, Offset to)
{
    const auto neverProcessed = [&ledger](OffsetRange range) {
        return range.size() - ledger.processed().within(range).count();
    };
    return {.replayed = ledger.processed().within({to, log.end}).count(),
            .skipped = neverProcessed({from, to}),
            .recovered = neverProcessed({to, from})};
}

MovePlan planMove(const World& world, GroupId group, TopicPartition partition, Offset target)
{
    const Reading reading(world, group, partition);
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    MovePlan plan{.to = std::clamp(target, reading.log.begin, reading.log.end)};
    std::optional<Offset> next = reading.committed;
    PartitionLedger ledger = reading.ledger;

    const PollLoop* loop = reading.liveOwner != nullptr ? &*reading.liveOwner->process : nullptr;
    if (loop != nullptr && loop->client().membership().isStable()) {
        plan.owner = reading.liveOwner->identity.id;
        next = loop->nextToProcess(partition);
        if (const std::optional<ConsumerRecord>& inHand = loop->inHand()) {
            plan.wait = MoveWait::RecordInHand;
            if (inHand->partition == partition) {
                ledger.noteProcessed(inHand->record.offset);
            }
        }
    } else if (!isInactive(coordinator.state())) {
        const bool ownerCrashed = loop == nullptr && coordinator.owner(partition) != nullptr;
        plan.wait = ownerCrashed ? MoveWait::OwnerCrashed : MoveWait::Rebalance;
    }
    plan.cost = moveCost(ledger, reading.log, departurePoint(ledger, reading.log, next), plan.to);
    return plan;
}

} // namespace offsetlab
