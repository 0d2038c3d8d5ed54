#include "core/sim/fate.h"

#include <set>

namespace offsetlab {
namespace {

FateRun classify(const Reading& reading, const RangeSet& lost, OffsetRange run)
{
    const PartitionLedger& ledger = reading.ledger;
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
    if (reading.polled.contains(offset)) {
        return {run, Fate::Polled};
    }
    if (ledger.settled().contains(offset)) {
        return {run, Fate::Excused};
    }
    if (!lost.contains(offset)) {
        const bool stillAhead = offset >= reading.readNext().value_or(reading.log.end);
        return {run, ledger.origin() > offset && !stillAhead ? Fate::BeforeStart : Fate::Unread};
    }
    if (offset < reading.log.begin && !ledger.passedOver().contains(offset)) {
        return {run, Fate::ExpiredUnread};
    }
    return {run, ledger.skipAsked().contains(offset) ? Fate::Skipped : Fate::Lost};
}

} // namespace

std::vector<FateRun> fates(const Reading& reading, OffsetRange window)
{
    const PartitionLedger& ledger = reading.ledger;
    const RangeSet lost = reading.lost();

    // A fate can only change where one of the things that it is read from does.
    std::set<Offset> edges{window.begin,
                           window.end,
                           reading.log.begin,
                           ledger.foldedBelow(),
                           ledger.origin().value_or(window.begin),
                           reading.readNext().value_or(reading.log.end)};
    for (const RangeSet* set : {&lost, &reading.polled, &ledger.processed(), &ledger.settled(), &ledger.wrong(),
                                &ledger.passedOver(), &ledger.skipAsked()}) {
        const RangeSet inWindow = set->within(window);
        for (const OffsetRange range : inWindow.ranges()) {
            edges.insert({range.begin, range.end});
        }
    }
    for (const auto& [offset, repeats] : ledger.repeats()) {
        edges.insert(offset);
    }

    std::vector<FateRun> runs;
    for (auto edge = edges.find(window.begin); *edge < window.end; ++edge) {
        const FateRun run = classify(reading, lost, {*edge, *std::next(edge)});
        if (!runs.empty() && runs.back().fate == run.fate && runs.back().timesProcessed == run.timesProcessed) {
            runs.back().offsets.end = run.offsets.end;
        } else {
            runs.push_back(run);
        }
    }
    return runs;
}

} // namespace offsetlab
