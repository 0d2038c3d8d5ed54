#include "core/views/move_plan.h"
#include "ui/text/event_text.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

namespace offsetlab {

namespace {

class MoveText {
    Q_DECLARE_TR_FUNCTIONS(MoveText)

public:
    /// What the log's ends did to a move, as sentences.
    static QStringList limitsOf(const event::BookmarkMoved& moved)
    {
        QStringList limits;
        const auto clamped =
            std::ranges::find_if(moved.moves, [](const BookmarkMove& each) { return each.asked != each.to; });
        if (clamped != moved.moves.end()) {
            limits << phrase(clamped->asked < clamped->to ? tr("It was to go to %1, but by now the log starts at %2.")
                                                          : tr("It was to go to %1, but the log ends at %2."),
                             clamped->asked, clamped->to);
        }
        std::int64_t gone = 0;
        for (const BookmarkMove& move : moved.moves) {
            gone += move.goneUnread;
        }
        if (gone > 0) {
            limits << phrase(tr("Deleted unprocessed, and so lost: %1."), Words::records(gone));
        }
        return limits;
    }

    /// What a move has the group read, if anything, as surely as the prospect allows.
    static QString reading(const MoveCost& cost, const Prospect& prospect)
    {
        const auto pick = [&cost](const QString& replay, const QString& recover, const QString& both) {
            if (cost.recovered <= 0) {
                return cost.replayed > 0 ? phrase(replay, Words::records(cost.replayed)) : QString();
            }
            return cost.replayed > 0 ? phrase(both, Words::records(cost.replayed), Words::records(cost.recovered))
                                     : phrase(recover, Words::records(cost.recovered));
        };
        if (!prospect.isCertain) {
            return pick(tr("That asks it to replay %1."), tr("That asks it to read %1 that it had missed."),
                        tr("That asks it to replay %1 and read %2 that it had missed."));
        }
        if (prospect.deleted() > 0) {
            return pick(tr("So it will only replay %1."), tr("So it will only read %1 that it had missed."),
                        tr("So it will only replay %1 and read %2 that it had missed."));
        }
        return prospect.needsStart ? pick(tr("So if started now it will replay %1."),
                                          tr("So if started now it will read %1 that it had missed."),
                                          tr("So if started now it will replay %1 and read %2 that it had missed."))
                                   : pick(tr("So it will replay %1."), tr("So it will read %1 that it had missed."),
                                          tr("So it will replay %1 and read %2 that it had missed."));
    }

    /// Empty for a drop that changes nothing. On one partition, a move cannot both skip and go back for what was
    /// missed.
    static QString offer(const MoveCost& cost, bool isExact)
    {
        const QString skipped = Words::records(cost.skipped);
        if (cost.replayed <= 0) {
            if (cost.recovered > 0) {
                return phrase(tr("Drop to read %1 missed"), cost.recovered);
            }
            return cost.skipped > 0 ? phrase(tr("Drop to skip %1"), skipped) : QString();
        }
        const QString replayed =
            isExact ? Words::records(cost.replayed) : phrase(tr("up to %1"), Words::records(cost.replayed));
        if (cost.recovered > 0) {
            return phrase(tr("Drop to replay %1 and read %2 missed"), replayed, cost.recovered);
        }
        return cost.skipped > 0 ? phrase(tr("Drop to replay %1 and skip %2"), replayed, skipped)
                                : phrase(tr("Drop to replay %1"), replayed);
    }

    static QString whyUnheeded(Unheeded reason)
    {
        if (reason == Unheeded::RealReaders) {
            return tr("The next real consumer to take the partition will begin there.");
        }
        return reason == Unheeded::OffsetsInDatabase
                   ? tr("Only the lag changes: the application goes by the offset in its own database.")
                   : tr("A consumer with assign() is no member, so it reads on unaware, and its next commit will "
                        "overwrite this.");
    }

