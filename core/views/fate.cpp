#include "core/views/fate.h"

#include "core/world/audit.h"

#include <set>

namespace offsetlab {
namespace {

FateRun classify(const PartitionAudit& audit, const RangeSet& lost, OffsetRange run)
{
    const PartitionLedger& ledger = audit.ledger;
    const Offset offset = run.begin;
    if (offset < ledger.foldedBelow()) {
        return {run, Fate::Forgotten};
    }
    if (ledger.processed().contains(offset)) {
        const auto [duplicates, replays] = ledger.repeatsAt(offset);
        if (ledger.wrong().contains(offset)) {
            return {run, Fate::Wrong, 1 + duplicates + replays};
        }
        const Fate unlessByAccident = replays > 0 ? Fate::Replayed : Fate::Processed;
        return {run, duplicates > 0 ? Fate::Duplicated : unlessByAccident, 1 + duplicates + replays};
    }
    if (audit.polled.contains(offset)) {
        return {run, Fate::Polled};
    }
    if (ledger.unseen().contains(offset)) {
        return {run, Fate::Unknown};
    }
    if (ledger.settled().contains(offset)) {
        return {run, ledger.forwarded().contains(offset) ? Fate::Forwarded : Fate::Excused};
    }
    if (!lost.contains(offset)) {
        const bool stillAhead = offset >= audit.readNext().value_or(audit.log.end);
        return {run, ledger.origin() > offset && !stillAhead ? Fate::BeforeStart : Fate::Unread};
    }
    if (offset < audit.log.begin && !ledger.passedOver().contains(offset)) {
        return {run, Fate::ExpiredUnread};
    }
    return {run, ledger.skipAsked().contains(offset) ? Fate::Skipped : Fate::Lost};
}

} // namespace

std::vector<FateRun> fates(const World& world, GroupId group, TopicPartition partition, OffsetRange window)
{
    const PartitionAudit audit(world, group, partition);
    const PartitionLedger& ledger = audit.ledger;
    const RangeSet lost = audit.lost();

    // A fate can only change where one of the things that it is read from does.
    std::set<Offset> edges{window.begin,
                           window.end,
                           audit.log.begin,
                           ledger.foldedBelow(),
                           ledger.origin().value_or(window.begin),
                           audit.readNext().value_or(audit.log.end)};
    for (const RangeSet* set : {&lost, &audit.polled, &ledger.processed(), &ledger.settled(), &ledger.wrong(),
                                &ledger.passedOver(), &ledger.skipAsked(), &ledger.forwarded(), &ledger.unseen()}) {
        const RangeSet inWindow = set->within(window);
        for (const OffsetRange range : inWindow.ranges()) {
            edges.insert({range.begin, range.end});
        }
    }
    for (auto change = ledger.repeats().upper_bound(window.begin);
         change != ledger.repeats().end() && change->first < window.end; ++change) {
        edges.insert(change->first);
    }

    std::vector<FateRun> runs;
    for (auto edge = edges.find(window.begin); *edge < window.end; ++edge) {
        const FateRun run = classify(audit, lost, {*edge, *std::next(edge)});
        if (!runs.empty() && runs.back().fate == run.fate && runs.back().timesProcessed == run.timesProcessed) {
            runs.back().offsets.end = run.offsets.end;
        } else {
            runs.push_back(run);
        }
    }
    return runs;
}

RecordFate fateOf(const World& world, GroupId group, TopicPartition partition, Offset offset)
{
    const PartitionAudit audit(world, group, partition);
    const FateRun run = classify(audit, audit.lost(), {offset, offset + 1});
    return {run.fate, run.timesProcessed, audit.committed > offset, audit.held.contains(offset)};
}

} // namespace offsetlab
