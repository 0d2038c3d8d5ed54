// Who is in a group, and who reads what.

#include "ui/text/event_text.h"

#include <algorithm>
#include <cstdint>

namespace offsetlab {

namespace {

struct GroupEventText : Circumstances {
    Q_DECLARE_TR_FUNCTIONS(GroupEventText)

public:
    // With others left, the rebalance follows within a heartbeat and tells it better.
    static Gist gist(const event::MemberExpired& it)
    {
        return {it.wasLast ? Weight::Matter : Weight::Unsaid, it.group};
    }
    Sentence say(const event::MemberExpired& expired) const
    {
        const QString result = expired.wasLast ? phrase(tr("%1 is now empty. Its bookmarks stay; where it has none, "
                                                           "auto.offset.reset decides where the next consumer starts."),
                                                        name(expired.group))
                                               : tr("Its partitions go to the others.");
        return {phrase(tr("Kafka gave up on %1."), expired.clientId),
                paragraph({phrase(tr("It was last heard from %1 ago."), Words::duration(expired.silentFor)), result}),
                Tone::Caution};
    }

    static Gist gist(const event::RebalanceStarted& it) { return {Weight::Unsaid, it.group}; }
    Sentence say(const event::RebalanceStarted& started) const
    {
        using enum event::RebalanceStarted::Cause;
        QString cause;
        switch (started.cause) {
        case Joined: cause = tr("%1 joined."); break;
        case Rejoined: cause = tr("%1 asked for one by joining again."); break;
        case Left: cause = tr("%1 left."); break;
        case Expired: cause = tr("The session of %1 ended."); break;
        case PartitionsAdded: cause = tr("At a heartbeat of %1, the broker saw new partitions."); break;
        case Resubscribed: cause = tr("%1 changed its subscription."); break;
        case TopicChanged:
            cause = tr("At a heartbeat of %1, the broker saw that a topic had gone or come back.");
            break;
        }
        return {phrase(tr("%1 began a rebalance."), name(started.group)), phrase(cause, started.clientId)};
    }

    static Gist gist(const event::RebalanceFinished& it)
    {
        const auto isIdle = [](const event::RebalanceFinished::Share& share) { return share.partitions.empty(); };
        return {std::ranges::any_of(it.shares, isIdle) && it.withheld.empty() ? Weight::Turning : Weight::Matter,
                it.group};
    }
    Sentence say(const event::RebalanceFinished& finished) const
    {
        QStringList owners;
        QStringList idle;
        std::int64_t total = 0;
        for (const auto& [clientId, partitions] : finished.shares) {
            total += std::ssize(partitions);
            if (partitions.empty()) {
                idle << asText(clientId);
            } else {
                owners << phrase(tr("%1 gets %2"), clientId, Words::partitions(world, partitions));
            }
        }
        const QString round = phrase(finished.style == RebalanceStyle::ByBroker ? tr("Epoch %1") : tr("Generation %1"),
                                     finished.generation);
        if (!finished.withheld.empty()) {
            return {
                phrase(tr("%1 is moving %2."), name(finished.group), Words::partitions(world, finished.withheld)),
                phrase(tr("%1: a cooperative rebalance first takes away only what must move, and a second one hands it "
                          "out. The other %2 are read all along."),
                       round, total)};
        }
        if (owners.isEmpty()) {
            return {phrase(tr("%1 has nothing to share out."), name(finished.group)),
                    phrase(tr("%1: Kafka has no topic that its members subscribe to."), round), Tone::Caution};
        }
        QString detail = phrase(tr("%1: %2."), round, Words::list(owners));
        if (finished.assignor == Assignor::CooperativeSticky && finished.style == RebalanceStyle::Eager) {
            detail +=
                u' '
                + tr("cooperative-sticky won the vote, but the members list an eager assignor too, and so are eager.");
        }
        if (!idle.isEmpty()) {
            const bool hasEnough = total > owners.size() && finished.assignor == Assignor::Range;
            detail +=
                u' '
                + phrase(hasEnough ? tr("That leaves nothing for %1: range deals each topic by itself, and always "
                                        "begins with the same member.")
                                   : tr("That leaves nothing for %1: a partition has one reader in a group."),
                         Words::list(idle));
        } else if (!finished.moved.empty() && std::ssize(finished.moved) < total) {
            const QString moved = Words::partitions(world, finished.moved);
            detail += u' '
                      + (finished.style == RebalanceStyle::Eager
                             ? phrase(tr("Only %1 moved, but an eager rebalance stops every partition."), moved)
                             : phrase(tr("Only %1 had to stop."), moved));
        }
        return {phrase(tr("%1 shared out its partitions."), name(finished.group)), detail};
    }

