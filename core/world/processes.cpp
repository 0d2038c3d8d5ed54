#include "core/world/processes.h"

#include "core/world/audit.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace offsetlab {

namespace {

void endProcess(WorldEditor& editor, Consumer& consumer, Consumer::Exit exit)
{
    consumer.failure = consumer.process->failure();
    consumer.endedInHandler = consumer.failure ? consumer.failure->inHandler : consumer.process->isBusy();
    consumer.process.reset();
    editor.network().disconnect(consumer.identity.id);
    editor.broker().releaseLocks(consumer.identity.group, consumer.identity.id, editor.asBroker());
    consumer.exit = exit;
    consumer.settings.commit = std::exchange(consumer.nextCommitMode, std::nullopt).value_or(consumer.settings.commit);
}

/// What the group goes through when this consumer joins. One eager member stops all of its own partitions.
RebalanceStyle styleOnJoining(const GroupCoordinator& coordinator, const ConsumerSettings& settings)
{
    if (settings.isShare || (coordinator.protocol() == GroupProtocol::Consumer && !coordinator.members().empty())) {
        return RebalanceStyle::ByBroker;
    }
    const bool allCooperate = std::ranges::all_of(coordinator.members(), isCooperative, &GroupMember::assignors);
    return allCooperate || settings.protocol == GroupProtocol::Consumer ? settings.rebalanceStyle()
                                                                        : RebalanceStyle::Eager;
}

std::vector<RestartCost> closeAndReport(WorldEditor& editor, Consumer& consumer,
                                        const std::optional<ConsumerSettings>& newSettings,
                                        MembershipOperation operation)
{
    const ExitAudit audit(editor.world(), consumer);
    const CommitMode mode = consumer.settings.commit;
    const bool assignedItself = consumer.settings.assignsItself();
    const MemberId memberId = consumer.process->client().membership().credentials().member;
    const bool committed = consumer.process->close(editor.as(consumer), operation);
    endProcess(editor, consumer, consumer.process->failure() ? Consumer::Exit::Failed : Consumer::Exit::Stopped);
    const GroupCoordinator& coordinator = editor.world().broker().coordinator(consumer.identity.group);
    const GroupMember* place = coordinator.instance(consumer.settings.instanceIdOf(consumer.identity.name));
    const bool keptItsPlace = place != nullptr && place->clientId == consumer.identity.name;
    const GroupMember* left = place == nullptr ? coordinator.member(memberId) : nullptr;
    const auto remainsFor =
        left == nullptr
            ? std::nullopt
            : std::optional(std::min(coordinator.removalTime(*left) - editor.world().now(), left->sessionTimeout));
    // The cost depends on where the next process begins, so on the new settings.
    consumer.settings = newSettings.value_or(consumer.settings);
    std::vector<RestartCost> costs = audit.costs();
    editor.raise(event::Stopped{consumer.identity.id, mode, newSettings.has_value(), costs, committed,
                                untilSessionsEnd(editor.world(), consumer.identity.group), keptItsPlace,
                                consumer.failure, remainsFor, assignedItself});
    return costs;
}

} // namespace

void launch(WorldEditor& editor, Consumer& consumer)
{
    const auto& [id, name, group, topics, pattern] = consumer.identity;
    const GroupCoordinator& coordinator = editor.world().broker().coordinator(group);
    event::Started started{id, untilSessionsEnd(editor.world(), group), styleOnJoining(coordinator, consumer.settings),
                           coordinator.instance(consumer.settings.instanceIdOf(name)) != nullptr};
    for (const TopicPartition partition : editor.world().partitionsOf(group)) {
        if (!std::ranges::binary_search(topics, partition.topic)) {
            continue;
        }
        const std::optional<Offset> stored = storedOffset(editor.world(), group, partition, consumer.settings);
        const std::optional<Offset> bookmark = stored ? stored : coordinator.committed(partition);
        const OffsetRange log = editor.world().broker().log(partition).offsets();
        if (consumer.settings.isShare) {
            break;
        }
        if (!bookmark) {
            started.lacksBookmark = true;
        } else if (bookmark < log.begin || bookmark > log.end) {
            started.outOfRange.push_back(partition);
        }
    }
    started.lacksCommonAssignor = consumer.settings.protocol == GroupProtocol::Classic && !consumer.settings.isShare
                                  && !consumer.settings.assignsItself()
                                  && !coordinator.admits(consumer.settings.assignors);
    started.assignsItself = consumer.settings.assignsItself();
    started.groupHasMembers = !coordinator.members().empty();
    if (const GroupMember* place = coordinator.instance(consumer.settings.instanceIdOf(name))) {
        if (const Consumer* twin = runningAs(editor.world(), group, *place)) {
            started.twin = twin->identity.id;
        }
    }
    consumer.process.emplace(consumer.identity, consumer.settings);
    consumer.failure.reset();
    editor.raise(std::move(started));
}

void crashProcess(WorldEditor& editor, Consumer& consumer)
{
    const ExitAudit audit(editor.world(), consumer);
    const auto* member = editor.world()
                             .broker()
                             .coordinator(consumer.identity.group)
                             .member(consumer.process->client().membership().credentials().member);
    const CommitMode mode = consumer.settings.commit;
    endProcess(editor, consumer, Consumer::Exit::Crashed);
    const std::optional<Millis> session = sessionEnd(editor.world(), consumer);
    editor.raise(event::Crashed{consumer.identity.id, mode,
                                session ? std::optional(*session - editor.world().now()) : std::nullopt, audit.costs(),
                                member != nullptr && member->expiry() == never, consumer.settings.isStaticMember(),
                                consumer.failure, consumer.settings.assignsItself()});
}

void closeProcess(WorldEditor& editor, Consumer& consumer, MembershipOperation operation)
{
    closeAndReport(editor, consumer, std::nullopt, operation);
}

std::vector<RestartCost> closeForRestart(WorldEditor& editor, Consumer& consumer, ConsumerSettings settings,
                                         MembershipOperation operation)
{
    settings.commit = consumer.nextCommitMode.value_or(settings.commit);
    return closeAndReport(editor, consumer, settings, operation);
}

bool endIfFailed(WorldEditor& editor, Consumer& consumer)
{
    if (!consumer.process || !consumer.process->failure()) {
        return false;
    }
    if (const ConsumerFailure failure = *consumer.process->failure(); !failure.inHandler) {
        editor.raise(event::Failed{consumer.identity.id, failure});
        consumer.process->close(editor.as(consumer));
        endProcess(editor, consumer, Consumer::Exit::Failed);
    } else if (consumer.settings.onError == OnError::Crash) {
        crashProcess(editor, consumer);
    } else {
        closeProcess(editor, consumer, MembershipOperation::Default);
    }
    return true;
}

} // namespace offsetlab
