#pragma once

#include "core/world/world.h"

#include <cstdint>

namespace offsetlab {

/// Enters each audited kind of event in the ledger, and fills in its audited fields.
class Bookkeeper {
public:
    Bookkeeper(const World& world, Ledger& ledger)
        : m_world(world)
        , m_ledger(ledger)
    {
    }

    void enter(event::Processed& processed);
    void enter(event::Committed& committed);
    void enter(event::PollIntervalExceeded& exceeded);
    void enter(event::TransactionEnded& ended);
    void enter(event::Compacted& compacted);
    void enter(event::Revoked& revoked);
    void enter(event::Resumed& resumed);
    void enter(event::PositionReset& reset);
    void enter(event::Sought& sought);
    void enter(event::BookmarkMoved& moved);
    void enter(event::Expired& expired);
    void enter(event::Forwarded& forwarded);
    void enter(event::Retried& retried);
    void enter(event::TopicDeleted& deleted);
    void enter(event::TopicCreated& created);

    void enter(event::RealFetched& fetched);
    void enter(event::RealCommitted& committed);

    // bookkeeper_of_copies.cpp
    void enter(event::BrokerChanged& changed);
    void enter(event::LeaderChanged& changed);
    void enter(event::BatchWritten& written);
    void enter(event::BatchReported& reported);
    void enter(event::ShareStarted& started);
    void enter(event::LocksEnded& ended);

private:
    enum class News : std::uint8_t { Wrong, Repeat, Passed, Overwritten, Stuck };

    bool isOfDeletedTopic(TopicPartition partition, TopicLife life) const;
    bool wasCutOff(PartitionOffset record, LeaderEpoch epoch) const;
    bool repeatsATwin(const event::Processed& processed);
    bool isNews(ConsumerId consumer, News kind) const;
    bool breakNews(ConsumerId consumer, News kind);
    void tellReaders(TopicPartition partition, void (PartitionLedger::*note)(const RangeSet&), const RangeSet& offsets);
    PartitionLedger& page(ConsumerId consumer, TopicPartition partition);

    const World& m_world;
    Ledger& m_ledger;
};

} // namespace offsetlab
