#include "ui/text/narrator.h"

namespace offsetlab {

Sentence Narrator::say(const event::Resumed& resumed) const
{
    QStringList places;
    std::vector<PartitionRecords> repeats;
    std::int64_t count = 0;
    for (const auto& place : resumed.places) {
        places << phrase(tr("%1 at %2"), name(place.partition), place.offset);
        if (!place.repeats.empty()) {
            repeats.push_back({place.partition, place.repeats});
            count += place.repeats.count();
        }
    }
    const QString headline = phrase(tr("%1 took up %2."), name(resumed.consumer), Words::list(places));
    if (repeats.empty()) {
        return {headline, tr("A new owner always tries the group's bookmark first.")};
    }
    using Place = event::Resumed::Place;
    const auto ofAllRepeats = [&resumed](bool Place::* fact) {
        return std::ranges::all_of(resumed.places,
                                   [fact](const Place& place) { return place.*fact || place.repeats.empty(); });
    };
    const QString which = Words::offsetsOn(m_world, repeats);
    if (ofAllRepeats(&Place::isKnown)) {
        return {headline, phrase(tr("It receives %1 again, and its idempotent handler will ignore that."), which)};
    }
    if (ofAllRepeats(&Place::wasUndone)) {
        return {headline,
                phrase(tr("It processes %1 again. The first run never committed, so the output will hold each once."),
                       which)};
    }
    if (ofAllRepeats(&Place::handedOver)) {
        return {headline, phrase(tr("It repeats %1: a cooperative revocation does not auto-commit."), which),
                Tone::Caution};
    }
    return {
        headline,
        phrase(tr("Kafka knows only the bookmark, not that the group had already processed %1: reading on makes %2."),
               which, count == 1 ? tr("1 duplicate") : phrase(tr("%1 duplicates"), count)),
        Tone::Caution};
}

Sentence Narrator::say(const event::PositionReset& reset) const
{
    const QString who = name(reset.consumer);
    Sentence sentence{reset.from
                          ? phrase(tr("%1 found offset %2 out of range on %3."), who, reset.from, name(reset.partition))
                          : phrase(tr("%1 found no bookmark on %2."), who, name(reset.partition)),
                      phrase(tr("auto.offset.reset = %1 sent it to %2."),
                             Words::resetPolicy(reset.policy, reset.duration), reset.to)};
    if (reset.policy == ResetPolicy::ByDuration) {
        sentence.detail +=
            u' ' + phrase(tr("That is the first record of the last %1."), Words::duration(reset.duration));
    }
    if (reset.from && reset.from < reset.to) {
        sentence.detail.prepend(tr("Those records are deleted (OFFSET_OUT_OF_RANGE), so") + u' ');
        sentence.tone = Tone::Harm;
    }
    if (reset.passedOver > 0) {
        sentence.detail += u' ' + phrase(tr("That passes over %1 still in the log."), Words::records(reset.passedOver));
        sentence.tone = Tone::Harm;
    } else if (reset.repeats > 0) {
        sentence.detail +=
            u' ' + phrase(tr("Reading on from there processes %1 again."), Words::records(reset.repeats));
        sentence.tone = std::max(sentence.tone, Tone::Caution);
    }
    return sentence;
}

Sentence Narrator::say(const event::Polled& polled) const
{
    if (polled.records.empty()) {
        return {phrase(tr("%1 polled and got nothing."), name(polled.consumer)),
                tr("It has no partition with a record at or past its position.")};
    }
    const Offset position = polled.records.front().offsets.ranges().back().end;
    return {phrase(tr("%1 polled %2."), name(polled.consumer), Words::offsetsOn(m_world, polled.records)),
            polled.records.size() == 1
                ? phrase(tr("Its position moved to %1. Polling neither processes a record nor moves the bookmark."),
                         position)
                : tr("Its positions moved past them. Polling neither processes a record nor moves a bookmark.")};
}

std::optional<Sentence> Narrator::trapIn(const event::Committed& committed) const
{
    if (const auto& overwritten = committed.overwritten) {
        return Sentence{{},
                        phrase(tr("The bookmark on %1 went back from %2: workers finish out of order, and Kafka keeps "
                                  "whichever commit came last."),
                               name(overwritten->partition), overwritten->offset),
                        Tone::Caution};
    }
    if (!committed.unprocessed.empty()) {
        const QString why = committed.trigger == event::Committed::Trigger::Timer
                                ? tr("The timer commits what was handed over, finished or not")
                                : tr("A commit sends the position, not what was processed");
        return Sentence{
            {},
            phrase(tr("%1: a crash now would lose %2."), why, Words::offsetsOn(m_world, committed.unprocessed)),
            Tone::Caution};
    }
    if (const auto& stuck = committed.stuck) {
        const QString sum =
            phrase(tr("It has read everything, yet lag on %1 stays %2 − %3 = %4."), name(stuck->partition),
                   stuck->logEnd, stuck->committed, stuck->logEnd - stuck->committed);
        const QString why =
            stuck->cause == StuckLag::Cause::OffByOne
                ? phrase(tr("It commits the record's own offset and not the next, so every restart repeats %1."),
                         stuck->committed)
                : phrase(tr("Offset %1 is a transaction marker: it counts as lag, and is never delivered."),
                         stuck->logEnd - 1);
        return Sentence{{}, sum + u' ' + why, Tone::Caution};
    }
    return std::nullopt;
}

Sentence Narrator::say(const event::Committed& committed) const
{
    using enum event::Committed::Trigger;
    if (committed.moved.empty()) {
        return {phrase(tr("%1 committed, and no bookmark moved."), name(committed.consumer)),
                tr("A commit sends the position, and only a poll moves that on.")};
    }
    const bool isOwn =
        committed.trigger == Application || committed.trigger == Revocation || committed.trigger == Transaction;
    const QString headline = phrase(isOwn ? tr("%1 committed %2.") : tr("%1 auto-committed %2."),
                                    name(committed.consumer), places(committed.moved));
    if (std::optional<Sentence> trap = trapIn(committed)) {
        trap->headline = headline;
        return *trap;
    }
    switch (committed.trigger) {
    case Rebalance: return {headline, tr("It commits before it gives up its partitions for a rebalance.")};
    case Close: return {headline, tr("It commits as it closes.")};
    case Interval:
        if (committed.isFirst) {
            return {headline,
                    tr("Lag counts from the bookmark, so before a partition's first commit Kafka shows none for it.")};
        }
        if (committed.onlyAdvances) {
            return {headline,
                    tr("Lag counts from the bookmark, not from what was processed, so only now does it drop.")};
        }
        break;
    case Timer: return {headline, tr("A background timer commits past whatever was handed to the application.")};
    case Revocation:
        return {headline,
                tr("Its rebalance listener commits up to the first unfinished record, where the next owner starts.")};
    case Transaction:
        return {headline, tr("The bookmarks are part of its transaction, and move only if that commits.")};
    case Application: break;
    }
    return {headline, tr("A bookmark is the next offset to read: after a crash, the group starts there.")};
}

Sentence Narrator::say(const event::CommitRefused& refused) const
{
    QString why = tr("It is no longer a member of its group");
    if (refused.exception == ClientException::RebalanceInProgress) {
        why = tr("It reads on during a cooperative rebalance, but cannot commit until that ends");
    } else if (refused.exception == ClientException::InvalidProducerEpoch) {
        why = tr("The broker has aborted its transaction for outlasting transaction.timeout.ms");
    }
    return {phrase(tr("The commit of %1 failed with %2."), name(refused.consumer), nameOf(refused.exception)),
            refused.offsets.empty() ? phrase(tr("%1."), why)
                                    : phrase(tr("%1, so %2 is not stored, and the bookmark stays where it was."), why,
                                             places(refused.offsets)),
            Tone::Caution};
}

Sentence Narrator::say(const event::NothingThatRecent& nothing) const
{
    return {phrase(tr("%1 found no record of the last %2 on %3."), name(nothing.consumer),
                   Words::duration(nothing.duration), name(nothing.partition)),
            phrase(tr("auto.offset.reset = by_duration then leaves it without a position. It asks again at %1."),
                   Words::clock(nothing.retryAt)),
            Tone::Caution};
}

Sentence Narrator::say(const event::Sought& sought) const
{
    return {phrase(tr("%1 moved its position on %2 to %3."), name(sought.consumer), name(sought.partition), sought.to),
            tr("A seek commits nothing, so the bookmark has not moved.")};
}

} // namespace offsetlab
