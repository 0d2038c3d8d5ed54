// Consumers that start, stop, crash and fail, and what that costs.

#include "ui/text/commit_mode_text.h"
#include "ui/text/event_text.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace offsetlab {

namespace {

/// One kind of cost, over the partitions that have any of it.
struct Bill {
    Bill(const std::vector<RestartCost>& costs, RangeSet RestartCost::* kind)
    {
        for (const RestartCost& cost : costs) {
            const RangeSet& offsets = cost.*kind;
            if (!offsets.empty()) {
                records.push_back({cost.partition, offsets});
                count += offsets.count();
                const std::optional<Offset> bookmark = cost.stored ? cost.stored : cost.committed;
                bookmarks << (bookmark ? asText(bookmark) : Narrator::tr("none"));
                allBehindBookmark = allBehindBookmark && bookmark >= offsets.ranges().back().end;
                anyBookmark = anyBookmark || bookmark;
            }
        }
    }

    std::vector<PartitionRecords> records;
    std::int64_t count = 0;
    QStringList bookmarks;
    bool anyBookmark = false;
    bool allBehindBookmark = true;
};

struct ProcessEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(ProcessEventText)

public:
    static Gist gist(const event::Started& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::Started& started) const
    {
        if (settingsOf(world, started.consumer).isShare) {
            return shareConsumerNews(started, *this);
        }
        const QString headline = phrase(tr("%1 started."), name(started.consumer));
        if (started.assignsItself) {
            return {
                headline,
                started.groupHasMembers
                    ? tr("It takes its partitions with assign(), though the group has members. Nothing keeps both from "
                         "reading the same records.")
                    : tr("It takes its partitions with assign() and joins no group, but uses the group's bookmarks."),
                started.groupHasMembers ? Tone::Caution : Tone::Plain};
        }
        if (started.twin) {
            return {
                headline,
                phrase(
                    tr("It has the same group.instance.id as %1, which is still running. Only one of them can stay."),
                    name(*started.twin)),
                Tone::Caution};
        }
        if (started.lacksCommonAssignor) {
            return {headline, tr("It asks to join, but has no assignor in common with the members.")};
        }
        if (!started.outOfRange.empty() && !started.blockedFor) {
            return {headline,
                    phrase(tr("The bookmark on %1 lies outside the log, so auto.offset.reset decides where to read."),
                           Words::partitions(world, started.outOfRange)),
                    Tone::Caution};
        }
        if (started.returning) {
            return {headline, tr("It asks for its old place by its group.instance.id.")};
        }
        if (started.blockedFor && started.style != RebalanceStyle::Eager) {
            return {
                headline,
                phrase(tr("The crashed member keeps its partitions until its session ends, at %1. The other members "
                          "read on meanwhile."),
                       Words::clock(at + *started.blockedFor)),
                Tone::Caution};
        }
        if (started.style != RebalanceStyle::Eager) {
            return {headline, tr("It asks to join the group. Only the partitions that move have to stop.")};
        }
        if (started.blockedFor) {
            return {
                headline,
                phrase(tr("Kafka sees a new member beside the crashed one, and holds up the whole group until the old "
                          "session ends, at %1."),
                       Words::clock(at + *started.blockedFor)),
                Tone::Caution};
        }
        return {
            headline,
            started.lacksBookmark
                ? tr("It asks to join the group. Where there is no bookmark, auto.offset.reset decides where to read.")
                : tr("It asks to join the group, which shares out the partitions afresh. Reading resumes at each "
                     "bookmark that is still in its log.")};
    }

    static Gist gist(const event::Crashed& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::Crashed& crashed) const
    {
        if (settingsOf(world, crashed.consumer).isShare) {
            return shareConsumerNews(crashed, *this);
        }
        Sentence sentence = priceOf(world, crashed.costs);
        sentence.headline = crashed.failure
                                ? thrown(tr("%1 crashed with %2 at %3 on %4."), crashed.consumer, *crashed.failure)
                                : phrase(tr("%1 crashed."), name(crashed.consumer));
        if (sentence.detail.isEmpty()) {
            sentence.detail = whyHarmless(crashed.costs, crashed.mode);
        }
        if (policyOf(crashed.mode).isTransactional && !settingsOf(world, crashed.consumer).output.empty()
            && Bill(crashed.costs, &RestartCost::repeats).count > 0) {
            sentence.detail += u' ' + tr("What it wrote is in a transaction that will never commit.");
        }
        if (crashed.failure && !isOverTheRecord(crashed.failure->exception)) {
            sentence.detail = whyOutputFails(crashed.failure->exception);
        } else if (crashed.failure && crashed.failure->exception == ClientException::Serialization
                   && sentence.tone != Tone::Harm) {
            sentence.detail +=
                u' ' + tr("Whoever reads that record next will crash too, until the bookmark is dragged past it.");
        } else if (crashed.assignedItself) {
            sentence.detail += u' ' + tr("It was no member, so Kafka will never notice, and nobody takes over.");
        } else if (crashed.isStatic && crashed.noticedIn) {
            sentence.detail +=
                u' ' + phrase(tr("Kafka keeps its place until %1."), Words::clock(at + *crashed.noticedIn));
        } else if (crashed.whileJoining) {
            sentence.detail = tr("It had already asked to join, so Kafka will give it partitions and then wait out a "
                                 "whole session for it.");
        } else if (crashed.noticedIn) {
            sentence.detail +=
                u' ' + phrase(tr("Kafka will not notice until %1."), Words::clock(at + *crashed.noticedIn));
        }
        return sentence;
    }

