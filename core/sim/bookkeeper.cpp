#include "core/sim/bookkeeper.h"

#include "core/sim/audit.h"

namespace offsetlab {
namespace {

/// How many deleted records keep their own entry, so that the window can still mark them.
constexpr std::int64_t expiredRecordsKept = 64;

class Bookkeeper {
public:
    Bookkeeper(const World& world, Ledger& ledger)
        : m_world(world)
        , m_ledger(ledger)
    {
    }

    template <typename Other>
    void operator()(const Other& /*event*/)
    {
    }

    void operator()(event::Processed& processed)
    {
        processed.delivery = page(processed.consumer, processed.partition).noteProcessed(processed.offset);
    }

    void operator()(event::Committed& committed)
    {
        // Only by hand can a commit come at any point of a batch, and it is too costly to check every other.
        const Consumer& consumer = m_world.consumer(committed.consumer);
        if (consumer.settings.commit != CommitMode::ByHand || !consumer.process) {
            return;
        }
        for (const auto& [partition, offset] : committed.moved) {
            const RangeSet passed = consumer.process->polled(partition)
                                        .within({Offset{0}, offset})
                                        .without(page(committed.consumer, partition).processed());
            if (!passed.empty()) {
                committed.unprocessed.push_back({partition, passed});
            }
        }
    }

    void operator()(event::Resumed& resumed)
    {
        for (event::Resumed::Place& place : resumed.places) {
            PartitionLedger& entries = page(resumed.consumer, place.partition);
            const OffsetRange log = m_world.broker().log(place.partition).offsets();
            entries.notePosition(place.offset);
            // A seek that was never committed died with its process.
            entries.noteMove(place.offset, place.offset);
            if (log.contains(place.offset)) {
                place.repeats = entries.repeatsFrom(place.offset);
            }
        }
    }

    void operator()(event::PositionReset& reset)
    {
        PartitionLedger& entries = page(reset.consumer, reset.partition);
        const Offset logStart = m_world.broker().log(reset.partition).offsets().begin;
        entries.notePosition(reset.to);
        reset.repeats = entries.repeatsFrom(reset.to).count();
        reset.passedOver = entries.unprocessed({std::max(logStart, reset.from.value_or(logStart)), reset.to}).count();
    }

    void operator()(event::Sought& sought)
    {
        PartitionLedger& entries = page(sought.consumer, sought.partition);
        const Offset logEnd = m_world.broker().log(sought.partition).offsets().end;
        const Offset to = std::min(sought.to, logEnd);
        const std::optional<ConsumerRecord>& inHand = m_world.consumer(sought.consumer).process->inHand();
        const bool holdsOne = inHand && inHand->partition == sought.partition;
        entries.notePosition(to);
        entries.noteMove(std::min(sought.from.value_or(to), logEnd), to,
                         holdsOne ? std::optional(inHand->record.offset) : std::nullopt);
    }

    void operator()(event::BookmarkMoved& moved)
    {
        PartitionLedger& entries = m_ledger.page(moved.group, moved.partition);
        const OffsetRange log = m_world.broker().log(moved.partition).offsets();
        const Offset from = departurePoint(entries, log, moved.from);
        moved.cost = moveCost(entries, log, from, moved.to);
        entries.noteMove(from, moved.to);
        if (moved.by) {
            entries.notePosition(moved.to);
        }
    }

    void operator()(event::Expired& expired)
    {
        for (const Group& group : m_world.groups()) {
            if (!group.subscribes(expired.partition.topic)) {
                continue;
            }
            const Reading reading(m_world, group.id, expired.partition);
            PartitionLedger& entries = m_ledger.page(group.id, expired.partition);
            const RangeSet gone = entries.unprocessed(expired.offsets).without(reading.held);
            const RangeSet passed = gone.within({Offset{0}, reading.readNext().value_or(Offset{0})});
            entries.notePassedOver(passed);
            if (RangeSet unread = gone.without(passed); !unread.empty()) {
                expired.unread.push_back({group.id, std::move(unread)});
            }
            const Offset oldest = expired.offsets.end - expiredRecordsKept;
            entries.foldBelow(reading.held.empty() ? oldest : std::min(oldest, reading.held.ranges().front().begin));
        }
    }

private:
    PartitionLedger& page(ConsumerId consumer, TopicPartition partition)
    {
        return m_ledger.page(m_world.consumer(consumer).identity.group, partition);
    }

    const World& m_world;
    Ledger& m_ledger;
};

} // namespace

void keepBooks(const World& world, Ledger& ledger, EventBody& event)
{
    std::visit(Bookkeeper(world, ledger), event);
}

} // namespace offsetlab
