#include "core/world/actions.h"
#include "core/world/processes.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace offsetlab {

namespace {

template <typename Settings>
Settings changed(Settings settings, const SettingsTable<Settings>& table, const std::vector<SettingChange>& changes)
{
    for (const auto& [name, value] : changes) {
        const Setting<Settings>* setting = findSetting(table, name);
        require(setting != nullptr && setting->change != Change::Never && setting->accepts(value),
                Refusal::Reason::BadSetting, name);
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
    require(heartbeatFitsSession(result), Refusal::Reason::HeartbeatTooSlow, owner);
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
    return !consumer.settings.commitPolicy().isByHand && consumer.process->holdsWork();
}

/// A static member that kept its place would keep out its own successor.
bool changesMembership(const ConsumerSettings& before, const ConsumerSettings& after)
{
    return before.protocol != after.protocol || before.assignors != after.assignors
           || before.remoteAssignor != after.remoteAssignor || before.isStatic != after.isStatic
           || before.instanceId != after.instanceId || before.assign != after.assign;
}

// A Kafka client reads its configuration once, so a running one must be closed and started again.
void reconfigure(WorldEditor& editor, const std::vector<ConsumerId>& consumers, event::SettingsChanged& report)
{
    const std::vector<SettingChange>& changes = report.change.changes;
    const bool setsMode = std::ranges::count(changes, "commit", &SettingChange::name) > 0;
    std::map<std::string, ConsumerSettings> plan;
    for (const ConsumerId id : consumers) {
        const Consumer& consumer = editor.world().consumer(id);
        plan.emplace(consumer.identity.name, changed(consumer.settings, changes, consumer.identity.name));
    }

    std::vector<Consumer*> closed;
    for (const ConsumerId id : consumers) {
        Consumer& consumer = editor.consumer(id);
        const ConsumerSettings& settings = plan.at(consumer.identity.name);
        const bool restarts =
            consumer.process && (needsRestart(consumer.settings, settings) || (setsMode && consumer.nextCommitMode));
        if (restarts && report.change.finishBatch && hasBatchToFinish(consumer)) {
            consumer.nextCommitMode = settings.commit;
            consumer.process->finishBatch();
            report.waitsForBatches = true;
            continue;
        }
        if (restarts) {
            if (setsMode) {
                consumer.nextCommitMode.reset();
            }
            const MembershipOperation operation = changesMembership(consumer.settings, settings)
                                                      ? MembershipOperation::LeaveGroup
                                                      : MembershipOperation::Default;
            std::ranges::copy(closeForRestart(editor, consumer, settings, operation), std::back_inserter(report.costs));
            closed.push_back(&consumer);
        } else {
            consumer.settings = settings;
        }
    }
    for (Consumer* consumer : closed) {
        launch(editor, *consumer);
    }
    report.restarted = !closed.empty();
}

void carryOut(WorldEditor& editor, const action::Set& set)
{
    Action names = set;
    forEachName(names, [&editor](Scope scope, const std::string& name) {
        require(editor.world().has({scope, name}), Refusal::Reason::UnknownName, name);
    });
    event::SettingsChanged report{set};
    switch (set.scope) {
    case Scope::Topic: {
        const TopicId topic = editor.topicNamed(set.name);
        const TopicSettings settings =
            changed(editor.world().broker().topic(topic).settings, topicSettings(), set.changes);
        require(settings.compactionLagsFit(), Refusal::Reason::BadSetting, "max.compaction.lag.ms");
        editor.broker().configure(topic, settings, editor.asBroker());
        break;
    }
    case Scope::Producer: {
        Producer& producer = editor.producerNamed(set.name);
        producer.configure(changed(producer.settings(), producerSettings(), set.changes), editor.world().now());
        break;
    }
    case Scope::Group: {
        Group& group = editor.groupNamed(set.name);
        const ConsumerSettings settings = changed(group.settings, set.changes, group.name);
        reconfigure(editor, group.consumers, report);
        group.settings = settings;
        break;
    }
    case Scope::Consumer: reconfigure(editor, {editor.consumerNamed(set.name).identity.id}, report); break;
    case Scope::Broker:
    case Scope::Run: throw RefusedAction({Refusal::Reason::BadSetting, set.name});
    }
    editor.raise(std::move(report));
}

} // namespace

void perform(WorldEditor& editor, const Action& action, SettingActions /*family*/)
{
    SettingActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