    static Gist gist(const event::Stopped& it)
    {
        return {it.failure ? Weight::Turning : weightOf(it.costs), it.consumer};
    }
    Sentence say(const event::Stopped& stopped) const
    {
        if (settingsOf(world, stopped.consumer).isShare) {
            return shareConsumerNews(stopped, *this);
        }
        const QString headline =
            stopped.failure
                ? thrown(tr("%1 closed after %2 at %3 on %4."), stopped.consumer, *stopped.failure)
                : phrase(stopped.forNewSettings ? tr("%1 closed to take its new settings.") : tr("%1 stopped cleanly."),
                         name(stopped.consumer));
        Sentence sentence = priceOf(world, stopped.costs);
        const CommitPolicy policy = policyOf(stopped.mode);
        QStringList parts;
        if (stopped.committed) {
            parts << tr("Auto-commit saved its positions on the way out.");
        } else if (!sentence.detail.isEmpty() && policy.library == CommitPolicy::Library::InPoll) {
            parts << tr("Its last auto-commit was refused.");
        } else if (!sentence.detail.isEmpty() && sentence.tone != Tone::Harm && !policy.isAutomatic()) {
            parts << (policy.isTransactional ? tr("It aborted its transaction.")
                                             : tr("Without auto-commit, stopping does not commit."));
        }
        if (sentence.detail.isEmpty()) {
            sentence.tone = Tone::Plain;
            parts << whyHarmless(stopped.costs, stopped.mode);
        } else {
            parts << sentence.detail;
        }
        if (stopped.remainsFor) {
            sentence.tone = std::max(sentence.tone, Tone::Caution);
            parts << phrase(
                tr("It closed without leaving, so its partitions stand still until its session ends, at %1."),
                Words::clock(at + *stopped.remainsFor));
        } else if (stopped.assignedItself) {
            parts << tr("It was no member, so nobody takes over.");
        } else if (stopped.keptItsPlace) {
            parts << phrase(tr("A static member keeps its place, so its partitions wait for it until %1."),
                            Words::clock(at + stopped.blockedFor.value_or(Millis{0})));
        } else if (stopped.blockedFor) {
            parts << phrase(tr("The group still waits for a crashed member, until %1."),
                            Words::clock(at + *stopped.blockedFor));
        } else if (sentence.detail.isEmpty()) {
            parts << tr("It told the broker, so nobody waits for a timeout.");
        }
        return {headline, parts.join(u' '), sentence.tone};
    }

    static Gist gist(const event::Failed& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::Failed& failed) const
    {
        const auto& [exception, partition, offset, inHandler] = failed.failure;
        const QString headline = phrase(tr("%1 closed with %2."), name(failed.consumer), nameOf(exception));
        if (exception == ClientException::InconsistentGroupProtocol) {
            return {headline,
                    tr("It has no assignor in common with the members of its group, crashed ones included, so Kafka "
                       "refused its join. Give it one of theirs in partition.assignment.strategy."),
                    Tone::Harm};
        }
        if (exception == ClientException::LogTruncation) {
            return {headline,
                    phrase(tr("By its leader epoch it found that %1 was cut off behind its position. With "
                              "auto.offset.reset = none, it leaves the decision to you."),
                           name(partition)),
                    Tone::Harm};
        }
        if (exception == ClientException::UnreleasedInstanceId) {
            return {headline,
                    tr("Under group.protocol = consumer, a static member keeps its id until it closes or its session "
                       "ends, even after a crash. "
                       "Start this one after that."),
                    Tone::Harm};
        }
        if (exception == ClientException::FencedInstanceId) {
            return {headline,
                    tr("Another process joined with its group.instance.id, and under the classic protocol the newcomer "
                       "wins. Give each its own id."),
                    Tone::Harm};
        }
        return {headline,
                offset ? phrase(tr("Offset %1 is not in %2, and auto.offset.reset = none forbids a guess. Drag the "
                                   "flag into the log, then restart it."),
                                offset, name(partition))
                       : phrase(tr("Its group has no bookmark on %1, and auto.offset.reset = none forbids a guess. "
                                   "Drag the flag into the log, then restart it."),
                                name(partition)),
                Tone::Harm};
    }

