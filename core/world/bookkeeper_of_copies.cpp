#include "core/world/bookkeeper.h"
#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

// The entries for records that are kept, written or delivered more than once: by replicas, retries and share groups.

void Bookkeeper::enter(event::BrokerChanged& changed)
{
    for (const WrittenRun& run : changed.unreplicated) {
        if (run.producer && !m_ledger.sends().acknowledgedAmong(changed.partition, run).empty()) {
            changed.toldSafe = run.producer;
        }
    }
}

void Bookkeeper::enter(event::LeaderChanged& changed)
{
    if (changed.cut.begin == farEnd) {
        return;
    }
    const PartitionLog& log = m_world.broker().log(changed.partition);
    changed.acknowledgedLost = m_ledger.sends().noteElection(changed, log);
    for (const Group& group : m_world.groups()) {
        if (!group.follows(changed.partition.topic)) {
            continue;
        }
        PartitionLedger& entries = m_ledger.page(group.id, changed.partition);
        event::LeaderChanged::Harm harm{group.id, entries.truncate(changed.cut.begin)};
        for (const RangeSet* offsets : {&log.markers(), &log.aborted(), &log.gaps()}) {
            entries.excuse(*offsets);
        }
        if (const std::optional<Offset> bookmark = m_world.broker().coordinator(group.id).committed(changed.partition);
            bookmark > changed.cut.begin && !changed.cut.empty()) {
            harm.bookmarkPastTheEnd = bookmark;
        }
        if (harm.orphans > 0 || harm.bookmarkPastTheEnd) {
            changed.harms.push_back(harm);
        }
    }
}

void Bookkeeper::enter(event::BatchWritten& written)
{
    written.original = m_ledger.sends().noteWritten(written);
}

void Bookkeeper::enter(event::BatchReported& reported)
{
    using enum event::BatchReported::Outcome;
    const auto unlessAcknowledged =
        reported.outcome == Failed ? SendLedger::Told::Failed : SendLedger::Told::NothingYet;
    reported.isInTheLog = m_ledger.sends().noteTold(
        reported.batch, reported.outcome == Acknowledged ? SendLedger::Told::Acknowledged : unlessAcknowledged);
}

void Bookkeeper::enter(event::ShareStarted& started)
{
    m_ledger.page(started.group, started.partition).notePosition(started.offset);
}

void Bookkeeper::enter(event::LocksEnded& ended)
{
    const RangeSet& processed = m_ledger.page(ended.group, ended.partition).processed();
    ended.repeats = ended.available.without(ended.available.without(processed));
}

bool Bookkeeper::wasCutOff(PartitionOffset record, LeaderEpoch epoch) const
{
    return m_world.broker().elections() > 0 && !m_world.broker().log(record.partition).wasWritten(record.offset, epoch);
}

bool Bookkeeper::repeatsATwin(const event::Processed& processed)
{
    if (m_ledger.sends().entries().empty()) {
        return false;
    }
    const RangeSet& done = page(processed.consumer, processed.partition).withEffect();
    return std::ranges::any_of(m_ledger.sends().twinsOf({processed.partition, processed.offset}),
                               [&done](Offset twin) { return done.contains(twin); });
}

} // namespace offsetlab
