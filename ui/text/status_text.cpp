#include "ui/text/status_text.h"

#include "core/views/directory.h"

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
        return status.hasUnnoticedCrash ? phrase(tr("%1 (crash not yet noticed)"), name) : name;
    case GroupState::PreparingRebalance: return phrase(tr("%1 (joining)"), name);
    case GroupState::CompletingRebalance: return phrase(tr("%1 (assigning)"), name);
    }
    return name;
}

QString StatusText::consumer(const World& world, ConsumerId consumer, const ConsumerStatus& status)
{
    QStringList parts{Words::partitions(world, status.partitions), activity(world, world.consumer(consumer), status)};
    if (status.timer && status.activity == ConsumerStatus::Activity::Joining) {
        parts << phrase(tr("waits %1 for a crashed member"), Words::countdown(status.timer->remaining));
    } else if (status.timer) {
        parts << timer(*status.timer);
    }
    parts.removeAll(QString());
    return parts.join(tr(" · "));
}

QString StatusText::activity(const World& world, const Consumer& consumer, const ConsumerStatus& status)
{
    using enum ConsumerStatus::Activity;
    switch (status.activity) {
    case Down: return whyDown(consumer, status);
    case Joining: return status.timer ? QString() : tr("joining · waits for the rebalance");
    case Evicted: return tr("out of the group, still working");
    case Surplus: return whyIdle(world.broker().coordinator(consumer.identity.group));
    case Frozen: return phrase(tr("frozen %1"), Words::countdown(consumer.process->thawTime() - timeOf(world)));
    case Waiting:
    case Processing: break;
    }
    if (consumer.nextCommitMode) {
        return tr("finishing its batch");
    }
    if (status.isRejoining) {
        return tr("rejoining, reads on");
    }
    if (consumer.process->hasWorkers()) {
        return phrase(tr("workers hold %1"), status.held);
    }
    if (consumer.settings.commit == CommitMode::ByHand) {
        return status.held == 0 ? tr("holds nothing") : phrase(tr("holds %1"), Words::records(status.held));
    }
    if (const std::int64_t failures = status.inHand ? consumer.process->failuresAt(*status.inHand) : 0; failures > 0) {
        return phrase(tr("attempt %1 at %2:%3"), failures + 1, Words::partition(world, status.inHand->partition),
                      status.inHand->offset);
    }
    // A quick handler would make this flicker, and its commit timer says more.
    if (isAutomatic(consumer.settings.commit)) {
        return {};
    }
    return status.inHand
               ? phrase(tr("on %1:%2"), Words::partition(world, status.inHand->partition), status.inHand->offset)
               : tr("waiting for records");
}

QString StatusText::whyIdle(const GroupCoordinator& coordinator)
{
    if (coordinator.state() != GroupState::Stable) {
        return tr("waits for partitions to be handed over");
    }
    const bool anyHasSeveral =
        std::ranges::any_of(coordinator.members(), [](const auto& each) { return each.assignment.size() > 1; });
    return anyHasSeveral ? tr("idle: its assignor dealt it nothing") : tr("idle: no partition left for it");
}

QString StatusText::whyDown(const Consumer& consumer, const ConsumerStatus& status)
{
    switch (consumer.exit) {
    case Consumer::Exit::NeverStarted: return tr("not started");
    case Consumer::Exit::Stopped: return tr("stopped");
    case Consumer::Exit::Crashed: return status.timer && !status.partitions.empty() ? QString() : tr("crashed");
    case Consumer::Exit::Failed: return asText(nameOf(consumer.failure->exception));
    }
    return {};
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
    const QString asked =
        outcome.replays > 0 ? u' ' + phrase(tr("(%1 replayed on purpose)"), outcome.replays) : QString();
    QString text = phrase(tr("processed %1, duplicates %2%3, lost %4"), outcome.processed, outcome.duplicates, asked,
                          outcome.lost);
    if (outcome.effects != outcome.processed) {
        text += phrase(tr(", effects %1 (%2 repeated)"), outcome.effects, outcome.repeatedEffects);
    }
    return outcome.wrong > 0 ? text + phrase(tr(", wrong %1"), outcome.wrong) : text;
}

QString StatusText::fate(const PartitionAudit& audit, Offset offset)
{
    const FateRun run = fates(audit, {offset, offset + 1}).front();
    const QString bookmark = reading.committed > offset ? tr("committed") : tr("not committed");
    switch (run.fate) {
    case Fate::Unread: return reading.held.contains(offset) ? tr("fetched ahead, not yet polled") : tr("not read");
    case Fate::BeforeStart: return tr("not read: the group began further on");
    case Fate::Forgotten: return tr("deleted too long ago to say");
    case Fate::Polled: return phrase(tr("polled, not yet processed; %1"), bookmark);
    case Fate::Processed: return phrase(tr("processed once; %1"), bookmark);
    case Fate::Duplicated: return phrase(tr("processed %1 times, by accident; %2"), run.timesProcessed, bookmark);
    case Fate::Replayed: return phrase(tr("processed %1 times, replayed on purpose; %2"), run.timesProcessed, bookmark);
    case Fate::Lost: return tr("lost: the group moved past it without processing it");
    case Fate::Skipped: return tr("lost: skipped on purpose");
    case Fate::ExpiredUnread: return tr("lost: it expired unread");
    case Fate::Excused: return tr("not processed, and not lost: there was nothing to process");
    case Fate::Wrong: return phrase(tr("processed with a bug, and wrong until it is replayed; %1"), bookmark);
    }
    return {};
}

QString StatusText::kindAt(const PartitionLog& log, Offset offset)
{
    const Record* record = log.find(offset);
    if (record == nullptr) {
        return log.gaps().contains(offset) ? tr("compacted away") : tr("expired");
    }
    if (record->isMarker()) {
        return record->kind == RecordKind::CommitMarker ? tr("commit marker") : tr("abort marker");
    }
    QStringList kinds;
    for (const auto& [applies, kind] :
         {std::pair(record->poison, tr("poison")), std::pair(record->isTombstone(), tr("tombstone")),
          std::pair(log.aborted().contains(offset), tr("aborted")),
          std::pair(log.inOpenTransactions().contains(offset), tr("in an open transaction"))}) {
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

QStringList StatusText::describeColumns()
{
    return QStringLiteral("GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID")
        .split(u' ');
}

QList<QStringList> StatusText::describeRows(const World& world, GroupId group)
{
    QList<QStringList> rows;
    for (const PartitionStatus& each : groupStatus(world, group).partitions) {
        if (!each.owner && !each.committed) {
            continue;
        }
        QStringList row{asText(nameOf(world, group)),
                        asText(nameOf(world, each.partition.topic)),
                        asText(number(each.partition.partition)),
                        asText(each.committed),
                        asText(each.logEnd),
                        asText(each.lag)};
        row << (each.owner ? QStringList{asText(each.owner->memberId), QStringLiteral("/127.0.0.1"),
                                         asText(each.owner->clientId)}
                           : QStringList(3, QStringLiteral("-")));
        rows << row;
    }
    return rows;
}

} // namespace offsetlab
