// What the broker does by the clock.

#include "core/broker/broker.h"
#include "core/broker/retention.h"

#include <algorithm>

namespace offsetlab {
namespace {

/// Whether a periodic check is due, and if so sets it for next time.
bool takeTurn(Millis& next, Millis interval, Millis now)
{
    if (next > now) {
        return false;
    }
    next = now + std::clamp(interval, Millis{1}, 2 * longestRun);
    return true;
}

} // namespace

Millis Broker::nextDue() const
{
    Millis due = std::min(
        {m_nextRetentionCheck, m_nextCleaning, m_nextOffsetsCheck, m_transactions.nextDue(), nextClusterCheck()});
    for (const GroupCoordinator& coordinator : m_coordinators) {
        due = std::min(due, coordinator.nextDue());
    }
    return due;
}

void Broker::runTimers(const BrokerContext& context)
{
    watchBrokers(context);
    for (const TransactionalId& id : m_transactions.overdue(context.now)) {
        endTransaction(id, Ending::TimedOut, context);
        if (std::holds_alternative<ConsumerId>(id)) {
            m_transactions.fence(id);
        }
    }
    if (takeTurn(m_nextRetentionCheck, m_settings.retentionCheckInterval, context.now)) {
        enforceRetention(context);
    }
    if (takeTurn(m_nextCleaning, m_settings.cleanerBackoff, context.now)) {
        compact(context);
    }
    for (std::size_t index = 0; index < m_coordinators.size(); ++index) {
        m_coordinators[index].runTimers(context);
        if (const ShareGroup* share = m_coordinators[index].share();
            share != nullptr && share->nextDue() <= context.now) {
            endLocks(
                idAt<GroupId>(index), event::LocksEnded::Cause::TimedOut,
                [&context](TopicPartition, const auto& record) { return record.lockEnds <= context.now; }, context);
        }
    }
    if (takeTurn(m_nextOffsetsCheck, m_settings.offsetsRetentionCheckInterval, context.now)) {
        expireOffsets(context);
    }
}

void Broker::enforceRetention(const BrokerContext& context)
{
    using Limit = event::Expired::Limit;
    forEachPartition([&](TopicPartition partition, const Topic& each, PartitionLog& partitionLog) {
        if (!replicas(partition).isLed()) {
            return;
        }
        const auto expire = [&](std::size_t segments, Limit limit) {
            if (const OffsetRange gone = partitionLog.deleteOldest(segments); !gone.empty()) {
                context.raise(event::Expired{partition, gone, limit});
            }
        };
        expire(segmentsBelowStart(partitionLog), Limit::Request);
        expire(segmentsOverSize(partitionLog, each.settings), Limit::Size);
        expire(segmentsOverAge(partitionLog, each.settings, context.now), Limit::Time);
    });
}

void Broker::compact(const BrokerContext& context)
{
    forEachPartition([&](TopicPartition partition, Topic& each, PartitionLog& partitionLog) {
        if (!each.settings.compacts() || !replicas(partition).isLed()) {
            return;
        }
        LogCleaner& cleaner = each.cleaners[indexOf(partition.partition)];
        if (LogCleaner::Pass pass = cleaner.clean(partitionLog, each.settings, context.now); !pass.removed.empty()) {
            context.raise(event::Compacted{partition, std::move(pass.removed), pass.tombstones, cleaner.cleanedUpTo()});
        }
    });
    m_offsetsTopic.clean(context);
}

Millis Broker::offsetsExpiry(GroupId group) const
{
    const Millis oldEnough =
        coordinator(group).offsetsExpireAt(std::chrono::minutes{m_settings.offsetsRetentionMinutes});
    return oldEnough == never ? never
                              : roundUp(oldEnough, std::min(m_settings.offsetsRetentionCheckInterval, 2 * longestRun));
}

void Broker::expireOffsets(const BrokerContext& context)
{
    const Millis retention = std::chrono::minutes{m_settings.offsetsRetentionMinutes};
    for (std::size_t i = 0; i < m_coordinators.size(); ++i) {
        const auto group = idAt<GroupId>(i);
        if (!m_coordinators[i].isAvailable()) {
            continue;
        }
        const bool sinceEmptied =
            m_coordinators[i].protocol() == GroupProtocol::Classic && isInactive(m_coordinators[i].state());
        if (std::vector<PartitionOffset> expired = m_coordinators[i].expireOffsets(retention, context.now);
            !expired.empty()) {
            writeTombstones(group, expired, context.now);
            context.raise(event::OffsetsExpired{group, std::move(expired), retention, m_offsetsTopic.partitionOf(group),
                                                sinceEmptied});
        }
    }
}

} // namespace offsetlab
