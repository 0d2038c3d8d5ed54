#include "ui/text/narrator.h"

#include "core/views/directory.h"

namespace offsetlab {
namespace {

MoveCost lessDeleted(MoveCost cost, const Prospect& prospect)
{
    cost.replayed -= prospect.repeatsDeleted;
    cost.recovered -= prospect.missedDeleted;
    return cost;
}

/// What the log's ends did to a move, as sentences.
QStringList limitsOf(const event::BookmarkMoved& moved)
{
    QStringList limits;
    const auto clamped =
        std::ranges::find_if(moved.moves, [](const BookmarkMove& each) { return each.asked != each.to; });
    if (clamped != moved.moves.end()) {
        limits << phrase(clamped->asked < clamped->to
                             ? Narrator::tr("It was to go to %1, but by now the log starts at %2.")
                             : Narrator::tr("It was to go to %1, but the log ends at %2."),
                         clamped->asked, clamped->to);
    }
    std::int64_t gone = 0;
    for (const BookmarkMove& move : moved.moves) {
        gone += move.goneUnread;
    }
    if (gone > 0) {
        limits << phrase(Narrator::tr("Deleted unprocessed, and so lost: %1."), Words::records(gone));
    }
    return limits;
}

} // namespace

QString Narrator::effectOf(const MoveCost& cost)
{
    QStringList effects;
    if (cost.replayed > 0) {
        effects << phrase(tr("replay %1"), Words::records(cost.replayed));
    }
    if (cost.recovered > 0) {
        effects << phrase(tr("read %1 that it had missed"), Words::records(cost.recovered));
    }
    if (cost.skipped > 0) {
        effects << phrase(cost.skipsBeforeItsStart ? tr("skip %1") : tr("skip %1, counted as lost"),
                          Words::records(cost.skipped));
    }
    return effects.isEmpty() ? tr("neither repeat nor skip a record") : Words::list(effects);
}

QString Narrator::overtaking(const Prospect& prospect)
{
    const std::array deleters{tr("retention will delete %1"), tr("compaction will remove %1"),
                              tr("kafka-delete-records will delete %1")};
    const QString taking = phrase(deleters.at(indexOf(prospect.deleter)), prospect.deleted());
    return prospect.needsStart ? phrase(tr("even if it is started now, %1"), taking) : taking;
}

Sentence Narrator::say(const event::BookmarkMoved& moved, const std::optional<Prospect>& prospect) const
{
    std::vector<PartitionOffset> targets(moved.moves.size());
    std::ranges::transform(moved.moves, targets.begin(),
                           [](const BookmarkMove& each) { return PartitionOffset{each.partition, each.to}; });
    const QString headline = targets.size() == 1
                                 ? phrase(tr("The bookmark of %1 on %2 moved to %3."), name(moved.group),
                                          name(targets.front().partition), targets.front().offset)
                                 : phrase(tr("The bookmarks of %1 moved: %2."), name(moved.group), places(targets));

    const QString how = moved.by ? phrase(tr("%1 called seek and commitSync"), name(*moved.by))
                                 : tr("kafka-consumer-groups reset the empty group");
    const MoveCost cost = moved.cost();
    const bool isForeseen = prospect && prospect->isCertain;
    const bool isOvertaken = isForeseen && prospect->deleted() > 0;
    QStringList parts = limitsOf(moved);
    const Tone tone = !parts.isEmpty() || isOvertaken || cost.skipped > 0 ? Tone::Caution : Tone::Plain;
    if (cost == MoveCost()) {
        parts << phrase(tr("%1, which leaves nothing to replay or skip."), how);
    } else if (isOvertaken) {
        const MoveCost rest = lessDeleted(cost, *prospect);
        parts << phrase(tr("%1, but %2 before it gets there."), how, overtaking(*prospect))
              << (rest == MoveCost() ? tr("So nothing will be replayed.")
                                     : phrase(tr("So it will only %1."), effectOf(rest)));
    } else if (isForeseen) {
        parts << phrase(prospect->needsStart ? tr("%1, so if started now it will %2.") : tr("%1, so it will %2."), how,
                        effectOf(cost));
    } else {
        parts << phrase(tr("%1, which asks it to %2."), how, effectOf(cost));
    }
    return {headline, parts.join(u' '), tone};
}

Sentence Narrator::say(const event::MoveWaiting& waiting) const
{
    QString why = tr("Its owner finishes the record in hand first.");
    if (waiting.reason != MoveWait::RecordInHand) {
        why = phrase(tr("%1, and Kafka refuses a reset while a group has members. It moves when the partition has a "
                        "new owner or the group is empty."),
                     waiting.reason == MoveWait::OwnerCrashed ? tr("Its owner has crashed")
                                                              : tr("The group is rebalancing"));
    }
    return {phrase(tr("The bookmark of %1 on %2 is waiting to move to %3."), name(waiting.group),
                   name(waiting.partition), waiting.to),
            why, Tone::Caution};
}

QString Narrator::whyWaiting(MoveWait reason)
{
    switch (reason) {
    case MoveWait::RecordInHand: return tr("waits for the record in hand");
    case MoveWait::OwnerCrashed: return tr("waits: its owner crashed");
    case MoveWait::Rebalance: return tr("waits for the rebalance");
    }
    return {};
}

QString Narrator::dropEffect(const MoveCost& cost, const QString& replayPattern)
{
    QStringList effects;
    if (cost.replayed > 0) {
        effects << phrase(replayPattern, Words::records(cost.replayed));
    }
    if (cost.recovered > 0) {
        effects << phrase(tr("read %1 missed"), cost.recovered);
    }
    if (cost.skipped > 0) {
        effects << phrase(tr("skip %1"), Words::records(cost.skipped));
    }
    return Words::list(effects);
}

Sentence Narrator::preview(GroupId group, PartitionOffset target, ActionsAhead ahead) const
{
    const TopicPartition partition = target.partition;
    const MovePlan plan = planMove(m_world, group, partition, target.offset);
    const std::optional<DropProspect> drop = prospectOfDrop(m_world, ahead, group, {partition, plan.to});
    const std::optional<Prospect> prospect = drop ? drop->prospect : std::nullopt;
    const bool isForeseen = prospect && prospect->isCertain;

    // By hand, how far it gets is up to whoever clicks.
    const bool isExact = isForeseen || settingsOf(m_world, group).commit == CommitMode::ByHand;
    const MoveCost cost = drop ? lessDeleted(drop->moved.cost(), prospect.value_or(Prospect())) : plan.cost;
    const QString effect = dropEffect(cost, isExact ? tr("replay %1") : tr("replay up to %1"));
    QString headline = effect.isEmpty() ? phrase(tr("Drop to commit %1: nothing to replay or skip"), plan.to)
                                        : phrase(tr("Drop to %1"), effect);
    if (drop && drop->moved.moves.front().to != plan.to) {
        headline = phrase(tr("Too late: %1 will be deleted while the move waits"), plan.to);
    } else if (prospect && prospect->deleted() > 0) {
        headline = phrase(tr("%1: %2 first"), effect.isEmpty() ? tr("Too late") : headline, overtaking(*prospect));
    }

    const std::string& topic = nameOf(m_world, partition.topic);
    const std::int64_t index = number(partition.partition);
    const QString calls = phrase(QStringLiteral("seek(%1-%2, %3); commitSync({%1-%2: %3})"), topic, index, plan.to);
    if (plan.owner) {
        return {headline, phrase(tr("%1: %2"), name(*plan.owner), calls)};
    }
    if (plan.wait) {
        return {headline, phrase(tr("It %1. Then the next owner: %2"), whyWaiting(*plan.wait), calls)};
    }
    return {headline,
            phrase(QStringLiteral(
                       "kafka-consumer-groups --group %1 --topic %2:%3 --reset-offsets --to-offset %4 --execute"),
                   name(group), topic, index, plan.to)};
}

} // namespace offsetlab