    static Gist gist(const event::StaticMemberReturned& it) { return {Weight::Turning, it.group}; }
    Sentence say(const event::StaticMemberReturned& returned) const
    {
        if (returned.replaced != returned.clientId) {
            return {phrase(tr("%1 took the place of %2, without a rebalance."), returned.clientId, returned.replaced),
                    phrase(tr("They have one group.instance.id, so to Kafka they are one member. If %1 is still "
                              "running, it is fenced at its next heartbeat or commit."),
                           returned.replaced),
                    Tone::Caution};
        }
        return {
            returned.partitions.empty() ? phrase(tr("%1 is back, without a rebalance."), returned.clientId)
                                        : phrase(tr("%1 has %2 back, without a rebalance."), returned.clientId,
                                                 Words::partitions(world, returned.partitions)),
            phrase(tr("Kafka knew it by its group.instance.id, so %1 stays in generation %2 and nobody else stopped."),
                   name(returned.group), returned.generation)};
    }

    static Gist gist(const event::OffsetsExpired& it) { return {Weight::Turning, it.group}; }
    Sentence say(const event::OffsetsExpired& expired) const
    {
        return {
            phrase(tr("The bookmarks of %1 expired."), name(expired.group)),
            phrase(
                expired.sinceEmptied
                    ? tr("After %1 without a member (offsets.retention.minutes), Kafka wrote tombstones over %2 in "
                         "__consumer_offsets-%3. When it next starts, auto.offset.reset decides where.")
                    : tr("With no reader, and %1 after the commit (offsets.retention.minutes), Kafka wrote tombstones "
                         "over %2 in __consumer_offsets-%3. When it next starts, auto.offset.reset decides where."),
                Words::duration(expired.retention), Words::places(world, expired.offsets), number(expired.partition)),
            Tone::Harm};
    }

    static Gist gist(const event::OffsetsDeleted& it) { return {Weight::Turning, it.group}; }
    Sentence say(const event::OffsetsDeleted& deleted) const
    {
        const QString headline = phrase(deleted.withTheGroup ? tr("kafka-consumer-groups deleted %1.")
                                                             : tr("kafka-consumer-groups deleted bookmarks of %1."),
                                        name(deleted.group));
        if (deleted.offsets.empty()) {
            return {headline, tr("It had no bookmark to lose there.")};
        }
        return {headline,
                phrase(tr("With %1 goes the lag. The records stay, and if the group reads there again, "
                          "auto.offset.reset decides where."),
                       Words::places(world, deleted.offsets)),
                Tone::Caution};
    }

    static Gist gist(const event::PollIntervalExceeded& it) { return {Weight::Turning, it.consumer}; }
    Sentence say(const event::PollIntervalExceeded& exceeded) const
    {
        const QString limit = Words::duration(exceeded.limit);
        const Millis needed = exceeded.processing * exceeded.polled;
        QString detail = exceeded.frozen || needed < exceeded.limit
                             ? phrase(tr("It did not poll within %1 (max.poll.interval.ms)."), limit)
                             : phrase(tr("%1 × %2 is %3 between polls, and max.poll.interval.ms allows %4."),
                                      Words::records(exceeded.polled), Words::duration(exceeded.processing),
                                      Words::duration(needed), limit);
        detail += u' '
                  + (settingsOf(world, exceeded.consumer).protocol == GroupProtocol::Classic
                         ? tr("It works on unaware, but can no longer commit.")
                         : tr("It works on unaware, and can commit only while the group is empty."));
        if (exceeded.isStatic) {
            detail += u' ' + tr("Being static, it keeps its partitions until its session ends.");
        }
        return {phrase(tr("%1 was too slow and left its group."), name(exceeded.consumer)), detail, Tone::Caution};
    }

