#include "core/client/offset_reset.h"
#include "core/world/actions.h"
#include "core/world/audit.h"

#include <string>
#include <vector>

namespace offsetlab {

namespace {

void carryOut(WorldEditor& editor, const action::Seek& seek)
{
    Consumer& consumer = editor.runningWithPositions(seek.consumer, action::Seek::verb);
    PollLoop& loop = *consumer.process;
    const TopicPartition partition = editor.partitionNamed(seek.topic, seek.partition);
    require(loop.client().fetcher().isAssigned(partition), Refusal::Reason::NotAssigned, seek.consumer,
            seek.topic + "-" + std::to_string(number(seek.partition)));
    loop.seek(editor.as(consumer), partition, seek.offset);
}

void carryOut(WorldEditor& editor, const action::MoveBookmark& move)
{
    Group& group = editor.groupNamed(move.group);
    const TopicPartition partition = editor.partitionNamed(move.topic, move.partition);
    require(group.follows(partition.topic), Refusal::Reason::NotSubscribed, group.name, move.topic);
    const GroupState state = editor.broker().coordinator(group.id).state();
    require(!group.settings.isShare || isInactive(state), Refusal::Reason::GroupNotEmpty, group.name,
            std::string(nameOf(state)));
    // No member could ever commit it.
    require(editor.world().isWanted(group.id, partition.topic) || isInactive(state), Refusal::Reason::NotSubscribed,
            group.name, move.topic);

    const MovePlan plan = planMove(editor.world(), group.id, partition, move.offset);
    group.pendingMoves[partition] = plan.to;
    if (plan.wait) {
        editor.raise(event::MoveWaiting{group.id, partition, plan.to, *plan.wait});
    } else if (plan.owner) {
        Consumer& owner = editor.consumer(*plan.owner);
        owner.process->applyMoves(editor.as(owner), group.pendingMoves);
    } else {
        applyMovesOfEmptyGroups(editor);
    }
}

void carryOut(WorldEditor& editor, const action::ResetOffsets& reset)
{
    Group& group = editor.groupNamed(reset.group);
    const std::vector<TopicPartition> partitions = editor.partitionsNamed(reset.topic, reset.partition);
    const TopicId topic = partitions.front().topic;
    editor.requireRoomToFollow(group.id, {topic});
    if (const auto outcome = resetOffsets(editor.asClient(), group.id, partitions, reset.target); !outcome) {
        throw RefusedAction({outcome.error(),
                             outcome.error() == Refusal::Reason::PartitionUnavailable ? reset.topic : group.name,
                             std::string(nameOf(editor.broker().coordinator(group.id).state()))});
    }
    editor.follow(group, topic);
}

void carryOut(WorldEditor& editor, const action::DeleteOffsets& request)
{
    const Group& group = editor.groupNamed(request.group);
    const std::vector<TopicPartition> partitions = editor.partitionsNamed(request.topic, request.partition);
    const GroupCoordinator& coordinator = editor.broker().coordinator(group.id);
    require(coordinator.isAvailable(), Refusal::Reason::NoCoordinator, group.name);
    require(coordinator.state() != GroupState::Dead, Refusal::Reason::UnknownGroup, group.name);
    require(!coordinator.subscribes(partitions.front().topic), Refusal::Reason::StillSubscribed, group.name,
            request.topic);
    editor.raise(
        event::OffsetsDeleted{group.id, editor.broker().deleteOffsets(group.id, partitions, editor.world().now())});
}

void carryOut(WorldEditor& editor, const action::DeleteGroup& request)
{
    const Group& group = editor.groupNamed(request.group);
    GroupCoordinator& coordinator = editor.broker().coordinator(group.id);
    require(coordinator.isAvailable(), Refusal::Reason::NoCoordinator, group.name);
    require(coordinator.state() != GroupState::Dead, Refusal::Reason::UnknownGroup, group.name);
    require(coordinator.state() == GroupState::Empty, Refusal::Reason::CannotDeleteGroup, group.name);
    std::vector<TopicPartition> all;
    for (const TopicId topic : editor.world().topicIds()) {
        std::ranges::copy(editor.world().partitionsOf(topic), std::back_inserter(all));
    }
    editor.raise(
        event::OffsetsDeleted{group.id, editor.broker().deleteOffsets(group.id, all, editor.world().now()), true});
    coordinator.buryIfEmpty(editor.world().now());
}

} // namespace

void applyMovesOfEmptyGroups(WorldEditor& editor)
{
    for (Group& each : editor.groups()) {
        std::erase_if(each.pendingMoves, [&](const auto& move) {
            return resetOffsets(editor.asClient(), each.id, {&move.first, 1}, move.second).has_value();
        });
    }
}

void perform(WorldEditor& editor, const Action& action, OffsetActions /*family*/)
{
    OffsetActions::visit(action, [&editor](const auto& kind) { carryOut(editor, kind); });
}

} // namespace offsetlab
