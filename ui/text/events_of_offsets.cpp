// Positions and bookmarks.

#include "ui/text/event_text.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

namespace offsetlab {

namespace {

struct OffsetEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(OffsetEventText)

public:
    static Gist gist(const event::Resumed& it)
    {
        const auto isNotable = [](const event::Resumed::Place& place) {
            return !place.repeats.empty() || (place.isFromDatabase && place.committed != place.offset);
        };
        return {std::ranges::any_of(it.places, isNotable) ? Weight::Turning : Weight::Unsaid, it.consumer};
    }
    Sentence say(const event::Resumed& resumed) const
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
        if (const auto stored = std::ranges::find(resumed.places, true, &event::Resumed::Place::isFromDatabase);
            stored != resumed.places.end() && repeats.empty()) {
            return {
                headline,
                stored->committed
                    ? phrase(tr("It sought to the offset in its own database. Kafka's bookmark, %1, plays no part."),
                             stored->committed)
                    : tr("It sought to the offset in its own database. Kafka has no bookmark, and so shows no lag.")};
        }
        if (repeats.empty()) {
            return {headline, tr("A new owner always tries the group's bookmark first.")};
        }
        using Place = event::Resumed::Place;
        const auto ofAllRepeats = [&resumed](bool Place::* fact) {
            return std::ranges::all_of(resumed.places,
                                       [fact](const Place& place) { return place.*fact || place.repeats.empty(); });
        };
        const QString which = Words::offsetsOn(world, repeats);
        if (ofAllRepeats(&Place::isKnown)) {
            return {headline, phrase(tr("It receives %1 again, and its idempotent handler will ignore that."), which)};
        }
        if (ofAllRepeats(&Place::wasUndone)) {
            return {
                headline,
                phrase(tr("It processes %1 again. The first run never committed, so the output will hold each once."),
                       which)};
        }
        if (ofAllRepeats(&Place::handedOver)) {
            return {headline, phrase(tr("It repeats %1: a cooperative revocation does not auto-commit."), which),
                    Tone::Caution};
        }
        return {
            headline,
            phrase(
                tr("Kafka knows only the bookmark, not that the group had already processed %1: reading on makes %2."),
                which, count == 1 ? tr("1 duplicate") : phrase(tr("%1 duplicates"), count)),
            Tone::Caution};
    }

    static Gist gist(const event::PositionReset& it)
    {
        if (it.repeats > 0 || it.passedOver > 0 || it.policy == ResetPolicy::ByDuration) {
            return {Weight::Turning, it.consumer};
        }
        return {it.from ? Weight::Matter : Weight::Background, it.consumer};
    }
    Sentence say(const event::PositionReset& reset) const
    {
        const QString who = name(reset.consumer);
        const bool wasOvertaken = reset.from && reset.from < reset.to;
        Sentence sentence{
            reset.from ? phrase(tr("%1 found offset %2 out of range on %3."), who, reset.from, name(reset.partition))
                       : phrase(tr("%1 found no bookmark on %2."), who, name(reset.partition)),
            phrase(wasOvertaken
                       ? tr("Those records are deleted (OFFSET_OUT_OF_RANGE), so auto.offset.reset = %1 sent it to %2.")
                       : tr("auto.offset.reset = %1 sent it to %2."),
                   Words::resetPolicy(reset.policy, reset.duration), reset.to),
            wasOvertaken ? Tone::Harm : Tone::Plain};
        if (reset.policy == ResetPolicy::ByDuration) {
            sentence.detail +=
                u' ' + phrase(tr("That is the first record of the last %1."), Words::duration(reset.duration));
        }
        if (reset.passedOver > 0) {
            sentence.detail +=
                u' ' + phrase(tr("That passes over %1 still in the log."), Words::records(reset.passedOver));
            sentence.tone = Tone::Harm;
        } else if (reset.repeats > 0) {
            sentence.detail +=
                u' ' + phrase(tr("Reading on from there processes %1 again."), Words::records(reset.repeats));
            sentence.tone = std::max(sentence.tone, Tone::Caution);
        }
        return sentence;
    }

    static Gist gist(const event::PositionTruncated& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::PositionTruncated& truncated) const
    {
        return {phrase(tr("%1 went back from %2 to %3 on %4."), name(truncated.consumer), truncated.from, truncated.to,
                       name(truncated.partition)),
                phrase(tr("Its leader epoch told it that the log was cut at %1. The offsets from there on will name "
                          "other records."),
                       truncated.to),
                Tone::Caution};
    }

