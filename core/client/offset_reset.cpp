#include "core/client/offset_reset.h"

#include "core/base/overloaded.h"

namespace offsetlab {
namespace {

using Reset = action::ResetOffsets;

std::optional<Offset> resolve(const ClientContext& context, GroupId group, TopicPartition partition, OffsetRange log,
                              const Reset::Target& target)
{
    using Result = std::optional<Offset>;
    Connection& broker = context.broker;
    return std::visit(
        Overloaded{
            [&](Reset::ToEarliest) -> Result { return log.begin; },
            [&](Reset::ToLatest) -> Result { return log.end; },
            [&](Offset offset) -> Result { return offset; },
            [&](Millis time) -> Result { return broker.ask(OffsetForTimeRequest{partition, time}).value_or(log.end); },
            [&](Reset::ByDuration back) -> Result {
                return broker.ask(OffsetForTimeRequest{partition, context.now - back.duration}).value_or(log.end);
            },
            [&](Reset::ShiftBy shift) -> Result {
                const Result committed = broker.committed(group, partition);
                return committed ? Result(*committed + shift.records) : std::nullopt;
            },
        },
        target);
}

} // namespace

tl::expected<void, Refusal::Reason> resetOffsets(const ClientContext& context, GroupId group,
                                                 std::span<const TopicPartition> partitions,
                                                 const Reset::Target& target)
{
    if (!context.broker.hasCoordinator(group)) {
        return tl::make_unexpected(Refusal::Reason::NoCoordinator);
    }
    if (!isInactive(context.broker.ask(DescribeGroupRequest{group}))) {
        return tl::make_unexpected(Refusal::Reason::GroupNotEmpty);
    }
    std::vector<PartitionOffset> offsets;
    event::BookmarkMoved moved{group};
    for (const TopicPartition partition : partitions) {
        if (!context.broker.leaderOf(partition)) {
            return tl::make_unexpected(Refusal::Reason::PartitionUnavailable);
        }
        const OffsetRange log = context.broker.ask(ListOffsetsRequest{partition});
        const std::optional<Offset> offset = resolve(context, group, partition, log, target);
        if (!offset) {
            return tl::make_unexpected(Refusal::Reason::NoCommitToShift);
        }

        const Offset to = std::clamp(*offset, log.begin, log.end);
        offsets.push_back({partition, to});
        moved.moves.push_back({partition, context.broker.committed(group, partition), to, *offset});
    }
    if (context.broker.ask(OffsetCommitRequest{{.group = group}, std::move(offsets)}).error
        == ErrorCode::CoordinatorNotAvailable) {
        return tl::make_unexpected(Refusal::Reason::NoCoordinator);
    }
    context.outbox.emplace_back(std::move(moved));
    return {};
}

} // namespace offsetlab
