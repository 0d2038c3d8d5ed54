#include "core/scenario/roster.h"
#include "core/world/action_runner.h"
#include "core/world/refused_action.h"

#include <set>

// The set action, and the restarts that it brings.

namespace offsetlab {
namespace {

using Reason = Refusal::Reason;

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
    if (std::optional<Refusal> rejection = rejectionOf(changes, result)) {
        throw RefusedAction(*std::move(rejection));
    }
    require(heartbeatFitsSession(result), Reason::HeartbeatTooSlow, owner);
    return result;
}

bool needsRestart(const ConsumerSettings& before, const ConsumerSettings& after)
{
    return std::ranges::any_of(consumerSettings(), [&](const Setting<ConsumerSettings>& setting) {
        return setting.change == Change::ByRestart && setting.get(before) != setting.get(after);
    });
}

/// By hand, nothing would ever finish it.
bool hasBatchToFinish(const Consumer& consumer)
{
    return consumer.settings.commit != CommitMode::ByHand && consumer.process->holdsWork();
}

/// A static member that kept its place would keep out its own successor.
bool changesMembership(const ConsumerSettings& before, const ConsumerSettings& after)
{
    return before.protocol != after.protocol || before.assignors != after.assignors
           || before.remoteAssignor != after.remoteAssignor || before.isStatic != after.isStatic
           || before.instanceId != after.instanceId;
}

} // namespace

void ActionRunner::carryOut(const action::Set& set)
{
    Action names = set;
    forEachName(names, [this](Scope scope, const std::string& name) {
        require(m_world.has({scope, name}), Reason::UnknownName, name);
    });
    event::SettingsChanged report{set};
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
        reconfigure(group.consumers, report);
        group.settings = settings;
        break;
    }
    case Scope::Consumer: reconfigure({consumerNamed(set.name).identity.id}, report); break;
    case Scope::Broker:
    case Scope::Run: throw RefusedAction({Reason::BadSetting, set.name});
    }
    m_context.outbox.emplace_back(std::move(report));
}

// A Kafka client reads its configuration once, so a running one must be closed and started again.
void ActionRunner::reconfigure(const std::vector<ConsumerId>& consumers, event::SettingsChanged& report)
{
    const std::vector<SettingChange>& changes = report.change.changes;
    const bool setsMode = std::ranges::count(changes, "commit", &SettingChange::name) > 0;
    std::map<std::string, ConsumerSettings> plan;
    for (const ConsumerId id : consumers) {
        const Consumer& consumer = m_world.consumer(id);
        plan.emplace(consumer.identity.name, changed(consumer.settings, changes, consumer.identity.name));
    }
    if (!consumers.empty()) {
        requireOwnInstanceIds(groupOf(m_world.consumer(consumers.front())), plan);
    }

    std::vector<Consumer*> closed;
    for (const ConsumerId id : consumers) {
        Consumer& consumer = m_world.m_consumers[indexOf(id)];
        ConsumerSettings& settings = plan.at(consumer.identity.name);
        const bool restarts =
            consumer.process && (needsRestart(consumer.settings, settings) || (setsMode && consumer.nextCommitMode));
        if (restarts && report.change.finishBatch && hasBatchToFinish(consumer)) {
            consumer.nextCommitMode = settings.commit;
            consumer.process->finishBatch();
            report.waitsForBatches = true;
            continue;
        }
        if (restarts) {
            settings.commit = setsMode ? settings.commit : consumer.nextCommitMode.value_or(settings.commit);
            const MembershipOperation operation =
                changesMembership(consumer.settings, settings) ? MembershipOperation::LeaveGroup : MembershipOperation::Default;
            std::ranges::copy(close(consumer, settings, operation), std::back_inserter(report.costs));
            closed.push_back(&consumer);
        } else if (consumer.process) {
            consumer.process->configure(settings);
        }
        consumer.settings = settings;
    }
    for (Consumer* consumer : closed) {
        launch(*consumer);
    }
    report.restarted = !closed.empty();
}

void ActionRunner::restartFinished(Consumer& consumer)
{
    ConsumerSettings settings = consumer.settings;
    settings.commit = consumer.nextCommitMode.value();
    close(consumer, settings, MembershipOperation::Default);
    launch(consumer);
}

// Kafka would have them fence each other, which is not modelled.
void ActionRunner::requireOwnInstanceIds(const Group& group,
                                         const std::map<std::string, ConsumerSettings>& changed) const
{
    std::map<std::string, ConsumerSettings> all = changed;
    for (const ConsumerId id : group.consumers) {
        all.emplace(m_world.consumer(id).identity.name, m_world.consumer(id).settings);
    }
    std::set<std::string> ids;
    for (const auto& [name, settings] : all) {
        if (const std::optional<std::string> id = settings.instanceIdOf(name)) {
            require(ids.insert(*id).second, Reason::SharedInstanceId, *id);
        }
    }
}

} // namespace offsetlab