    static Gist gist(const event::MetadataChanged& it) { return {Weight::Matter, it.consumer}; }
    Sentence say(const event::MetadataChanged& changed) const
    {
        using enum event::MetadataChanged::Finding;
        const auto headline = [&](const QString& pattern) {
            return phrase(pattern, name(changed.consumer), name(changed.topic));
        };
        switch (changed.finding) {
        case TopicGone:
            return {headline(tr("%1 found that %2 is gone.")),
                    tr("It leads its group, so it starts a rebalance, and goes on asking for the topic."),
                    Tone::Caution};
        case TopicBack:
            return {headline(tr("%1 found that %2 has been made again.")),
                    tr("It leads its group, so it starts a rebalance.")};
        case TopicMatches:
            return {headline(tr("%1 found that %2 matches its pattern.")),
                    tr("The client looks only every metadata.max.age.ms. The group has no bookmark there, so "
                       "auto.offset.reset will decide where it starts.")};
        case MorePartitions: break;
        }
        return {phrase(tr("%1 found new partitions."), name(changed.consumer)),
                tr("It leads its group and looks every metadata.max.age.ms, so it now starts a rebalance.")};
    }

    static Gist gist(const event::Revoked& it)
    {
        const Weight alone = it.style == RebalanceStyle::ByBroker && !it.lost ? Weight::Matter : Weight::Unsaid;
        return {it.heldUpBy || !it.unpaused.empty() ? Weight::Turning : alone, it.consumer};
    }
    Sentence say(const event::Revoked& revoked) const
    {
        const QString partitions = Words::partitions(world, revoked.partitions);
        if (revoked.lost) {
            return {phrase(tr("%1 found that it had lost %2."), name(revoked.consumer), partitions),
                    tr("It polled at last, and must join again. Whoever gets them starts at the bookmarks."),
                    Tone::Caution};
        }
        if (!revoked.unpaused.empty()) {
            return {phrase(tr("%1 gave up %2, and the pause went too."), name(revoked.consumer),
                           Words::partitions(world, revoked.unpaused)),
                    tr("A pause belongs to one assignment. Whoever gets a partition in a rebalance reads it, even its "
                       "last owner."),
                    Tone::Caution};
        }
        if (revoked.heldUpBy) {
            return {phrase(tr("%1 stopped reading %2."), name(revoked.consumer), partitions),
                    phrase(tr("An eager member gives up everything to rejoin, and now waits for %1 to poll."),
                           name(*revoked.heldUpBy)),
                    Tone::Caution};
        }
        QString detail = tr("An eager member gives up everything before it rejoins, even what it will get back.");
        if (revoked.style != RebalanceStyle::Eager) {
            detail = revoked.style == RebalanceStyle::ByBroker
                         ? tr("The broker asked for that in a heartbeat; no other member waits for it.")
                         : tr("It joins again, so that another member can be given that.");
        }
        if (!revoked.kept.empty()) {
            detail += u' ' + phrase(tr("It reads on in %1."), Words::partitions(world, revoked.kept));
        }
        return {phrase(tr("%1 gave up %2."), name(revoked.consumer), partitions), detail};
    }
};

} // namespace

EventText textOf(GroupEvents family)
{
    return EventText::by<GroupEventText>(family);
}

EventText textOf(MembershipEvents family)
{
    return EventText::by<GroupEventText>(family);
}

} // namespace offsetlab