    static QString afterWait(MoveWait reason)
    {
        switch (reason) {
        case MoveWait::RecordInHand: return tr("It waits for the record in hand. Then the next owner: %1");
        case MoveWait::OwnerCrashed: return tr("It waits: its owner crashed. Then the next owner: %1");
        case MoveWait::RealMembers:
            return tr("It waits until the group is empty, or a simulated consumer can call: %1");
        case MoveWait::Rebalance: return tr("It waits for the rebalance. Then the next owner: %1");
        }
        return {};
    }
};

MoveCost lessDeleted(MoveCost cost, const Prospect& prospect)
{
    cost.replayed -= prospect.repeatsDeleted;
    cost.recovered -= prospect.missedDeleted;
    return cost;
}

} // namespace

QString nameOf(Prospect::Deleter deleter)
{
    switch (deleter) {
    case Prospect::Deleter::Retention: return MoveText::tr("retention");
    case Prospect::Deleter::Compaction: return MoveText::tr("compaction");
    case Prospect::Deleter::Request: break;
    }
    return QStringLiteral("kafka-delete-records");
}

Sentence aftermathOf(const event::BookmarkMoved& moved, const Circumstances& occasion)
{
    const MoveCost cost = moved.cost();
    const Prospect prospect = occasion.prospect.value_or(Prospect());
    const bool isOvertaken = prospect.isCertain && prospect.deleted() > 0;
    QStringList parts = MoveText::limitsOf(moved);
    if (cost.unheeded && cost.replayed + cost.skipped + cost.recovered == 0) {
        return {{},
                paragraph(parts << MoveText::whyUnheeded(*cost.unheeded)),
                cost.unheeded == Unheeded::RealReaders ? Tone::Plain : Tone::Caution};
    }
    const Tone tone = !parts.isEmpty() || isOvertaken || cost.skipped > 0 ? Tone::Caution : Tone::Plain;
    parts << (moved.by ? phrase(MoveText::tr("%1 called seek and commitSync."), occasion.name(*moved.by))
                       : MoveText::tr("kafka-consumer-groups reset the empty group."));
    if (cost == MoveCost()) {
        parts << MoveText::tr("That leaves nothing to replay or skip.");
    } else if (isOvertaken) {
        const QString rest = MoveText::reading(lessDeleted(cost, prospect), prospect);
        parts << phrase(prospect.needsStart
                            ? MoveText::tr("But even if it is started now, %1 will delete %2 before it gets there.")
                            : MoveText::tr("But %1 will delete %2 before it gets there."),
                        nameOf(prospect.deleter), prospect.deleted())
              << (rest.isEmpty() ? MoveText::tr("So nothing will be replayed.") : rest);
    } else {
        parts << MoveText::reading(cost, prospect);
    }
    if (cost.skipped > 0) {
        parts << phrase(cost.skipsBeforeItsStart ? MoveText::tr("That asks it to skip %1.")
                                                 : MoveText::tr("That asks it to skip %1, counted as lost."),
                        Words::records(cost.skipped));
    }
    return {{}, paragraph(parts), tone};
}

QString Narrator::effectOf(const MoveCost& cost)
{
    if (cost.unheeded) {
        return cost.unheeded == Unheeded::RealReaders ? tr("begin there") : tr("take no notice");
    }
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

QString Narrator::whyWaiting(MoveWait reason)
{
    switch (reason) {
    case MoveWait::RecordInHand: return tr("waits for the record in hand");
    case MoveWait::OwnerCrashed: return tr("waits: its owner crashed");
    case MoveWait::Rebalance: return tr("waits for the rebalance");
    case MoveWait::RealMembers: return tr("waits for an empty group");
    }
    return {};
}

Sentence Narrator::preview(GroupId group, PartitionOffset target, ActionsAhead ahead) const
{
    const TopicPartition partition = target.partition;
    const MovePlan plan = previewMove(m_world, group, partition, target.offset);
    if (settingsOf(m_world, group).isShare) {
        return isInactive(stateOf(m_world, group))
                   ? Sentence{phrase(tr("Drop to start again at %1"), plan.to),
                              tr("kafka-share-groups resets the start offset of an empty group.")}
                   : Sentence{tr("Stop its consumers first"),
                              tr("A share consumer cannot seek, and Kafka resets only an empty group.")};
    }
    if (plan.cost.unheeded == Unheeded::RealReaders) {
        return {phrase(tr("Drop to reset the bookmark to %1"), plan.to),
                plan.wait ? tr("It waits: Kafka resets only an empty group, so the real consumers must go first.")
                          : MoveText::whyUnheeded(*plan.cost.unheeded)};
    }
    if (plan.cost.unheeded) {
        return {phrase(tr("Drop to commit %1: no reader will follow"), plan.to),
                MoveText::whyUnheeded(*plan.cost.unheeded)};
    }
    const std::optional<DropProspect> drop = prospectOfDrop(m_world, ahead, group, {partition, plan.to});
    const std::optional<Prospect> prospect = drop ? drop->prospect : std::nullopt;
    const bool isForeseen = prospect && prospect->isCertain;

    // By hand, how far it gets is up to whoever clicks.
    const bool isExact = isForeseen || settingsOf(m_world, group).commitPolicy().isByHand;
    const MoveCost cost = drop ? lessDeleted(drop->moved.cost(), prospect.value_or(Prospect())) : plan.cost;
    const QString offer = MoveText::offer(cost, isExact);
    QString headline = offer.isEmpty() ? phrase(tr("Drop to commit %1: nothing to replay or skip"), plan.to) : offer;
    if (drop && drop->moved.moves.front().to != plan.to) {
        headline = phrase(tr("Too late: %1 will be deleted while the move waits"), plan.to);
    } else if (prospect && prospect->deleted() > 0) {
        const QString warning = phrase(prospect->needsStart ? tr("even if it is started now, %1 will delete %2 first")
                                                            : tr("%1 will delete %2 first"),
                                       nameOf(prospect->deleter), prospect->deleted());
        headline = phrase(tr("%1: %2"), offer.isEmpty() ? tr("Too late") : offer, warning);
    }

    const std::string& topic = nameOf(m_world, partition.topic);
    const std::int64_t index = number(partition.partition);
    const QString calls = phrase(QStringLiteral("seek(%1-%2, %3); commitSync({%1-%2: %3})"), topic, index, plan.to);
    if (plan.owner) {
        return {headline, phrase(tr("%1: %2"), nameOf(m_world, *plan.owner), calls)};
    }
    if (plan.wait) {
        return {headline, phrase(MoveText::afterWait(*plan.wait), calls)};
    }
    return {headline,
            phrase(QStringLiteral(
                       "kafka-consumer-groups --group %1 --topic %2:%3 --reset-offsets --to-offset %4 --execute"),
                   nameOf(m_world, group), topic, index, plan.to)};
}

} // namespace offsetlab
