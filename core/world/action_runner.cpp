#include "core/world/action_runner.h"

#include "core/client/offset_reset.h"
#include "core/world/audit.h"
#include "core/world/refused_action.h"
#include "core/views/status.h"

namespace offsetlab {
namespace {

using Reason = Refusal::Reason;

template <typename Id>
Id known(std::optional<Id> id, const std::string& name)
{
    require(id.has_value(), Reason::UnknownName, name);
    return *id;
}

void endProcess(Consumer& consumer, Consumer::Exit exit)
{
    consumer.failure = consumer.process->failure();
    consumer.endedInHandler = consumer.failure ? consumer.failure->inHandler : consumer.process->isBusy();
    consumer.process.reset();
    consumer.exit = exit;
    consumer.settings.commit = std::exchange(consumer.nextCommitMode, std::nullopt).value_or(consumer.settings.commit);
}

/// What the group goes through when this consumer joins. One eager member stops all of its own partitions.
RebalanceStyle styleOnJoining(const GroupCoordinator& coordinator, const ConsumerSettings& settings)
{
    if (coordinator.protocol() == GroupProtocol::Consumer && !coordinator.members().empty()) {
        return RebalanceStyle::ByBroker;
    }
    const bool allCooperate =
        std::ranges::all_of(coordinator.members(), isCooperative, &GroupCoordinator::Member::assignors);
    return allCooperate || settings.protocol == GroupProtocol::Consumer ? settings.rebalanceStyle()
                                                                        : RebalanceStyle::Eager;
}

} // namespace

ActionRunner::ActionRunner(World& world, const ClientContext& context)
    : m_world(world)
    , m_context(context)
{
}

void ActionRunner::run(const Action& action)
{
    try {
        std::visit([this](const auto& alternative) { this->carryOut(alternative); }, action);
    } catch (const RefusedAction& refused) {
        m_context.outbox.emplace_back(event::Refused{verbOf(action), refused.refusal});
    }
}

void ActionRunner::endFailed(Consumer& consumer)
{
    const ConsumerFailure failure = *consumer.process->failure();
    if (!failure.inHandler) {
        m_context.outbox.emplace_back(event::Failed{consumer.identity.id, failure});
        consumer.process->close(m_context);
        endProcess(consumer, Consumer::Exit::Failed);
    } else if (consumer.settings.onError == OnError::Crash) {
        kill(consumer);
    } else {
        close(consumer, std::nullopt, MembershipOperation::Default);
    }
}

void ActionRunner::carryOut(const action::Crash& crash)
{
    kill(running(crash.consumer));
}

void ActionRunner::carryOut(const action::Stop& stop)
{
    close(running(stop.consumer), std::nullopt, MembershipOperation::Default);
}

void ActionRunner::carryOut(const action::Freeze& freeze)
{
    running(freeze.consumer).process->freeze(m_context, freeze.duration);
}

void ActionRunner::carryOut(const action::Start& start)
{
    Consumer& consumer = consumerNamed(start.consumer);
    require(!consumer.process, Reason::AlreadyRunning, start.consumer);
    launch(consumer);
}

void ActionRunner::carryOut(const action::AddConsumer& add)
{
    Group& group = groupNamed(add.group);
    require(std::ssize(group.consumers) < mostConsumersInGroup, Reason::GroupFull, group.name);
    requireFree({Scope::Consumer, group.nextConsumerName()});
    requireRoom({.consumers = 1});
    requireOwnInstanceIds(group, {{group.nextConsumerName(), group.settings}});
    launch(m_world.addConsumer(group));
}

void ActionRunner::carryOut(const action::Poll& poll)
{
    Consumer& consumer = byHand(poll.consumer);
    consumer.process->pollByHand(m_context, groupOf(consumer).pendingMoves);
}

void ActionRunner::carryOut(const action::Process& process)
{
    PollLoop& loop = *byHand(process.consumer).process;
    require(!loop.waiting().empty(), Reason::NothingHeld, process.consumer);
    loop.processByHand(m_context, process.count);
}

void ActionRunner::carryOut(const action::Commit& commit)
{
    byHand(commit.consumer).process->commitByHand(m_context);
}

void ActionRunner::carryOut(const action::Seek& seek)
{
    PollLoop& loop = *running(seek.consumer).process;
    const TopicPartition partition = partitionNamed(seek.topic, seek.partition);
    require(loop.client().fetcher().isAssigned(partition), Reason::NotAssigned, seek.consumer,
            seek.topic + "-" + std::to_string(number(seek.partition)));
    loop.seek(m_context, partition, seek.offset);
}

void ActionRunner::carryOut(const action::MoveBookmark& move)
{
    Group& group = groupNamed(move.group);
    const TopicPartition partition = partitionNamed(move.topic, move.partition);
    require(group.subscribes(partition.topic), Reason::NotSubscribed, group.name, move.topic);

    const MovePlan plan = planMove(m_world, group.id, partition, move.offset);
    group.pendingMoves[partition] = plan.to;
    if (plan.wait) {
        m_context.outbox.emplace_back(event::MoveWaiting{group.id, partition, plan.to, *plan.wait});
    } else if (plan.owner) {
        m_world.m_consumers[indexOf(*plan.owner)].process->applyMoves(m_context, group.pendingMoves);
    } else {
        m_world.applyMovesOfEmptyGroups(m_context);
    }
}

void ActionRunner::carryOut(const action::ResetOffsets& reset)
{
    const Group& group = groupNamed(reset.group);
    const std::vector<TopicPartition> partitions = partitionsNamed(reset.topic, reset.partition);
    if (const auto outcome = resetOffsets(m_context, group.id, partitions, reset.target); !outcome) {
        throw RefusedAction(
            {outcome.error(), group.name, std::string(nameOf(m_context.broker.describeGroup(group.id)))});
    }
}

void ActionRunner::launch(Consumer& consumer)
{
    const auto& [id, name, group, topics] = consumer.identity;
    const GroupCoordinator& coordinator = m_world.broker().coordinator(group);
    event::Started started{id, timeUntilCrashesNoticed(m_world, group), styleOnJoining(coordinator, consumer.settings),
                           coordinator.instance(consumer.settings.instanceIdOf(name)) != nullptr};
    for (const TopicPartition partition : m_world.partitionsOf(group)) {
        const std::optional<Offset> bookmark = coordinator.committed(partition);
        const OffsetRange log = m_world.broker().log(partition).offsets();
        if (!bookmark) {
            started.lacksBookmark = true;
        } else if (bookmark < log.begin || bookmark > log.end) {
            started.outOfRange.push_back(partition);
        }
    }
    started.lacksCommonAssignor =
        consumer.settings.protocol == GroupProtocol::Classic && !coordinator.admits(consumer.settings.assignors);
    consumer.process.emplace(consumer.identity, consumer.settings);
    consumer.failure.reset();
    m_context.outbox.emplace_back(std::move(started));
}

void ActionRunner::kill(Consumer& consumer)
{
    const ExitAudit audit(m_world, consumer);
    const auto* member = m_world.broker()
                             .coordinator(consumer.identity.group)
                             .member(consumer.process->client().membership().credentials().member);
    const CommitMode mode = consumer.settings.commit;
    endProcess(consumer, Consumer::Exit::Crashed);
    const std::optional<ConsumerTimer> session = consumerStatus(m_world, consumer.identity.id).timer;
    m_context.outbox.emplace_back(event::Crashed{
        consumer.identity.id, mode, session ? std::optional(session->remaining) : std::nullopt, audit.costs(),
        member != nullptr && member->expiry() == never, consumer.settings.isStaticMember(), consumer.failure});
}

std::vector<RestartCost> ActionRunner::close(Consumer& consumer, const std::optional<ConsumerSettings>& newSettings,
                                             MembershipOperation operation)
{
    const ExitAudit audit(m_world, consumer);
    const CommitMode mode = consumer.settings.commit;
    const bool committed = consumer.process->close(m_context, operation);
    endProcess(consumer, consumer.process->failure() ? Consumer::Exit::Failed : Consumer::Exit::Stopped);
    const bool keptItsPlace = m_world.broker()
                                  .coordinator(consumer.identity.group)
                                  .instance(consumer.settings.instanceIdOf(consumer.identity.name))
                              != nullptr;

    // The cost depends on where the next process begins, so on the new settings.
    consumer.settings = newSettings.value_or(consumer.settings);
    std::vector<RestartCost> costs = audit.costs();
    m_context.outbox.emplace_back(event::Stopped{consumer.identity.id, mode, newSettings.has_value(), costs, committed,
                                                 timeUntilCrashesNoticed(m_world, consumer.identity.group),
                                                 keptItsPlace, consumer.failure});
    return costs;
}

TopicId ActionRunner::topicNamed(const std::string& name) const
{
    return known(m_world.findTopic(name), name);
}

TopicPartition ActionRunner::partitionNamed(const std::string& topic, PartitionId partition) const
{
    const TopicId id = topicNamed(topic);
    require(indexOf(partition) < m_world.broker().topic(id).partitions.size(), Reason::NoSuchPartition, topic,
            std::to_string(number(partition)));
    return {id, partition};
}

std::vector<TopicPartition> ActionRunner::partitionsNamed(const std::string& topic,
                                                          std::optional<PartitionId> partition) const
{
    return partition ? std::vector{partitionNamed(topic, *partition)} : m_world.partitionsOf(topicNamed(topic));
}

Producer& ActionRunner::producerNamed(const std::string& name)
{
    return m_world.m_producers[indexOf(known(m_world.findProducer(name), name))];
}

Group& ActionRunner::groupNamed(const std::string& name)
{
    return m_world.m_groups[indexOf(known(m_world.findGroup(name), name))];
}

Consumer& ActionRunner::consumerNamed(const std::string& name)
{
    return m_world.m_consumers[indexOf(known(m_world.findConsumer(name), name))];
}

Consumer& ActionRunner::running(const std::string& name)
{
    Consumer& consumer = consumerNamed(name);
    require(consumer.process.has_value(), Reason::NotRunning, name);
    return consumer;
}

Consumer& ActionRunner::byHand(const std::string& name)
{
    Consumer& consumer = running(name);
    require(consumer.settings.commit == CommitMode::ByHand, Reason::NotByHand, name);
    require(!consumer.process->isFrozen(), Reason::Frozen, name);
    return consumer;
}

} // namespace offsetlab