    static Gist gist(const event::NothingThatRecent& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::NothingThatRecent& nothing) const
    {
        return {phrase(tr("%1 found no record of the last %2 on %3."), name(nothing.consumer),
                       Words::duration(nothing.duration), name(nothing.partition)),
                phrase(tr("auto.offset.reset = by_duration then leaves it without a position. It asks again at %1."),
                       Words::clock(nothing.retryAt)),
                Tone::Caution};
    }

    static Gist gist(const event::Committed& it)
    {
        if (it.overwritten || it.trigger == event::Committed::Trigger::Revocation) {
            return {Weight::Turning, it.consumer};
        }
        return {it.isNews ? Weight::Matter : Weight::Background, it.consumer};
    }
    Sentence say(const event::Committed& committed) const
    {
        using enum event::Committed::Trigger;
        if (committed.moved.empty()) {
            return {phrase(tr("%1 committed, and no bookmark moved."), name(committed.consumer)),
                    tr("A commit sends the position, and only a poll moves that on.")};
        }
        const bool isOwn = std::set{Application, Revocation, Transaction, Async, Retry}.contains(committed.trigger);
        const QString headline = phrase(isOwn ? tr("%1 committed %2.") : tr("%1 auto-committed %2."),
                                        name(committed.consumer), Words::places(world, committed.moved));
        if (std::optional<Sentence> trap = trapIn(committed)) {
            trap->headline = headline;
            return *trap;
        }
        switch (committed.trigger) {
        case Rebalance: return {headline, tr("It commits before it gives up its partitions for a rebalance.")};
        case Close: return {headline, tr("It commits as it closes.")};
        case Interval:
            if (committed.isFirst) {
                return {
                    headline,
                    tr("Lag counts from the bookmark, so before a partition's first commit Kafka shows none for it.")};
            }
            if (committed.onlyAdvances) {
                return {headline,
                        tr("Lag counts from the bookmark, not from what was processed, so only now does it drop.")};
            }
            break;
        case Timer: return {headline, tr("A background timer commits past whatever was handed to the application.")};
        case Revocation:
            return {
                headline,
                tr("Its rebalance listener commits up to the first unfinished record, where the next owner starts.")};
        case Transaction:
            return {headline, tr("The bookmarks are part of its transaction, and move only if that commits.")};
        case Retry:
            return {headline,
                    tr("Its callback sent a failed commit again. No newer one had come between, so this did no harm.")};
        case Async:
        case Application: break;
        }
        if (settingsOf(world, committed.consumer).offsetsInDatabase) {
            return {headline, tr("That is only for the lag charts: after a crash it goes by its database.")};
        }
        return {headline, tr("A bookmark is the next offset to read: after a crash, the group starts there.")};
    }

    static Gist gist(const event::CommitRefused& it)
    {
        return {it.exception == ClientException::RebalanceInProgress ? Weight::Matter : Weight::Turning, it.consumer};
    }
    Sentence say(const event::CommitRefused& refused) const
    {
        const auto because = [&](const QString& ofNothing, const QString& ofOffsets) {
            return Sentence{
                phrase(tr("The commit of %1 failed with %2."), name(refused.consumer), nameOf(refused.exception)),
                refused.offsets.empty() ? ofNothing : phrase(ofOffsets, Words::places(world, refused.offsets)),
                Tone::Caution};
        };
        if (refused.isOutsider) {
            return because({}, tr("It took its partitions with assign(), and while the group has members Kafka takes "
                                  "commits only from them (UNKNOWN_MEMBER_ID). So %1 is not stored."));
        }
        if (refused.exception == ClientException::RetriableCommitFailed) {
            return because({}, refused.willRetry ? tr("No reply came within request.timeout.ms. Its callback will send "
                                                      "%1 again, whatever it has committed since.")
                                                 : tr("No reply came within request.timeout.ms, so %1 may or may not "
                                                      "have been stored. The next commit will cover it."));
        }
        if (refused.exception == ClientException::FencedInstanceId) {
            return because({}, tr("Another process has taken its group.instance.id, so %1 is not stored."));
        }
        if (refused.exception == ClientException::UnknownTopicOrPartition) {
            return because({}, tr("It was to store %1, and Kafka keeps no bookmark on a topic that it does not have."));
        }
        if (refused.exception == ClientException::Timeout) {
            return because(
                tr("No reply came within default.api.timeout.ms, so the commit may or may not have been stored."),
                tr("No reply came within default.api.timeout.ms, so %1 may or may not have been stored."));
        }
        if (refused.exception == ClientException::RebalanceInProgress) {
            return because(tr("It reads on during a cooperative rebalance, but cannot commit until that ends."),
                           tr("It reads on during a cooperative rebalance, but cannot commit until that ends, so %1 is "
                              "not stored, and the bookmark stays where it was."));
        }
        if (refused.exception == ClientException::InvalidProducerEpoch) {
            return because(tr("The broker has aborted its transaction for outlasting transaction.timeout.ms."),
                           tr("The broker has aborted its transaction for outlasting transaction.timeout.ms, so %1 is "
                              "not stored, and the bookmark stays where it was."));
        }
        if (refused.exception == ClientException::CommitFailed) {
            return because(
                tr("It is no longer a member of its group."),
                tr("It is no longer a member of its group, so %1 is not stored, and the bookmark stays where it was."));
        }
        return because({}, tr("It was to store %1."));
    }

