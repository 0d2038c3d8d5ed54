#include "ui/text/narrator.h"

namespace offsetlab {

Sentence Narrator::say(const event::MemberExpired& expired) const
{
    const QString result = expired.wasLast ? phrase(tr("%1 is now empty. Its bookmarks stay; where it has none, "
                                                       "auto.offset.reset decides where the next consumer starts."),
                                                    name(expired.group))
                                           : tr("Its partitions go to the others.");
    return {phrase(tr("Kafka gave up on %1."), expired.clientId),
            phrase(tr("It was last heard from %1 ago. %2"), Words::duration(expired.silentFor), result), Tone::Caution};
}

Sentence Narrator::say(const event::RebalanceStarted& started) const
{
    const std::array causes{tr("%1 joined."), tr("%1 asked for one by joining again."), tr("%1 left."),
                            tr("The session of %1 ended."), tr("At a heartbeat of %1, the broker saw new partitions.")};
    return {phrase(tr("%1 began a rebalance."), name(started.group)),
            phrase(causes.at(indexOf(started.cause)), started.clientId)};
}

Sentence Narrator::say(const event::RebalanceFinished& finished) const
{
    QStringList owners;
    QStringList idle;
    std::int64_t total = 0;
    for (const auto& [clientId, partitions] : finished.shares) {
        total += std::ssize(partitions);
        if (partitions.empty()) {
            idle << asText(clientId);
        } else {
            owners << phrase(tr("%1 gets %2"), clientId, Words::partitions(m_world, partitions));
        }
    }
    const QString round =
        phrase(finished.style == RebalanceStyle::ByBroker ? tr("Epoch %1") : tr("Generation %1"), finished.generation);
    if (!finished.withheld.empty()) {
        return {phrase(tr("%1 is moving %2."), name(finished.group), Words::partitions(m_world, finished.withheld)),
                phrase(tr("%1: a cooperative rebalance first takes away only what must move, and a second one hands it "
                          "out. The other %2 are read all along."),
                       round, total)};
    }
    QString detail = phrase(tr("%1: %2."), round, Words::list(owners));
    if (finished.assignor == Assignor::CooperativeSticky && finished.style == RebalanceStyle::Eager) {
        detail +=
            u' ' + tr("cooperative-sticky won the vote, but the members list an eager assignor too, and so are eager.");
    }
    if (!idle.isEmpty()) {
        const bool hasEnough = total > owners.size() && finished.assignor == Assignor::Range;
        detail += u' '
                  + phrase(hasEnough ? tr("That leaves nothing for %1: range deals each topic by itself, and always "
                                          "begins with the same member.")
                                     : tr("That leaves nothing for %1: a partition has one reader in a group."),
                           Words::list(idle));
    } else if (!finished.moved.empty() && std::ssize(finished.moved) < total) {
        const QString moved = Words::partitions(m_world, finished.moved);
        detail += u' '
                  + (finished.style == RebalanceStyle::Eager
                         ? phrase(tr("Only %1 moved, but an eager rebalance stops all %2."), moved, total)
                         : phrase(tr("Only %1 had to stop."), moved));
    }
    return {phrase(tr("%1 shared out its partitions."), name(finished.group)), detail};
}

Sentence Narrator::say(const event::Revoked& revoked) const
{
    const QString partitions = Words::partitions(m_world, revoked.partitions);
    if (revoked.lost) {
        return {phrase(tr("%1 found that it had lost %2."), name(revoked.consumer), partitions),
                tr("It polled at last, and must join again. Whoever gets them starts at the bookmarks."),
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
        detail += u' ' + phrase(tr("It reads on in %1."), Words::partitions(m_world, revoked.kept));
    }
    return {phrase(tr("%1 gave up %2."), name(revoked.consumer), partitions), detail};
}

Sentence Narrator::say(const event::StaticMemberReturned& returned) const
{
    return {returned.partitions.empty() ? phrase(tr("%1 is back, without a rebalance."), returned.clientId)
                                        : phrase(tr("%1 has %2 back, without a rebalance."), returned.clientId,
                                                 Words::partitions(m_world, returned.partitions)),
            phrase(tr("Kafka knew it by its group.instance.id, so %1 stays in generation %2 and nobody else stopped."),
                   name(returned.group), returned.generation)};
}

} // namespace offsetlab
