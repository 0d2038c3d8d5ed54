#pragma once

#include "core/world/ownership.h"
#include "core/world/world.h"

// Compares the ledger with the commits and positions: every duplicate and every loss is a gap between two of them.

namespace offsetlab {

/// Where one group stands on one partition. It refers into the world, and lasts until that changes.
struct PartitionAudit {
    PartitionAudit(const World& world, GroupId group, TopicPartition partition);

    /// What a new owner goes by.
    std::optional<Offset> bookmark() const { return stored ? stored : committed; }
    /// The owner's position, or else that.
    std::optional<Offset> readNext() const { return position ? position : bookmark(); }
    /// The first offset that is still to be processed: among what is polled, or else where reading will go on.
    Offset firstUnfinished() const
    {
        return polled.empty() ? position.value_or(restartAt) : polled.ranges().front().begin;
    }
    /// Never processed, held by no live consumer, and deleted or passed. Leaves out the ledger's folded losses.
    RangeSet lost() const;
    /// Processed, and due to be processed again if the owner crashed now.
    RangeSet wouldRepeat() const;
    /// Not lost yet, but lost if the owner crashed now.
    RangeSet wouldLose() const;

    const PartitionLedger& ledger;
    OffsetRange log;
    Offset highWatermark{};
    /// Of a share group, the start offset; and the records beyond that which it has done with.
    std::optional<Offset> committed;
    RangeSet finished;
    /// Nothing is known of what its consumers do.
    bool isWhollyReal = false;
    /// In the database, if the next owner will look there.
    std::optional<Offset> stored;
    /// The consumer whose running process is the owner that the coordinator knows.
    const Consumer* liveOwner = nullptr;
    std::optional<Offset> position;
    /// Returned by a poll and not yet processed.
    RangeSet polled;
    /// The same, with what is fetched ahead.
    RangeSet held;
    /// Where a new owner would begin.
    Offset restartAt{};
};

/// Made before a consumer's process ends; says afterwards what that costs if the same consumer starts again.
class ExitAudit {
public:
    ExitAudit(const World& world, const Consumer& consumer);

    std::vector<RestartCost> costs() const;

private:
    const World& m_world;
    const Consumer& m_consumer;
    std::vector<PartitionRecords> m_lostBefore;
};

/// The offset that a consumer with these settings would seek to.
std::optional<Offset> storedOffset(const World& world, GroupId group, TopicPartition partition,
                                   const ConsumerSettings& settings);
std::optional<Unheeded> whyUnheeded(const PartitionAudit& audit);

MovePlan planMove(const World& world, GroupId group, TopicPartition partition, Offset target);

/// Where a move starts from: `next` brought within the log, or how far the group has got if it has no place at all.
Offset departurePoint(const PartitionLedger& ledger, OffsetRange log, std::optional<Offset> next);
MoveCost moveCost(const PartitionLedger& ledger, OffsetRange log, Offset from, Offset to);

} // namespace offsetlab
