#pragma once

#include "core/protocol/messages.h"

#include <map>
#include <set>

namespace offsetlab {

/// Knows which transactions are open, where they have written, and when to give up on them.
class TransactionCoordinator {
public:
    /// The id's last transaction must have ended.
    void enrol(const TransactionalId& id, Millis timeout);
    /// Opens a transaction if there is none.
    void addPartition(const TransactionalId& id, TopicPartition partition, Millis now);
    /// Returns the partitions that need a marker.
    std::set<TopicPartition> end(const TransactionalId& id);
    /// Nothing more is accepted under this id until its owner has ended the transaction too.
    void fence(const TransactionalId& id) { m_entries[id].fenced = true; }

    bool isOpen(const TransactionalId& id) const { return m_entries.contains(id) && m_entries.at(id).abortAt != never; }
    bool isFenced(const TransactionalId& id) const { return m_entries.contains(id) && m_entries.at(id).fenced; }
    Millis nextDue() const;
    std::vector<TransactionalId> overdue(Millis now) const;

    bool operator==(const TransactionCoordinator&) const = default;

private:
    struct Entry {
        Millis timeout = ConsumerSettings().transactionTimeout;
        Millis abortAt = never;
        std::set<TopicPartition> partitions;
        bool fenced = false;

        bool operator==(const Entry&) const = default;
    };

    std::map<TransactionalId, Entry> m_entries;
};

} // namespace offsetlab
