#include "ui/narration/status_text.h"

namespace offsetlab {

QString StatusText::groupState(const GroupStatus& status)
{
    QString name = asText(nameOf(status.state));
    switch (status.state) {
    case GroupState::Dead: return phrase(tr("%1 (never started)"), name);
    case GroupState::Empty: return phrase(tr("%1 (no members)"), name);
    case GroupState::Stable: return status.hasUnnoticedCrash ? phrase(tr("%1 (crash not yet noticed)"), name) : name;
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
    case Surplus: return tr("idle: no partition left for it");
    case Waiting:
    case Processing: break;
    }
    if (consumer.settings.commit == CommitMode::ByHand) {
        return status.held == 0 ? tr("holds nothing") : phrase(tr("holds %1"), Words::records(status.held));
    }
    // A quick handler would make this flicker, and its commit timer says more.
    if (consumer.settings.commit == CommitMode::Auto) {
        return {};
    }
    return status.inHand
               ? phrase(tr("on %1:%2"), Words::partition(world, status.inHand->partition), status.inHand->offset)
               : tr("waiting for records");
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
        return timer.remaining == Millis{0} ? tr("commits at its next poll") : phrase(tr("commits in %1"), left);
    case ConsumerTimer::Kind::Session: return phrase(tr("session ends in %1"), left);
    case ConsumerTimer::Kind::PollInterval: return phrase(tr("must poll in %1"), left);
    }
    return {};
}

QString StatusText::outcome(const Outcome& outcome)
{
    const QString asked =
        outcome.replays > 0 ? u' ' + phrase(tr("(%1 replayed on purpose)"), outcome.replays) : QString();
    return phrase(tr("processed %1, duplicates %2%3, lost %4"), outcome.processed, outcome.duplicates, asked,
                  outcome.lost);
}

QString StatusText::fate(const Reading& reading, Offset offset)
{
    const FateRun run = fates(reading, {offset, offset + 1}).front();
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
    }
    return {};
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
        QStringList row{asText(world.group(group).name),
                        asText(world.broker().topic(each.partition.topic).name),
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
