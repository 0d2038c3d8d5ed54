#pragma once

#include "core/base/shared.h"
#include "core/broker/controller.h"
#include "core/broker/partition_log.h"
#include "core/events/cluster_events.h"

#include <span>

namespace offsetlab {

/// The copies of one partition: who leads, who is in sync, and where the high watermark stands.
///
/// A fetch takes no time, so a follower that is fetching has just what the leader has, and needs no log of its own. It
/// gets one at the moment when it stops, and gives that up when it has caught up again.
class ReplicaSet {
public:
    using Election = event::LeaderChanged::Election;

    struct Replica {
        BrokerId broker{};
        /// Set while it does not keep up with the partition's log.
        Shared<PartitionLog> own;
        /// Of such a one: its log end, if the leader knows that; and when it was last caught up.
        std::optional<Offset> fetched;
        Millis caughtUpAt{};
        bool isInSync = true;
        /// It left the in-sync set with all that is below the high watermark, which has stood still since.
        bool isEligible = false;

        bool operator==(const Replica&) const = default;
    };

    /// Why the copies are looked at, and so what may be done.
    struct Occasion {
        /// A broker was fenced or has come back.
        bool elects = false;
        bool dropsLaggards = false;
        bool returnsLeader = false;
        /// An operator has asked for an unclean election.
        bool forcesUnclean = false;
        /// It has just registered after a crash, so its log is not to be trusted.
        std::optional<BrokerId> struck;
    };

    struct Context {
        Millis now{};
        const Controller& controller;
        const TopicSettings& settings;
        Millis lagTime{};
    };

    struct Changes {
        std::optional<Election> election;
        /// The log that a new leader's has replaced.
        Shared<PartitionLog> replaced;
        /// Without their partition.
        std::vector<event::InSyncChanged> inSync;
    };

    ReplicaSet() = default;
    /// Its leader is at `place`, counted from 0 and round the cluster. The others follow in turn.
    ReplicaSet(std::int64_t place, std::int64_t copies, std::int64_t brokers);

    /// Brings the copies into line with the brokers. `log` is the leader's, or the last one's.
    Changes settle(PartitionLog& log, const Occasion& occasion, const Context& context);

    /// In the order of their assignment, so the first is the preferred leader.
    std::span<const Replica> replicas() const { return *m_replicas; }
    /// As the controller has it: one that has crashed leads until it is fenced.
    std::optional<BrokerId> leader() const { return m_hasLeader ? std::optional(m_lastLeader) : std::nullopt; }
    BrokerId lastLeader() const { return m_lastLeader; }
    LeaderEpoch epoch() const { return m_epoch; }
    Readiness readiness() const { return m_readiness; }
    bool isLed() const { return m_readiness != Readiness::Unled; }
    /// The leader, if it can serve.
    std::optional<BrokerId> liveLeader() const { return isLed() ? leader() : std::nullopt; }
    /// Sorted.
    std::vector<BrokerId> inSync() const;
    std::int64_t minimum(const TopicSettings& settings) const
    {
        return std::min<std::int64_t>(settings.minInSync, std::ssize(*m_replicas));
    }
    /// How much of the leader's log the first follower in sync has, which would be the next to lead. None without one.
    std::optional<Offset> replicatedUpTo(const PartitionLog& log) const;
    /// Whom the controller would choose now, in place of the leader that there is.
    std::optional<std::pair<BrokerId, Election>> choose(const Occasion& occasion, const Context& context) const;

    bool operator==(const ReplicaSet&) const = default;

private:
    std::int64_t countInSync() const { return std::ranges::count(*m_replicas, true, &Replica::isInSync); }
    void stopFollowers(const PartitionLog& log, bool all, const Context& context);
    void shrink(const PartitionLog& log, const Occasion& occasion, const Context& context, Changes& changes);
    void elect(PartitionLog& log, const Occasion& occasion, const Context& context, Changes& changes);
    void catchUp(const PartitionLog& log, const Context& context, Changes& changes);
    void moveHighWatermark(PartitionLog& log, const Context& context);

    CopyOnWrite<std::vector<Replica>> m_replicas;
    BrokerId m_lastLeader{1};
    LeaderEpoch m_epoch{};
    bool m_hasLeader = true;
    Readiness m_readiness = Readiness::Steady;
};

} // namespace offsetlab
