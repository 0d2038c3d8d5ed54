#include "core/broker/broker.h"

#include <algorithm>

namespace offsetlab {

// What happens when brokers go and come back.
namespace {

using BrokerChange = event::BrokerChanged::Change;

/// Kafka's unclean.leader.election.interval.ms.
constexpr Millis uncleanCheckInterval = std::chrono::minutes{5};
constexpr std::size_t recordsSampled = 32;

Millis lagCheckInterval(const BrokerSettings& settings)
{
    return std::clamp(settings.replicaLagTime / 2, Millis{1}, 2 * longestRun);
}

Millis imbalanceCheckInterval(const BrokerSettings& settings)
{
    return std::chrono::seconds{
        std::min<std::int64_t>(settings.imbalanceCheckSeconds, 2 * longestRun / std::chrono::seconds{1})};
}

ReplicaSet::Occasion occasionOf(ElectionType type)
{
    return {.returnsLeader = type == ElectionType::Preferred, .forcesUnclean = type == ElectionType::Unclean};
}

std::vector<WrittenRun> runsFrom(const PartitionLog& log, Offset first)
{
    std::vector<WrittenRun> runs;
    for (const Record* record = log.findFrom(first); record != nullptr; record = log.findFrom(record->offset + 1)) {
        if (record->isMarker()) {
            continue;
        }
        const LeaderEpoch epoch = log.epochs().at(record->offset);
        auto run = std::ranges::find_if(
            runs, [&](const WrittenRun& each) { return each.producer == record->producer && each.epoch == epoch; });
        run = run == runs.end() ? runs.insert(run, {record->producer, epoch}) : run;
        run->offsets.add(record->offset);
    }
    return runs;
}

} // namespace

std::optional<BrokerId> Broker::firstUp(std::int64_t place) const
{
    for (std::int64_t step = 0; step < m_settings.count; ++step) {
        if (const BrokerId broker{(place + step) % m_settings.count + 1}; m_controller.node(broker).isUp()) {
            return broker;
        }
    }
    return std::nullopt;
}

void Broker::crash(BrokerId broker, const BrokerContext& context)
{
    m_controller.crash(broker, m_settings, context.now);
    announce(broker, BrokerChange::Crashed, m_controller.node(broker).fencedAt - context.now, context);
    settleAll({}, context);
}

void Broker::stop(BrokerId broker, const BrokerContext& context)
{
    m_controller.stop(broker);
    announce(broker, BrokerChange::Stopped, {}, context);
    settleAll({.elects = true}, context);
}

void Broker::start(BrokerId broker, const BrokerContext& context)
{
    const Controller::Node before = m_controller.node(broker);
    if (!before.isFenced) {
        m_controller.queueStart(broker);
        announce(broker, BrokerChange::AwaitsItsSession, before.fencedAt - context.now, context);
        return;
    }
    m_controller.start(broker, context.now);
    announce(broker, BrokerChange::Started, {}, context);
    const bool hadCrashed = before.process == Controller::Node::Process::Crashed;
    settleAll({.elects = true, .struck = hadCrashed ? std::optional(broker) : std::nullopt}, context);
}

void Broker::freeze(BrokerId broker, Millis duration, const BrokerContext& context)
{
    m_controller.freeze(broker, context.now + duration);
    if (duration > Millis{0}) {
        announce(broker, BrokerChange::Frozen, duration, context);
    }
    settleAll({}, context);
}

bool Broker::canElect(TopicPartition partition, ElectionType type) const
{
    return replicas(partition)
        .choose(occasionOf(type), {{}, m_controller, topic(partition.topic).settings})
        .has_value();
}

void Broker::elect(TopicPartition partition, ElectionType type, const BrokerContext& context)
{
    settle(partition, occasionOf(type), context);
}

Millis Broker::nextClusterCheck() const
{
    if (m_controller.isUntroubled()) {
        return never;
    }
    const auto next = [this](Millis interval) { return roundUp(m_clusterCheckedAt + Millis{1}, interval); };
    return std::min({m_controller.nextDue(), next(lagCheckInterval(m_settings)), next(uncleanCheckInterval),
                     next(imbalanceCheckInterval(m_settings))});
}

void Broker::watchBrokers(const BrokerContext& context)
{
    const bool isNewMoment = std::exchange(m_clusterCheckedAt, context.now) < context.now;
    if (m_controller.isUntroubled()) {
        return;
    }
    for (const BrokerId broker : m_controller.dueAt(context.now)) {
        if (m_controller.node(broker).isUp()) {
            m_controller.freeze(broker, never);
            announce(broker, BrokerChange::Thawed, {}, context);
            settleAll({}, context);
            continue;
        }
        m_controller.fence(broker);
        announce(broker, BrokerChange::Fenced, {}, context);
        settleAll({.elects = true}, context);
        if (m_controller.node(broker).awaitsItsSession) {
            start(broker, context);
        }
    }
    const auto isTurnOf = [&](Millis interval) { return isNewMoment && context.now % interval == Millis{0}; };
    const ReplicaSet::Occasion checks{.elects = isTurnOf(uncleanCheckInterval),
                                      .dropsLaggards = isTurnOf(lagCheckInterval(m_settings)),
                                      .returnsLeader =
                                          m_settings.returnsLeaders && isTurnOf(imbalanceCheckInterval(m_settings))};
    if (checks.elects || checks.dropsLaggards || checks.returnsLeader) {
        settleAll(checks, context);
    }
}

void Broker::announce(BrokerId broker, BrokerChange change, Millis wait, const BrokerContext& context) const
{
    event::BrokerChanged news{broker, change, wait};
    for (std::size_t t = 0; t < m_topics.size(); ++t) {
        for (std::size_t p = 0; p < m_topics[t].highWatermarks.size(); ++p) {
            const ReplicaSet& copies = m_topics[t].replicas[p];
            if (copies.leader() != broker) {
                continue;
            }
            ++news.led;
            const std::optional<Offset> safe = copies.replicatedUpTo(m_topics[t].partitions[p]);
            if (change == BrokerChange::Crashed && safe && news.unreplicated.empty()) {
                news.partition = {idAt<TopicId>(t), idAt<PartitionId>(p)};
                news.unreplicated = runsFrom(m_topics[t].partitions[p], *safe);
            }
        }
    }
    context.raise(std::move(news));
}

void Broker::settleAll(const ReplicaSet::Occasion& occasion, const BrokerContext& context)
{
    ++m_clusterChanges;
    for (const auto& [id, home] : m_offsetsTopic.partitions()) {
        settleOffsets(id, occasion, context);
    }
    forEachPartition([&](TopicPartition partition, const Topic&, const PartitionLog&) {
        if (has(partition)) {
            settle(partition, occasion, context);
        }
    });
}

void Broker::settle(TopicPartition partition, const ReplicaSet::Occasion& occasion, const BrokerContext& context)
{
    Topic& target = m_topics[indexOf(partition.topic)];
    const std::size_t index = indexOf(partition.partition);
    ReplicaSet& copies = target.replicas[index];
    ReplicaSet::Changes changes = copies.settle(
        target.partitions[index], occasion, {context.now, m_controller, target.settings, m_settings.replicaLagTime});
    for (std::size_t group = 0; (changes.election || !copies.isLed()) && group < m_coordinators.size(); ++group) {
        endLocks(
            idAt<GroupId>(group), event::LocksEnded::Cause::LeaderLost,
            [partition](TopicPartition each, const auto&) { return each == partition; }, context);
    }
    if (changes.election) {
        event::LeaderChanged change{partition, *changes.election, copies.lastLeader(), copies.epoch(),
                                    std::ssize(copies.replicas())};
        if (changes.replaced) {
            takeOver(partition, *changes.replaced, change, context.now);
        }
        context.raise(std::move(change));
    }
    for (event::InSyncChanged& change : changes.inSync) {
        change.partition = partition;
        context.raise(change);
    }
    target.highWatermarks[index] = target.partitions[index].highWatermark();
}

void Broker::takeOver(TopicPartition partition, const PartitionLog& replaced, event::LeaderChanged& change, Millis now)
{
    Topic& target = m_topics[indexOf(partition.topic)];
    PartitionLog& current = target.partitions[indexOf(partition.partition)];
    ++m_elections;
    change.cut = {current.divergenceFrom(replaced), replaced.offsets().end};
    change.runs = runsFrom(replaced, change.cut.begin);
    for (const Record* record = replaced.findFrom(change.cut.begin);
         record != nullptr && change.sample.size() < recordsSampled; record = replaced.findFrom(record->offset + 1)) {
        change.sample.push_back(*record);
    }
    if (current.gaps() != replaced.gaps() || !change.cut.empty()) {
        target.cleaners[indexOf(partition.partition)] = {};
    }
    // The transaction coordinator goes on sending a marker until a leader has it.
    for (const auto& [id, records] : std::map(current.openTransactions())) {
        const Offset first = records.ranges().front().begin;
        const bool isStillOpen = replaced.isOpen(id) && replaced.openTransactions().at(id).contains(first);
        if (!isStillOpen) {
            const bool wasCommitted = first < change.cut.begin && !replaced.aborted().contains(first);
            current.endTransaction(id, wasCommitted ? RecordKind::CommitMarker : RecordKind::AbortMarker, now,
                                   target.settings);
        }
    }
}

void Broker::settleOffsets(PartitionId id, const ReplicaSet::Occasion& occasion, const BrokerContext& context)
{
    OffsetsTopic::Partition& home = m_offsetsTopic.partitions().at(id);
    const ReplicaSet::Changes changes = home.replicas.settle(
        home.log, occasion, {context.now, m_controller, m_settings.topicDefaults, m_settings.replicaLagTime});
    const Offset kept = changes.replaced ? home.log.divergenceFrom(*changes.replaced) : farEnd;
    // Only an unclean election loses commits that had taken effect, or brings back some that had not.
    const bool mustReload =
        changes.replaced && (kept < changes.replaced->highWatermark() || kept < home.log.offsets().end);
    if (mustReload) {
        home.cleaner = {};
    }
    std::erase_if(home.pending, [&](const auto& commit) {
        const auto& [request, end] = commit;
        if (end <= std::min(kept, home.log.highWatermark())) {
            coordinator(request.credentials.group).store(request, context.now);
        }
        return end > kept || end <= home.log.highWatermark();
    });
    for (std::size_t index = 0; index < m_coordinators.size(); ++index) {
        const auto group = idAt<GroupId>(index);
        if (m_offsetsTopic.partitionOf(group) != id) {
            continue;
        }
        if (mustReload && coordinator(group).share() == nullptr) {
            reloadOffsets(group, context.now);
        } else if (changes.replaced && home.pending.empty() && coordinator(group).share() == nullptr) {
            rewriteOffsets(group, context.now);
        }
        if (const bool isLed = home.replicas.isLed(); changes.replaced || isLed != coordinator(group).isAvailable()) {
            coordinator(group).setAvailable(isLed, context.now);
            if (coordinator(group).state() != GroupState::Dead) {
                context.raise(event::CoordinatorChanged{group, home.replicas.liveLeader()});
            }
        }
    }
}

// A topic's deletion and a transaction's commit take effect at once, so the new leader's log may lack them.
void Broker::rewriteOffsets(GroupId group, Millis now)
{
    const std::vector<PartitionOffset> logged = m_offsetsTopic.replay(group);
    for (const PartitionOffset& each : logged) {
        if (const std::optional<Offset> committed = coordinator(group).committed(each.partition);
            committed != each.offset) {
            m_offsetsTopic.write(group, topic(each.partition.topic).name, each.partition, committed, now);
        }
    }
    forEachPartition([&](TopicPartition partition, const Topic& each, const PartitionLog&) {
        const std::optional<Offset> committed = coordinator(group).committed(partition);
        if (committed && std::ranges::count(logged, partition, &PartitionOffset::partition) == 0) {
            m_offsetsTopic.write(group, each.name, partition, committed, now);
        }
    });
}

void Broker::reloadOffsets(GroupId group, Millis now)
{
    OffsetCommitRequest loaded{.offsets = m_offsetsTopic.replay(group)};
    std::erase_if(loaded.offsets, [this](const PartitionOffset& each) { return !has(each.partition); });
    coordinator(group).deleteOffsets([](TopicPartition) { return true; });
    coordinator(group).store(loaded, now);
}

} // namespace offsetlab
