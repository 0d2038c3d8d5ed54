#include "ui/text/narrator.h"

#include "core/views/directory.h"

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
                bookmarks << (cost.committed ? asText(cost.committed) : Narrator::tr("none"));
                allBehindBookmark = allBehindBookmark && cost.committed >= offsets.ranges().back().end;
                anyBookmark = anyBookmark || cost.committed;
            }
        }
    }

    std::vector<PartitionRecords> records;
    std::int64_t count = 0;
    QStringList bookmarks;
    bool anyBookmark = false;
    bool allBehindBookmark = true;
};

} // namespace

Sentence Narrator::priceOf(const std::vector<RestartCost>& costs) const
{
    const Bill repeats(costs, &RestartCost::repeats);
    const Bill losses(costs, &RestartCost::losses);
    QStringList parts;
    if (repeats.count > 0) {
        QString why = phrase(tr("its bookmarks say %1"), Words::list(repeats.bookmarks));
        if (!repeats.anyBookmark) {
            why = tr("has no bookmark yet");
        } else if (repeats.records.size() == 1) {
            why = phrase(tr("its bookmark says %1"), repeats.bookmarks.first());
        }
        parts << phrase(repeats.anyBookmark
                            ? tr("It had processed %1 but %2, so whoever resumes there processes %3 again.")
                            : tr("It had processed %1 but %2, so whoever starts over processes %3 again."),
                        Words::offsetsOn(m_world, repeats.records), why,
                        repeats.count == 1 ? tr("that one") : phrase(tr("those %1"), repeats.count));
    }
    if (losses.count > 0) {
        QString why = tr("retention has overtaken its bookmark");
        if (losses.allBehindBookmark) {
            why = tr("had already committed past that");
        } else if (!losses.anyBookmark) {
            why = tr("has no bookmark to bring the next owner back there");
        }
        parts << phrase(losses.anyBookmark ? tr("It had not processed %1 but %2, so %3 lost.")
                                           : tr("It had not processed %1 but %2, so %3 lost on a restart."),
                        Words::offsetsOn(m_world, losses.records), why,
                        losses.count == 1 ? tr("that one is") : phrase(tr("those %1 are"), losses.count));
    }
    if (losses.count > 0 && std::ranges::any_of(costs, &RestartCost::missesArrivals)) {
        parts << tr("Under latest, so is whatever arrives meanwhile.");
    }
    return {{}, parts.join(u' '), losses.count > 0 ? Tone::Harm : Tone::Caution};
}

QString Narrator::whyHarmless(const std::vector<RestartCost>& costs, CommitMode mode)
{
    if (costs.empty()) {
        return tr("This adds no repeats: it was not reading any partition.");
    }
    if (std::ranges::any_of(costs, &RestartCost::missesArrivals)) {
        return tr("With no bookmark in the log, auto.offset.reset = latest makes the next owner skip whatever arrives "
                  "meanwhile.");
    }
    if (std::ranges::any_of(costs, &RestartCost::replayPending)) {
        return tr("Nothing repeats beyond the replay that was asked for.");
    }
    if (std::ranges::any_of(costs, &RestartCost::uncommittedExpired)) {
        return tr("Nothing repeats: retention has deleted what it had processed since its last commit.");
    }
    if (std::ranges::none_of(costs, [](const RestartCost& cost) { return cost.committed.has_value(); })) {
        return tr(
            "Nothing repeats: it has no bookmark yet, and nothing that it processed lies where the next owner starts.");
    }
    switch (mode) {
    case CommitMode::AfterRecord: return tr("Nothing repeats: it commits after every record that it finishes.");
    case CommitMode::BeforeProcessing:
        return tr("Nothing repeats, because it commits first, and by luck it held no unprocessed record to lose.");
    default: return tr("Nothing repeats this time: its last commit covered all that it had processed.");
    }
}

Sentence Narrator::say(const event::Crashed& crashed, Millis at) const
{
    Sentence sentence = priceOf(crashed.costs);
    sentence.headline = crashed.failure
                            ? phrase(tr("%1 crashed with %2."), name(crashed.consumer), whatWasThrown(*crashed.failure))
                            : phrase(tr("%1 crashed."), name(crashed.consumer));
    if (sentence.detail.isEmpty()) {
        sentence.detail = whyHarmless(crashed.costs, crashed.mode);
    }
    if (crashed.mode == CommitMode::Transactional && !settingsOf(m_world, crashed.consumer).output.empty()
        && Bill(crashed.costs, &RestartCost::repeats).count > 0) {
        sentence.detail += u' ' + tr("What it wrote is in a transaction that will never commit.");
    }
    if (crashed.failure && crashed.failure->exception != ClientException::Serialization) {
        sentence.detail = whyOutputFails(crashed.failure->exception);
    } else if (crashed.failure && sentence.tone != Tone::Harm) {
        sentence.detail +=
            u' ' + tr("Whoever reads that record next will crash too, until the bookmark is dragged past it.");
    } else if (crashed.isStatic && crashed.noticedIn) {
        sentence.detail += u' ' + phrase(tr("Kafka keeps its place until %1."), Words::clock(at + *crashed.noticedIn));
    } else if (crashed.whileJoining) {
        sentence.detail = tr(
            "It had already asked to join, so Kafka will give it partitions and then wait out a whole session for it.");
    } else if (crashed.noticedIn) {
        sentence.detail += u' ' + phrase(tr("Kafka will not notice until %1."), Words::clock(at + *crashed.noticedIn));
    }
    return sentence;
}

