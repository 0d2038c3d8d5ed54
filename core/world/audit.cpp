#include "core/world/audit.h"

namespace offsetlab {
namespace {

Offset restartPoint(const World& world, TopicPartition partition, std::optional<Offset> committed,
                    const ConsumerSettings& settings)
{
    const PartitionLog& log = world.broker().log(partition);
    const auto [begin, end] = log.offsets();
    if (committed && *committed >= begin && *committed <= end) {
        return *committed;
    }
    switch (settings.autoOffsetReset) {
    case ResetPolicy::Earliest: return begin;
    case ResetPolicy::Latest: return log.readable(settings.isolation).end;
    case ResetPolicy::ByDuration: return log.firstAtOrAfter(world.now() - settings.resetDuration).value_or(end);
    case ResetPolicy::None: break;
    }
    return std::clamp(committed.value_or(begin), begin, end);
}

/// A crashed owner is expected back, with its own settings.
const ConsumerSettings& nextOwnersSettings(const World& world, GroupId group, const GroupMember* owner)
{
    for (const ConsumerId id : world.group(group).consumers) {
        if (owner != nullptr && world.consumer(id).identity.name == owner->clientId) {
            return world.consumer(id).settings;
        }
    }
    const Group& subject = world.group(group);
    return subject.consumers.size() == 1 && world.consumer(subject.consumers.front()).settings.offsetsInDatabase
               ? world.consumer(subject.consumers.front()).settings
               : subject.settings;
}

} // namespace

PartitionAudit::PartitionAudit(const World& world, GroupId group, TopicPartition partition)
    : ledger(world.ledger().page(group, partition))
    , log(world.broker().log(partition).offsets())
    , highWatermark(world.broker().log(partition).highWatermark())
    , committed(world.broker().coordinator(group).committed(partition))
    , isWhollyReal(world.group(group).hasHadRealClients && world.group(group).consumersEver == 0)
{
    const GroupMember* owner = world.broker().coordinator(group).owner(partition);
    // Between the rounds of a cooperative rebalance, the coordinator knows no owner for what is still being read.
    liveOwner = owner != nullptr ? runningAs(world, group, *owner) : readerOf(world, group, partition);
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
    if (const SharePartition* shared = world.broker().sharePartition(group, partition)) {
        finished = shared->finished();
    }
    const ConsumerSettings& settings = nextOwnersSettings(world, group, owner);
    stored = storedOffset(world, group, partition, settings);
    restartAt = restartPoint(world, partition, bookmark(), settings);
    if (const ShareGroup* share = world.broker().coordinator(group).share()) {
        restartAt =
            std::clamp(committed.value_or(share->settings().shareReset == ResetPolicy::Earliest ? log.begin : log.end),
                       log.begin, log.end);
    }
}

RangeSet PartitionAudit::lost() const
{
    const Offset passed = std::clamp(readNext().value_or(log.begin), log.begin, log.end);
    RangeSet missed = ledger.unprocessed({Offset{0}, passed});
    for (const OffsetRange range : finished.ranges()) {
        missed.add(ledger.unprocessed(range));
    }
    return missed.without(held);
}

RangeSet PartitionAudit::wouldRepeat() const
{
    return ledger.repeatsFrom(restartAt).without(finished);
}

RangeSet PartitionAudit::wouldLose() const
{
    return ledger.unprocessed({Offset{0}, restartAt}).without(lost());
}

ExitAudit::ExitAudit(const World& world, const Consumer& consumer)
    : m_world(world)
    , m_consumer(consumer)
{
    // What a share consumer's end costs is told with the locks that it releases.
    if (consumer.settings.isShare) {
        return;
    }
    for (const TopicPartition partition : consumer.process->client().fetcher().assignment()) {
        const PartitionAudit audit(world, consumer.identity.group, partition);
        // An evicted consumer may still believe that it has a partition which has moved on.
        if (world.broker().has(partition) && (audit.liveOwner == nullptr || audit.liveOwner == &consumer)) {
            m_lostBefore.push_back({partition, audit.lost()});
        }
    }
}

std::vector<RestartCost> ExitAudit::costs() const
{
    std::vector<RestartCost> costs;
    for (const auto& [partition, lostBefore] : m_lostBefore) {
        PartitionAudit audit(m_world, m_consumer.identity.group, partition);
        audit.stored = storedOffset(m_world, m_consumer.identity.group, partition, m_consumer.settings);
        audit.restartAt = restartPoint(m_world, partition, audit.bookmark(), m_consumer.settings);
        const RangeSet behind = audit.ledger.unprocessed({Offset{0}, audit.restartAt});
        const OffsetRange overtaken{audit.bookmark().value_or(Offset{0}), audit.log.begin};
        costs.push_back(
            {partition, audit.committed, audit.wouldRepeat(), behind.without(lostBefore).without(audit.held),
             !audit.ledger.processed().within(overtaken).empty(),
             audit.ledger.repeatable({audit.restartAt, audit.log.end}) != audit.wouldRepeat(),
             m_consumer.settings.autoOffsetReset == ResetPolicy::Latest && audit.bookmark() != audit.restartAt,
             audit.stored});
    }
    return costs;
}

Offset departurePoint(const PartitionLedger& ledger, OffsetRange log, std::optional<Offset> next)
{
    const std::span<const OffsetRange> done = ledger.processed().ranges();
    const Offset furthest = done.empty() ? ledger.origin().value_or(log.begin) : done.back().end;
    return std::clamp(next.value_or(furthest), log.begin, log.end);
}

MoveCost moveCost(const PartitionLedger& ledger, OffsetRange log, Offset from, Offset to)
{
    const auto neverProcessed = [&ledger](OffsetRange range) {
        return range.size() - ledger.settled().countWithin(range);
    };
    return {.replayed = ledger.repeatable({to, log.end}).count(),
            .skipped = neverProcessed({from, to}),
            .recovered = neverProcessed({to, from}),
            .skipsBeforeItsStart = !ledger.origin() && neverProcessed({from, to}) > 0};
}

std::optional<Offset> storedOffset(const World& world, GroupId group, TopicPartition partition,
                                   const ConsumerSettings& settings)
{
    return settings.offsetsInDatabase ? world.database().offset(group, partition) : std::nullopt;
}

std::optional<Unheeded> whyUnheeded(const PartitionAudit& audit)
{
    if (audit.isWhollyReal) {
        return Unheeded::RealReaders;
    }
    if (audit.stored || (audit.position && audit.liveOwner->settings.offsetsInDatabase)) {
        return Unheeded::OffsetsInDatabase;
    }
    return audit.position && audit.liveOwner->settings.assignsItself() ? std::optional(Unheeded::ReaderOutsideGroup)
                                                                       : std::nullopt;
}

MovePlan planMove(const World& world, GroupId group, TopicPartition partition, Offset target)
{
    const PartitionAudit audit(world, group, partition);
    const GroupCoordinator& coordinator = world.broker().coordinator(group);
    MovePlan plan{.to = std::clamp(target, audit.log.begin, audit.highWatermark)};
    std::optional<Offset> next = audit.committed;
    PartitionLedger ledger = audit.ledger;

    const PollLoop* loop =
        audit.liveOwner != nullptr && !audit.liveOwner->settings.assignsItself() ? &*audit.liveOwner->process : nullptr;
    if (loop != nullptr && loop->client().membership().isStable() && loop->client().fetcher().isAssigned(partition)) {
        plan.owner = audit.liveOwner->identity.id;
        next = loop->nextToProcess(partition);
        if (loop->isBusy()) {
            plan.wait = MoveWait::RecordInHand;
        }
        for (const WorkQueue::Job& job : loop->work().inHand()) {
            if (job.input.partition == partition) {
                ledger.noteProcessed(job.input.record.offset);
            }
        }
    } else if (!isInactive(coordinator.state())) {
        const GroupMember* owner = coordinator.owner(partition);
        const bool ownerCrashed = loop == nullptr && owner != nullptr;
        const bool isReal =
            owner != nullptr ? realAs(world, group, owner->id) != nullptr : world.group(group).consumersEver == 0;
        const MoveWait ifSimulated = ownerCrashed ? MoveWait::OwnerCrashed : MoveWait::Rebalance;
        plan.wait = isReal ? MoveWait::RealMembers : ifSimulated;
    }
    plan.cost.unheeded = whyUnheeded(audit);
    if (!plan.cost.unheeded) {
        plan.cost = moveCost(ledger, audit.log, departurePoint(ledger, audit.log, next), plan.to);
    }
    return plan;
}

} // namespace offsetlab
