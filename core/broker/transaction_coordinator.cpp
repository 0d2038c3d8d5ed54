#include "core/broker/transaction_coordinator.h"

#include <algorithm>
#include <utility>

namespace offsetlab {
namespace {

/// Kafka's transaction.abort.timed.out.transaction.cleanup.interval.ms.
constexpr Millis checkInterval = std::chrono::seconds{10};

} // namespace

void TransactionCoordinator::enrol(const TransactionalId& id, Millis timeout)
{
    m_entries[id].timeout = timeout;
}

void TransactionCoordinator::addPartition(const TransactionalId& id, TopicPartition partition, Millis now)
{
    Entry& entry = m_entries[id];
    entry.abortAt = std::min(entry.abortAt, roundUp(now + entry.timeout + Millis{1}, checkInterval));
    entry.partitions.insert(partition);
}

std::set<TopicPartition> TransactionCoordinator::end(const TransactionalId& id)
{
    Entry& entry = m_entries[id];
    entry.abortAt = never;
    entry.fenced = false;
    return std::exchange(entry.partitions, {});
}

Millis TransactionCoordinator::nextDue() const
{
    Millis due = never;
    for (const auto& [id, entry] : m_entries) {
        due = std::min(due, entry.abortAt);
    }
    return due;
}

std::vector<TransactionalId> TransactionCoordinator::overdue(Millis now) const
{
    std::vector<TransactionalId> ids;
    for (const auto& [id, entry] : m_entries) {
        if (entry.abortAt <= now) {
            ids.push_back(id);
        }
    }
    return ids;
}

} // namespace offsetlab
