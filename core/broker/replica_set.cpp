#include "core/broker/replica_set.h"

#include <algorithm>

namespace offsetlab {

using InSyncCause = event::InSyncChanged::Cause;

ReplicaSet::ReplicaSet(std::int64_t place, std::int64_t copies, std::int64_t brokers)
    : m_lastLeader{place % brokers + 1}
{
    for (std::int64_t copy = 0; copy < std::min(copies, brokers); ++copy) {
        m_replicas.edit().push_back({BrokerId{(place + copy) % brokers + 1}});
    }
}

ReplicaSet::Changes ReplicaSet::settle(PartitionLog& log, const Occasion& occasion, const Context& context)
{
    Changes changes;
    const auto hasLiveLeader = [&] { return m_hasLeader && context.controller.node(m_lastLeader).isUp(); };
    log.holdHighWatermark(log.highWatermark());
    stopFollowers(log, !hasLiveLeader(), context);
    shrink(log, occasion, context, changes);
    elect(log, occasion, context, changes);
    if (hasLiveLeader()) {
        catchUp(log, context, changes);
        moveHighWatermark(log, context);
    } else {
        m_readiness = Readiness::Unled;
    }
    for (event::InSyncChanged& change : changes.inSync) {
        change.inSync = countInSync();
        change.minimum = minimum(context.settings);
    }
    return changes;
}

std::vector<BrokerId> ReplicaSet::inSync() const
{
    std::vector<BrokerId> brokers;
    for (const Replica& each : *m_replicas) {
        if (each.isInSync) {
            brokers.push_back(each.broker);
        }
    }
    std::ranges::sort(brokers);
    return brokers;
}

std::optional<Offset> ReplicaSet::replicatedUpTo(const PartitionLog& log) const
{
    for (const Replica& each : *m_replicas) {
        if (each.isInSync && each.broker != m_lastLeader) {
            return each.own ? each.own->divergenceFrom(log) : log.offsets().end;
        }
    }
    return std::nullopt;
}

// Kafka goes by the order of assignment, and never by who has the longest log.
std::optional<std::pair<BrokerId, ReplicaSet::Election>> ReplicaSet::choose(const Occasion& occasion,
                                                                            const Context& context) const
{
    const auto isFenced = [&context](BrokerId broker) { return context.controller.node(broker).isFenced; };
    if (m_hasLeader && !isFenced(m_lastLeader)) {
        const Replica& preferred = m_replicas->front();
        const bool returns = occasion.returnsLeader && preferred.broker != m_lastLeader && preferred.isInSync;
        return returns ? std::optional(std::pair(preferred.broker, Election::Preferred)) : std::nullopt;
    }
    const bool hasNoHeir = std::ranges::none_of(*m_replicas, &Replica::isEligible);
    const auto qualifies = [&](const Replica& each, Election election) {
        switch (election) {
        case Election::Clean: return each.isInSync;
        case Election::Eligible: return each.isEligible;
        case Election::LastLeader: return hasNoHeir && each.broker == m_lastLeader;
        default: return occasion.forcesUnclean || (occasion.elects && context.settings.electsUnclean);
        }
    };
    for (const Election election : {Election::Clean, Election::Eligible, Election::LastLeader, Election::Unclean}) {
        for (const Replica& each : *m_replicas) {
            if (!isFenced(each.broker) && qualifies(each, election)) {
                return std::pair(each.broker, election);
            }
        }
    }
    return std::nullopt;
}

void ReplicaSet::stopFollowers(const PartitionLog& log, bool all, const Context& context)
{
    Shared<PartitionLog> copy;
    for (Replica& each : m_replicas.edit()) {
        if (!each.own && (all || (each.broker != m_lastLeader && !context.controller.node(each.broker).fetches()))) {
            copy = copy ? copy : Shared(log);
            each.own = copy;
            each.fetched = log.offsets().end;
            each.caughtUpAt = context.now;
        }
    }
}

// One that has all that the leader has stays in sync, however long ago it last fetched.
void ReplicaSet::shrink(const PartitionLog& log, const Occasion& occasion, const Context& context, Changes& changes)
{
    const bool leaderLooks = occasion.dropsLaggards && m_hasLeader && context.controller.node(m_lastLeader).isUp();
    std::vector<Replica*> gone;
    for (Replica& each : m_replicas.edit()) {
        const bool isFenced = context.controller.node(each.broker).isFenced;
        const bool lags = leaderLooks && each.own && each.fetched != log.offsets().end
                          && context.now - each.caughtUpAt > context.lagTime;
        if (each.isInSync && (isFenced || lags)) {
            each.isInSync = false;
            gone.push_back(&each);
            changes.inSync.push_back(
                {.broker = each.broker, .cause = isFenced ? InSyncCause::Fenced : InSyncCause::Lagged});
        }
        each.isEligible = each.isEligible && each.broker != occasion.struck;
    }
    for (Replica* each : gone) {
        each->isEligible = countInSync() < minimum(context.settings);
    }
}

void ReplicaSet::elect(PartitionLog& log, const Occasion& occasion, const Context& context, Changes& changes)
{
    const auto chosen = choose(occasion, context);
    if (!chosen && !(m_hasLeader && context.controller.node(m_lastLeader).isFenced)) {
        return;
    }
    m_epoch = LeaderEpoch{number(m_epoch) + 1};
    m_hasLeader = chosen.has_value();
    changes.election = chosen ? chosen->second : Election::None;
    if (!chosen) {
        return;
    }
    stopFollowers(log, true, context);
    m_lastLeader = chosen->first;
    const bool isUnclean = chosen->second == Election::LastLeader || chosen->second == Election::Unclean;
    for (Replica& each : m_replicas.edit()) {
        const bool leads = each.broker == m_lastLeader;
        each.isInSync = each.isInSync || leads;
        each.isEligible = each.isEligible && !leads && !isUnclean;
        // A new leader knows nothing of a follower until that fetches.
        each.fetched.reset();
        each.caughtUpAt = context.now;
        if (leads && context.controller.node(each.broker).isUp()) {
            changes.replaced = Shared(std::exchange(log, *std::exchange(each.own, {})));
            log.catchUpWithStartOf(*changes.replaced);
            log.beginEpoch(m_epoch);
        }
    }
}

void ReplicaSet::catchUp(const PartitionLog& log, const Context& context, Changes& changes)
{
    for (Replica& each : m_replicas.edit()) {
        if (each.own && context.controller.node(each.broker).fetches()) {
            const OffsetRange truncated{each.own->divergenceFrom(log), each.own->offsets().end};
            each.own = {};
            each.isEligible = false;
            if (!std::exchange(each.isInSync, true) || !truncated.empty()) {
                changes.inSync.push_back({.broker = each.broker, .truncated = truncated});
            }
        }
    }
}

void ReplicaSet::moveHighWatermark(PartitionLog& log, const Context& context)
{
    if (countInSync() < minimum(context.settings)) {
        m_readiness = Readiness::TooFewInSync;
        return;
    }
    Offset reached = farEnd;
    for (Replica& each : m_replicas.edit()) {
        each.isEligible = false;
        if (each.isInSync && each.own) {
            reached = std::min(reached, std::max(each.fetched.value_or(Offset{0}), log.highWatermark()));
        }
    }
    log.holdHighWatermark(reached);
    m_readiness = reached == farEnd ? Readiness::Steady : Readiness::Lagging;
}

} // namespace offsetlab
