#include "core/sim/action_runner.h"

#include "core/client/offset_reset.h"
#include "core/model/roster.h"
#include "core/sim/audit.h"
#include "core/sim/refused_action.h"
#include "core/sim/status.h"

namespace offsetlab {
namespace {

using Reason = Refusal::Reason;

template <typename Id>
Id known(std::optional<Id> id, const std::string& name)
{
    require(id.has_value(), Reason::UnknownName, name);
    return *id;
}

template <typename Settings>
Settings changed(Settings settings, const SettingsTable<Settings>& table, const std::vector<SettingChange>& changes)
{
    for (const auto& [name, value] : changes) {
        const Setting<Settings>* setting = findSetting(table, name);
        require(setting != nullptr && setting->change != Change::Never && setting->accepts(value), Reason::BadSetting,
                name);
        setting->set(settings, value);
    }
    return settings;
}

ConsumerSettings changed(const ConsumerSettings& settings, const std::vector<SettingChange>& changes,
                         const std::string& owner)
{
    const ConsumerSettings result = changed(settings, consumerSettings(), changes);
    require(heartbeatFitsSession(result), Reason::HeartbeatTooSlow, owner);
    return result;
}

bool needsRestart(const ConsumerSettings& before, const ConsumerSettings& after)
{
    return std::ranges::any_of(consumerSettings(), [&](const Setting<ConsumerSettings>& setting) {
        return setting.change == Change::ByRestart && setting.get(before) != setting.get(after);
    });
}

void endProcess(Consumer& consumer, Consumer::Exit exit)
{
    consumer.failure = consumer.process->failure();
    consumer.endedInHandler = consumer.failure ? consumer.failure->inHandler : consumer.process->isBusy();
    consumer.process.reset();
    consumer.exit = exit;
}

/// A static member that kept its place would keep out its own successor.
bool changesMembership(const ConsumerSettings& before, const ConsumerSettings& after)
{
    return before.protocol != after.protocol || before.assignor != after.assignor
           || before.remoteAssignor != after.remoteAssignor || before.isStatic != after.isStatic;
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
        close(consumer, std::nullopt, Farewell::AsConfigured);
    }
}

void ActionRunner::carryOut(const action::Crash& crash)
{
    kill(running(crash.consumer));
}

void ActionRunner::carryOut(const action::Stop& stop)
{
    close(running(stop.consumer), std::nullopt, Farewell::AsConfigured);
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

void ActionRunner::carryOut(const action::Set& set)
{
    Action names = set;
    forEachName(names, [this](Scope scope, const std::string& name) {
        require(m_world.has({scope, name}), Reason::UnknownName, name);
    });
    bool restarted = false;
    switch (set.scope) {
    case Scope::Topic: {
        const TopicId topic = topicNamed(set.name);
        m_world.m_broker.configure(topic,
                                   changed(m_world.broker().topic(topic).settings, topicSettings(), set.changes));
        break;
    }
    case Scope::Producer: {
        Producer& producer = producerNamed(set.name);
        producer.configure(changed(producer.settings(), producerSettings(), set.changes), m_context.now);
        break;
    }
    case Scope::Group: {
        Group& group = groupNamed(set.name);
        const ConsumerSettings settings = changed(group.settings, set.changes, group.name);
        restarted = reconfigure(group.consumers, set.changes);
        group.settings = settings;
        break;
    }
    case Scope::Consumer: restarted = reconfigure({consumerNamed(set.name).identity.id}, set.changes); break;
    case Scope::Broker:
    case Scope::Run: throw RefusedAction({Reason::BadSetting, set.name});
    }
    m_context.outbox.emplace_back(event::SettingsChanged{set, restarted});
}

void ActionRunner::launch(Consumer& consumer)
{
    const auto& [id, name, group, topics] = consumer.identity;
    const GroupCoordinator& coordinator = m_world.broker().coordinator(group);
    const bool returning = consumer.settings.isStatic && coordinator.instance(name) != nullptr;
    const bool brokerAssigns = coordinator.protocol() == GroupProtocol::Consumer && !coordinator.members().empty();
    consumer.process.emplace(consumer.identity, consumer.settings);
    consumer.failure.reset();
    m_context.outbox.emplace_back(
        event::Started{id, timeUntilCrashesNoticed(m_world, group),
                       brokerAssigns ? RebalanceStyle::ByBroker : consumer.settings.rebalanceStyle(), returning});
}

void ActionRunner::kill(Consumer& consumer)
{
    const ExitAudit audit(m_world, consumer);
    const auto* member = m_world.broker()
                             .coordinator(consumer.identity.group)
                             .member(consumer.process->client().membership().credentials().member);
    endProcess(consumer, Consumer::Exit::Crashed);
    const std::optional<ConsumerTimer> session = consumerStatus(m_world, consumer.identity.id).timer;
    m_context.outbox.emplace_back(event::Crashed{
        consumer.identity.id, consumer.settings.commit, session ? std::optional(session->remaining) : std::nullopt,
        audit.costs(), member != nullptr && member->expiry() == never, consumer.settings.isStatic, consumer.failure});
}

void ActionRunner::close(Consumer& consumer, const std::optional<ConsumerSettings>& newSettings, Farewell farewell)
{
    const ExitAudit audit(m_world, consumer);
    const bool committed = consumer.process->close(m_context, farewell);
    endProcess(consumer, consumer.process->failure() ? Consumer::Exit::Failed : Consumer::Exit::Stopped);
    const CommitMode mode = consumer.settings.commit;
    const bool keptItsPlace =
        m_world.broker().coordinator(consumer.identity.group).instance(consumer.identity.name) != nullptr;
    // The cost depends on where the next process begins, so on the new settings.
    consumer.settings = newSettings.value_or(consumer.settings);
    m_context.outbox.emplace_back(event::Stopped{consumer.identity.id, mode, newSettings.has_value(), audit.costs(),
                                                 committed, timeUntilCrashesNoticed(m_world, consumer.identity.group),
                                                 keptItsPlace, consumer.failure});
}

// A Kafka client reads its configuration once, so a running one must be closed and started again.
bool ActionRunner::reconfigure(const std::vector<ConsumerId>& consumers, const std::vector<SettingChange>& changes)
{
    std::vector<std::pair<Consumer*, ConsumerSettings>> plan;
    for (const ConsumerId id : consumers) {
        Consumer& consumer = m_world.m_consumers[indexOf(id)];
        plan.emplace_back(&consumer, changed(consumer.settings, changes, consumer.identity.name));
    }
    std::vector<Consumer*> closed;
    for (const auto& [consumer, settings] : plan) {
        if (consumer->process && needsRestart(consumer->settings, settings)) {
            close(*consumer, settings,
                  changesMembership(consumer->settings, settings) ? Farewell::ForGood : Farewell::AsConfigured);
            closed.push_back(consumer);
        } else if (consumer->process) {
            consumer->process->configure(settings);
        }
        consumer->settings = settings;
    }
    for (Consumer* consumer : closed) {
        launch(*consumer);
    }
    return !closed.empty();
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