    static QString repeated(const Bill& bill, const QString& which)
    {
        if (!bill.anyBookmark) {
            return bill.count == 1 ? phrase(tr("It had processed %1 but has no bookmark yet, so whoever starts over "
                                               "processes that one again."),
                                            which)
                                   : phrase(tr("It had processed %1 but has no bookmark yet, so whoever starts over "
                                               "processes those %2 again."),
                                            which, bill.count);
        }
        const QString bookmarks = Words::list(bill.bookmarks);
        if (bill.count == 1) {
            return phrase(tr("It had processed record %1 but its bookmark still says %2, so whoever resumes there "
                             "processes that one again."),
                          which, bookmarks);
        }
        return phrase(
            bill.records.size() == 1
                ? tr("It had processed %1 but its bookmark says %2, so whoever resumes there processes those %3 again.")
                : tr("It had processed %1 but its bookmarks say %2, so whoever resumes there processes those %3 "
                     "again."),
            which, bookmarks, bill.count);
    }

    static QString lost(const Bill& bill, const QString& which)
    {
        const auto either = [&](const QString& one, const QString& several) {
            return bill.count == 1 ? phrase(one, which) : phrase(several, which, bill.count);
        };
        if (bill.allBehindBookmark) {
            return either(tr("It had not processed %1 but had already committed past that, so that one is lost."),
                          tr("It had not processed %1 but had already committed past that, so those %2 are lost."));
        }
        if (bill.anyBookmark) {
            return either(
                tr("It had not processed %1 but retention has overtaken its bookmark, so that one is lost."),
                tr("It had not processed %1 but retention has overtaken its bookmark, so those %2 are lost."));
        }
        return either(tr("It had not processed %1 but has no bookmark to bring the next owner back there, so that one "
                         "is lost on a restart."),
                      tr("It had not processed %1 but has no bookmark to bring the next owner back there, so those %2 "
                         "are lost on a restart."));
    }

private:
    QString thrown(const QString& pattern, ConsumerId consumer, const ConsumerFailure& failure) const
    {
        return phrase(pattern, name(consumer), nameOf(failure.exception), failure.offset, name(failure.partition));
    }

    static QString whyHarmless(const std::vector<RestartCost>& costs, CommitMode mode)
    {
        if (costs.empty()) {
            return tr("This adds no repeats: it was not reading any partition.");
        }
        if (std::ranges::any_of(costs, [](const RestartCost& cost) { return cost.stored.has_value(); })) {
            return tr("Nothing repeats: its database has each effect and the offset together, whatever Kafka's "
                      "bookmark says.");
        }
        if (std::ranges::any_of(costs, &RestartCost::missesArrivals)) {
            return tr(
                "With no bookmark in the log, auto.offset.reset = latest makes the next owner skip whatever arrives "
                "meanwhile.");
        }
        if (std::ranges::any_of(costs, &RestartCost::replayPending)) {
            return tr("Nothing repeats beyond the replay that was asked for.");
        }
        if (std::ranges::any_of(costs, &RestartCost::uncommittedExpired)) {
            return tr("Nothing repeats: retention has deleted what it had processed since its last commit.");
        }
        if (std::ranges::none_of(costs, [](const RestartCost& cost) { return cost.committed.has_value(); })) {
            return tr("Nothing repeats: it has no bookmark yet, and nothing that it processed lies where the next "
                      "owner starts.");
        }
        return CommitModeText::of(mode).whyHarmless;
    }
};

} // namespace

EventText textOf(ProcessEvents family)
{
    return EventText::by<ProcessEventText>(family);
}

Sentence priceOf(const World& world, const std::vector<RestartCost>& costs)
{
    const Bill repeats(costs, &RestartCost::repeats);
    const Bill losses(costs, &RestartCost::losses);
    QStringList parts;
    if (repeats.count > 0) {
        parts << ProcessEventText::repeated(repeats, Words::offsetsOn(world, repeats.records));
    }
    if (losses.count > 0) {
        parts << ProcessEventText::lost(losses, Words::offsetsOn(world, losses.records));
    }
    if (losses.count > 0 && std::ranges::any_of(costs, &RestartCost::missesArrivals)) {
        parts << ProcessEventText::tr("Under latest, so is whatever arrives meanwhile.");
    }
    return {{}, paragraph(parts), losses.count > 0 ? Tone::Harm : Tone::Caution};
}

Weight weightOf(const std::vector<RestartCost>& costs)
{
    const auto hasPrice = [](const RestartCost& cost) { return !cost.repeats.empty() || !cost.losses.empty(); };
    return std::ranges::any_of(costs, hasPrice) ? Weight::Turning : Weight::Matter;
}

} // namespace offsetlab
