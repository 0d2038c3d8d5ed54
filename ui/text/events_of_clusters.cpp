// Brokers that go and come back, and the elections that follow.

#include "ui/text/event_text.h"

namespace offsetlab {
namespace {

struct ClusterEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(ClusterEventText)

public:
    static Gist gist(const event::BrokerChanged& it)
    {
        using enum event::BrokerChanged::Change;
        return {it.change == Crashed || it.change == Stopped ? Weight::Turning : Weight::Matter};
    }
    Sentence say(const event::BrokerChanged& changed) const
    {
        using enum event::BrokerChanged::Change;
        const auto headline = [&changed](const QString& pattern) { return phrase(pattern, changed.broker); };
        const QString then = Words::clock(at + changed.wait);
        switch (changed.change) {
        case Stopped:
            return {headline(tr("Broker %1 shut down cleanly.")),
                    tr("It told the controller, so its partitions need not wait for a timeout. The controller never "
                       "fails here.")};
        case Fenced:
            return {headline(tr("The controller has fenced broker %1.")),
                    tr("No heartbeat came for broker.session.timeout.ms, so it is out of every in-sync set.")};
        case AwaitsItsSession:
            return {headline(tr("Broker %1 is starting.")),
                    phrase(tr("It cannot register until its old session has lapsed, at %1."), then)};
        case Started:
            return {headline(tr("Broker %1 is back.")),
                    tr("It fetches what it has missed. It leads nothing until an election chooses it.")};
        case Frozen:
            return {phrase(tr("Broker %1 has stopped fetching, until %2."), changed.broker, then),
                    tr("Where it follows, it still counts as in sync, so the high watermark waits for it. What it "
                       "leads goes on as before."),
                    Tone::Caution};
        case Thawed:
            return {headline(tr("Broker %1 is fetching again.")),
                    tr("It has caught up, and the high watermark moves on.")};
        case Crashed: break;
        }
        return crash(changed);
    }

    Sentence crash(const event::BrokerChanged& crashed) const
    {
        const QString then = Words::clock(at + crashed.wait);
        RangeSet stranded;
        for (const WrittenRun& run : crashed.unreplicated) {
            stranded.add(run.offsets);
        }
        if (stranded.empty()) {
            return {phrase(tr("Broker %1 crashed."), crashed.broker),
                    phrase(crashed.led > 0 ? tr("Nobody can read or write what it leads until the controller notices, "
                                                "at %1. The controller never fails here.")
                                           : tr("It led nothing, but counts as in sync until the controller notices, "
                                                "at %1. The controller never fails here."),
                           then),
                    Tone::Caution};
        }
        const QString headline =
            phrase(tr("Broker %1 crashed with %4 that the next leader does not have: %2 on %3."), crashed.broker,
                   Words::offsets(stranded), name(crashed.partition), Words::records(stranded.count()));
        if (crashed.toldSafe) {
            return {headline,
                    phrase(tr("%1 was told “written”, because acks = 1. The election comes at %2."),
                           name(*crashed.toldSafe), then),
                    Tone::Harm};
        }
        return {headline,
                phrase(tr("Nothing of that was acknowledged, so nobody takes it for safe. The election comes at %1."),
                       then),
                Tone::Caution};
    }