Sentence Narrator::say(const event::Stopped& stopped, Millis at) const
{
    const QString headline =
        stopped.failure
            ? phrase(tr("%1 closed after %2."), name(stopped.consumer), whatWasThrown(*stopped.failure))
            : phrase(stopped.forNewSettings ? tr("%1 closed to take its new settings.") : tr("%1 stopped cleanly."),
                     name(stopped.consumer));
    Sentence sentence = priceOf(stopped.costs);
    QStringList parts;
    if (stopped.committed) {
        parts << tr("Auto-commit saved its positions on the way out.");
    } else if (!sentence.detail.isEmpty() && stopped.mode == CommitMode::Auto) {
        parts << tr("Its last auto-commit was refused.");
    } else if (!sentence.detail.isEmpty() && sentence.tone != Tone::Harm && !isAutomatic(stopped.mode)) {
        parts << (stopped.mode == CommitMode::Transactional ? tr("It aborted its transaction.")
                                                            : tr("Without auto-commit, stopping does not commit."));
    }
    if (sentence.detail.isEmpty()) {
        sentence.tone = Tone::Plain;
        parts << whyHarmless(stopped.costs, stopped.mode);
    } else {
        parts << sentence.detail;
    }
    if (stopped.keptItsPlace) {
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

Sentence Narrator::say(const event::Started& started, Millis at) const
{
    const QString headline = phrase(tr("%1 started."), name(started.consumer));
    if (started.lacksCommonAssignor) {
        return {headline, tr("It asks to join, but has no assignor in common with the members.")};
    }
    if (!started.outOfRange.empty() && !started.blockedFor) {
        return {headline,
                phrase(tr("The bookmark on %1 lies outside the log, so auto.offset.reset decides where to read."),
                       Words::partitions(m_world, started.outOfRange)),
                Tone::Caution};
    }
    if (started.returning) {
        return {headline, tr("It asks for its old place by its group.instance.id.")};
    }
    if (started.blockedFor && started.style != RebalanceStyle::Eager) {
        return {headline,
                phrase(tr("The crashed member keeps its partitions until its session ends, at %1. The other members "
                          "read on meanwhile."),
                       Words::clock(at + *started.blockedFor)),
                Tone::Caution};
    }
    if (started.style != RebalanceStyle::Eager) {
        return {headline, tr("It asks to join the group. Only the partitions that move have to stop.")};
    }
    if (started.blockedFor) {
        return {headline,
                phrase(tr("Kafka sees a new member beside the crashed one, and holds up the whole group until the old "
                          "session ends, at %1."),
                       Words::clock(at + *started.blockedFor)),
                Tone::Caution};
    }
    return {headline,
            started.lacksBookmark
                ? tr("It asks to join the group. Where there is no bookmark, auto.offset.reset decides where to read.")
                : tr("It asks to join the group, which shares out the partitions afresh. Reading resumes at each "
                     "bookmark that is still in its log.")};
}

Sentence Narrator::say(const event::Failed& failed) const
{
    const auto& [exception, partition, offset, inHandler] = failed.failure;
    const QString headline = phrase(tr("%1 closed with %2."), name(failed.consumer), nameOf(exception));
    if (exception == ClientException::InconsistentGroupProtocol) {
        return {headline,
                tr("It has no assignor in common with the members of its group, crashed ones included, so Kafka "
                   "refused its join. Give it one of theirs in partition.assignment.strategy."),
                Tone::Harm};
    }
    if (exception == ClientException::UnreleasedInstanceId) {
        return {headline,
                tr("Under group.protocol = consumer, a crashed static member keeps its id until its session ends. "
                   "Restart it after that."),
                Tone::Harm};
    }
    const QString cause = offset ? phrase(tr("Offset %1 is not in %2"), offset, name(partition))
                                 : phrase(tr("Its group has no bookmark on %1"), name(partition));
    return {headline,
            phrase(tr("%1, and auto.offset.reset = none forbids a guess. Drag the flag into the log, then restart it."),
                   cause),
            Tone::Harm};
}

} // namespace offsetlab