    static Gist gist(const event::ReplyHeld& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::ReplyHeld& held) const
    {
        if (held.delay > held.timeout) {
            return {phrase(tr("The reply to the next commit of %1 will not come in time."), name(held.consumer)),
                    phrase(tr("Kafka will store the commit, but after %1 (request.timeout.ms) the client will take it "
                              "for failed."),
                           Words::duration(held.timeout)),
                    Tone::Caution};
        }
        return {phrase(tr("The reply to the next commit of %1 will be %2 late."), name(held.consumer),
                       Words::duration(held.delay)),
                tr("commitSync waits for it, and commitAsync reads on. A late reply alone moves no bookmark back.")};
    }

    static Gist gist(const event::Sought& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::Sought& sought) const
    {
        return {
            phrase(tr("%1 moved its position on %2 to %3."), name(sought.consumer), name(sought.partition), sought.to),
            tr("A seek commits nothing, so the bookmark has not moved.")};
    }

    static Gist gist(const event::BookmarkMoved& it) { return {Weight::Turning, it.group}; }
    Sentence say(const event::BookmarkMoved& moved) const
    {
        std::vector<PartitionOffset> targets(moved.moves.size());
        std::ranges::transform(moved.moves, targets.begin(),
                               [](const BookmarkMove& each) { return PartitionOffset{each.partition, each.to}; });
        const QString headline =
            targets.size() == 1
                ? phrase(tr("The bookmark of %1 on %2 moved to %3."), name(moved.group),
                         name(targets.front().partition), targets.front().offset)
                : phrase(tr("The bookmarks of %1 moved: %2."), name(moved.group), Words::places(world, targets));
        Sentence sentence = aftermathOf(moved, *this);
        sentence.headline = headline;
        return sentence;
    }

    static Gist gist(const event::MoveWaiting& it) { return {Weight::Matter, it.group}; }
    Sentence say(const event::MoveWaiting& waiting) const
    {
        QString why;
        switch (waiting.reason) {
        case MoveWait::RecordInHand: why = tr("Its owner finishes the record in hand first."); break;
        case MoveWait::RealMembers:
            why = tr("Nobody can make a real consumer seek, and Kafka refuses a reset while a group has members. It "
                     "moves when the group is empty.");
            break;
        case MoveWait::OwnerCrashed:
            why = tr("Its owner has crashed, and Kafka refuses a reset while a group has members. It moves when the "
                     "partition has a new owner or the group is empty.");
            break;
        case MoveWait::Rebalance:
            why = tr("The group is rebalancing, and Kafka refuses a reset while a group has members. It moves when the "
                     "partition has a new owner or the group is empty.");
            break;
        }
        return {phrase(tr("The bookmark of %1 on %2 is waiting to move to %3."), name(waiting.group),
                       name(waiting.partition), waiting.to),
                why, Tone::Caution};
    }

private:
    std::optional<Sentence> trapIn(const event::Committed& committed) const
    {
        if (const auto& overwritten = committed.overwritten) {
            QString why = tr("The bookmark on %1 went back from %2: workers finish out of order, and Kafka keeps "
                             "whichever commit came last.");
            if (committed.trigger == event::Committed::Trigger::Retry) {
                why = tr("The bookmark on %1 went back from %2: a callback sent an old commit again, and Kafka keeps "
                         "whichever came last.");
            } else if (settingsOf(world, committed.consumer).assignsItself()
                       && settingsOf(world, committed.consumer).workers <= 1) {
                why = tr("The bookmark on %1 went back from %2: with assign(), nothing keeps others from committing "
                         "there too, and the last commit wins.");
            }
            return Sentence{{}, phrase(why, name(overwritten->partition), overwritten->offset), Tone::Caution};
        }
        if (!committed.unprocessed.empty()) {
            return Sentence{
                {},
                phrase(committed.trigger == event::Committed::Trigger::Timer
                           ? tr("The timer commits what was handed over, finished or not: a crash now would lose %1.")
                           : tr("A commit sends the position, not what was processed: a crash now would lose %1."),
                       Words::offsetsOn(world, committed.unprocessed)),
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
};

} // namespace

EventText textOf(OffsetEvents family)
{
    return EventText::by<OffsetEventText>(family);
}

} // namespace offsetlab