    static Gist gist(const event::LeaderChanged& it)
    {
        return {it.cut.empty() && it.election == event::LeaderChanged::Election::Preferred ? Weight::Matter
                                                                                           : Weight::Turning};
    }
    Sentence say(const event::LeaderChanged& changed) const
    {
        using enum event::LeaderChanged::Election;
        if (changed.election == None) {
            return {phrase(tr("%1 has no leader."), name(changed.partition)),
                    phrase(changed.replicas == 1
                               ? tr("Broker %1 had its only copy, so nobody can read or write it until that is back.")
                               : tr("No copy that is up is known to have everything, so Kafka waits for broker %1 "
                                    "rather than lose records."),
                           changed.leader),
                    Tone::Caution};
        }
        const QString headline =
            phrase(changed.election == Unclean ? tr("Broker %1 leads %2 by an unclean election, in epoch %3.")
                                               : tr("Broker %1 now leads %2, in epoch %3."),
                   changed.leader, name(changed.partition), number(changed.epoch));
        // A marker that is cut off is written again.
        if (changed.runs.empty() && changed.harms.empty()) {
            return {headline, whyElected(changed.election)};
        }
        QStringList parts{phrase(tr("The log is cut back to end at %2, since it never had %1."),
                                 Words::offsets(RangeSet(changed.cut)), changed.cut.begin)};
        parts << (changed.acknowledgedLost > 0
                      ? phrase(tr("Acknowledged and lost: %1."), Words::records(changed.acknowledgedLost))
                      : tr("None of that had been acknowledged."));
        if (!changed.harms.empty()) {
            const auto& [group, orphans, bookmark] = changed.harms.front();
            parts << (orphans > 0 ? phrase(tr("%1 has processed %2 that Kafka no longer has."), name(group),
                                           Words::records(orphans))
                                  : phrase(tr("The bookmark of %1 is past the cut, at %2."), name(group), bookmark));
        }
        return {headline, paragraph(parts),
                changed.acknowledgedLost > 0 || !changed.harms.empty() ? Tone::Harm : Tone::Caution};
    }

    static QString whyElected(event::LeaderChanged::Election election)
    {
        using enum event::LeaderChanged::Election;
        switch (election) {
        case Eligible:
            return tr("It was an eligible leader: out of sync, but with all that lies below the high watermark.");
        case LastLeader: return tr("It was the last to lead, and a crash of its process has cost its log nothing.");
        case Unclean: return tr("It was out of sync, but happened to have every record.");
        case Preferred: return tr("It is the first replica, which Kafka prefers, and is in sync again.");
        default: return tr("It was in sync and has every record, so offsets and bookmarks mean what they did.");
        }
    }

    static Gist gist(const event::InSyncChanged& it)
    {
        using enum event::InSyncChanged::Cause;
        if (!it.truncated.empty() || (it.inSync > 0 && it.inSync < it.minimum && it.cause != CaughtUp)) {
            return {Weight::Turning};
        }
        return {it.cause == Lagged ? Weight::Matter : Weight::Background};
    }
    Sentence say(const event::InSyncChanged& changed) const
    {
        using enum event::InSyncChanged::Cause;
        const auto headline = [&](const QString& pattern) {
            return phrase(pattern, changed.broker, name(changed.partition));
        };
        if (!changed.truncated.empty()) {
            return {phrase(tr("Broker %1 cut off %2 on %3."), changed.broker,
                           Words::offsets(RangeSet(changed.truncated)), name(changed.partition)),
                    tr("The leader epochs showed where its log parts from the leader's. It has fetched the leader's "
                       "records in their place."),
                    Tone::Caution};
        }
        if (changed.cause == CaughtUp) {
            return {headline(tr("Broker %1 is in sync again on %2.")),
                    phrase(tr("Copies in sync: %1."), changed.inSync)};
        }
        const QString outcome =
            changed.inSync < changed.minimum
                ? phrase(tr("That leaves %1, and min.insync.replicas is %2: acks = all is refused, and the high "
                            "watermark stands still."),
                         changed.inSync, changed.minimum)
                : phrase(tr("The high watermark no longer waits for it. Copies in sync: %1."), changed.inSync);
        return {
            headline(tr("Broker %1 has left the in-sync set of %2.")),
            paragraph({changed.cause == Lagged ? tr("It had not caught up for replica.lag.time.max.ms.") : QString(),
                       outcome}),
            Tone::Caution};
    }

    static Gist gist(const event::CoordinatorChanged& it) { return {Weight::Background, it.group}; }
    Sentence say(const event::CoordinatorChanged& changed) const
    {
        if (!changed.broker) {
            return {phrase(tr("%1 has lost its coordinator."), name(changed.group)),
                    tr("Its members read on, but nobody can commit, join or leave until it has one again."),
                    Tone::Caution};
        }
        return {phrase(tr("Broker %1 now coordinates %2."), changed.broker, name(changed.group)),
                tr("It has loaded the group from its own copy of __consumer_offsets. Nobody has to rejoin.")};
    }
};

} // namespace

EventText textOf(ClusterEvents family)
{
    return EventText::by<ClusterEventText>(family);
}

} // namespace offsetlab
