#include "ui/text/status_text.h"

#include "core/views/condition.h"
#include "core/views/directory.h"
#include "core/views/fate.h"
#include "core/views/history.h"
#include "core/views/lane.h"
#include "core/views/real_clients.h"
#include "ui/text/real_client_text.h"

namespace offsetlab {

QString StatusText::groupState(const GroupStatus& status)
{
    QString name = asText(nameOf(status.state));
    switch (status.state) {
    case GroupState::Dead: return phrase(tr("%1 (unknown to Kafka)"), name);
    case GroupState::Empty: return phrase(tr("%1 (no members)"), name);
    case GroupState::Assigning: return phrase(tr("%1 (at next heartbeat)"), name);
    case GroupState::Reconciling:
        return phrase(status.awaitsStaticMember ? tr("%1 (keeps a place)") : tr("%1 (handing over)"), name);
    case GroupState::Stable:
        if (status.awaitsStaticMember) {
            return phrase(tr("%1 (keeps a place)"), name);
        }
        if (status.awaitsClosedMember) {
            return phrase(tr("%1 (counts on a closed member)"), name);
        }
        return status.hasUnnoticedCrash ? phrase(tr("%1 (crash not yet noticed)"), name) : name;
    case GroupState::PreparingRebalance: return phrase(tr("%1 (joining)"), name);
    case GroupState::CompletingRebalance: return phrase(tr("%1 (assigning)"), name);
    }
    return name;
}

QStringList StatusText::consumer(const World& world, ConsumerId consumer, const ConsumerStatus& status)
{
    if (isReal(world, consumer)) {
        return RealClientText::status(world, consumer, status);
    }
    QStringList parts{Words::partitions(world, status.partitions), activity(world, consumer, status)};
    if (settingsOf(world, consumer).assignsItself() && !status.partitions.empty()) {
        parts.first() = phrase(QStringLiteral("assign(%1)"), parts.first());
    }
    QString briefest = parts.last();
    if (status.timer && status.activity == ConsumerStatus::Activity::Joining) {
        parts << phrase(tr("waits %1 for a crashed member"), Words::countdown(status.timer->remaining));
        briefest = phrase(tr("waits %1 to join"), Words::countdown(status.timer->remaining));
    } else if (status.timer) {
        parts << timer(*status.timer);
        briefest = briefest.isEmpty() ? parts.last() : briefest;
    }
    const auto joined = [](QStringList some) {
        some.removeAll(QString());
        return some.join(tr(" · "));
    };
    return {joined(parts), joined(parts.mid(1)), briefest, briefest.section(tr(" · "), 0, 0)};
}

QString StatusText::activity(const World& world, ConsumerId consumer, const ConsumerStatus& status)
{
    using enum ConsumerCondition::Kind;
    const ConsumerCondition condition = conditionOf(world, consumer, status);
    switch (condition.kind) {
    case NeverStarted: return tr("not started");
    case Stopped: return tr("stopped");
    case Crashed: return status.timer && !status.partitions.empty() ? QString() : tr("crashed");
    case Failed: return asText(nameOf(condition.failedWith));
    case Joining: return status.timer ? QString() : tr("joining · waits for the rebalance");
    case Evicted: return tr("out of the group, still working");
    case AwaitingHandover: return tr("waits for a handover");
    case DealtNothing: return tr("idle: its assignor dealt it nothing");
    case NoPartitionLeft: return tr("idle: no partition left for it");
    case NoTopic: return tr("idle: it has no topic to read");
    case Paused: return phrase(tr("paused %1"), Words::partitions(world, condition.paused));
    case HeldBack: return phrase(tr("paused: workers hold %1"), status.held);
    case AwaitingReply: return tr("waits for its commit's reply");
    case Frozen: return phrase(tr("frozen %1"), Words::countdown(condition.frozenFor));
    case FinishingBatch: return tr("finishing its batch");
    case Rejoining: return tr("rejoining, reads on");
    case FeedingWorkers: return phrase(tr("workers hold %1"), status.held);
    case ByHand: return status.held == 0 ? tr("holds nothing") : phrase(tr("holds %1"), Words::records(status.held));
    case Retrying:
        return phrase(tr("attempt %1 at %2:%3"), condition.attempt, Words::partition(world, status.inHand->partition),
                      status.inHand->offset);
    case Reading: break;
    }
    // A quick handler would make this flicker, and its commit timer says more.
    if (settingsOf(world, consumer).commitPolicy().isAutomatic()) {
        return {};
    }
    return status.inHand
               ? phrase(tr("on %1:%2"), Words::partition(world, status.inHand->partition), status.inHand->offset)
               : tr("waiting for records");
}

QString StatusText::timer(const ConsumerTimer& timer)
{
    const QString left = Words::countdown(timer.remaining);
    switch (timer.kind) {
    case ConsumerTimer::Kind::AutoCommit:
        return timer.remaining == Millis{0} ? tr("commits at its next poll") : phrase(tr("may commit in %1"), left);
    case ConsumerTimer::Kind::Session: return phrase(tr("session ends in %1"), left);
    case ConsumerTimer::Kind::PollInterval: return phrase(tr("must poll in %1"), left);
    }
    return {};
}

QString StatusText::outcome(const Outcome& outcome)
{
    QStringList figures{phrase(tr("processed %1"), outcome.processed),
                        outcome.replays > 0
                            ? phrase(tr("duplicates %1 (%2 replayed on purpose)"), outcome.duplicates, outcome.replays)
                            : phrase(tr("duplicates %1"), outcome.duplicates),
                        phrase(tr("lost %1"), outcome.lost)};
    if (outcome.effects != outcome.processed || outcome.repeatedEffects > outcome.duplicates) {
        figures << phrase(tr("effects %1 (%2 repeated)"), outcome.effects, outcome.repeatedEffects);
    }
    if (outcome.orphaned > 0) {
        figures << phrase(tr("no longer in Kafka %1"), outcome.orphaned);
    }
    if (outcome.wrong > 0) {
        figures << phrase(tr("wrong %1"), outcome.wrong);
    }
    return figures.join(tr(", "));
}

QString StatusText::fate(const World& world, GroupId group, TopicPartition partition, Offset offset)
{
    const RecordFate run = fateOf(world, group, partition, offset);
    const QString bookmark = run.isCommitted ? tr("committed") : tr("not committed");
    switch (run.fate) {
    case Fate::Unread:
        if (isWhollyReal(world, group)) {
            return phrase(tr("no fetch of it is known; %1"), bookmark);
        }
        return run.isHeld ? tr("fetched ahead, not yet polled") : tr("not read");
    case Fate::BeforeStart: return tr("not read: the group began further on");
    case Fate::Forgotten: return tr("deleted too long ago to say");
    case Fate::Polled: return phrase(tr("polled, not yet processed; %1"), bookmark);
    case Fate::Processed: return phrase(tr("processed once; %1"), bookmark);
    case Fate::Duplicated: return phrase(tr("processed %1 times, by accident; %2"), run.timesProcessed, bookmark);
    case Fate::Replayed: return phrase(tr("processed %1 times, replayed on purpose; %2"), run.timesProcessed, bookmark);
    case Fate::Lost: return tr("lost: the group moved past it without processing it");
    case Fate::Skipped: return tr("lost: skipped on purpose");
    case Fate::ExpiredUnread:
        return logCellAt(world, partition, offset).wasDeletedOnRequest ? tr("lost: it was deleted unread")
                                                                       : tr("lost: it expired unread");
    case Fate::Unknown: return phrase(tr("unknown: a real consumer has had it; %1"), bookmark);
    case Fate::Excused: return tr("not processed, and not lost: there was nothing to process");
    case Fate::Forwarded: return phrase(tr("failed, and sent on to another topic; %1"), bookmark);
    case Fate::Wrong: return phrase(tr("processed with a bug, and wrong until it is replayed; %1"), bookmark);
    }
    return {};
}

QString StatusText::kindAt(const World& world, TopicPartition partition, Offset offset)
{
    const auto [record, isGap, wasDeletedOnRequest, isAborted, isInOpenTransaction, isUnreplicated, original] =
        logCellAt(world, partition, offset);
    if (!record) {
        const QString gone = wasDeletedOnRequest ? tr("deleted") : tr("expired");
        return isGap ? tr("compacted away") : gone;
    }
    if (record->isMarker()) {
        return record->kind == RecordKind::CommitMarker ? tr("commit marker") : tr("abort marker");
    }
    QStringList kinds;
    for (const auto& [applies, kind] :
         {std::pair(record->poison, tr("poison")), std::pair(record->failures > 0, tr("fails at first")),
          std::pair(record->isTombstone(), tr("tombstone")), std::pair(isAborted, tr("aborted")),
          std::pair(isInOpenTransaction, tr("in an open transaction")),
          std::pair(isUnreplicated, tr("beyond the high watermark")),
          std::pair(original.has_value(), phrase(tr("a second copy of %1"), original))}) {
        if (applies) {
            kinds << kind;
        }
    }
    return kinds.join(tr(", "));
}

Sentence StatusText::output(const World& world, const Output& output)
{
    const event::Processed& run = output.run;
    QString what = run.value.isNull() ? tr("(deleted)") : Words::payload(run.value);
    if (!run.key.isNull()) {
        what = what.isEmpty() ? Words::payload(run.key) : phrase(tr("%1: %2"), Words::payload(run.key), what);
    }
    const QString done = phrase(tr("%1 %2"), settingsOf(world, run.consumer).effect, what).simplified();
    switch (run.effect) {
    case Effect::Suppressed: return {phrase(tr("ignored %1"), what).trimmed(), tr("seen")};
    case Effect::Undone: return {done, tr("aborted")};
    case Effect::Pending: return {done, tr("pending")};
    case Effect::Applied: break;
    }
    if (run.wrong) {
        return {done, output.corrected ? tr("was wrong") : tr("WRONG"), output.corrected ? Tone::Plain : Tone::Harm};
    }
    if (run.wasWrong) {
        return {done, tr("put right")};
    }
    return run.repeatsEffect ? Sentence{done, tr("again"), Tone::Caution} : Sentence{done};
}

} // namespace offsetlab
