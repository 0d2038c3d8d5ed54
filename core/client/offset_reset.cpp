#include "core/client/offset_reset.h"

#include "core/base/overloaded.h"

namespace offsetlab {
namespace {

using Reset = action::ResetOffsets;

std::optional<Offset> resolve(const ClientContext& context, GroupId group, TopicPartition partition,
                              const Reset::Target& target)
{
    using Result = std::optional<Offset>;
    const Connection& broker = context.broker;
    const OffsetRange log = broker.listOffsets(partition, IsolationLevel::ReadUncommitted);
    return std::visit(
        Overloaded{
            [&](Reset::ToEarliest) -> Result { return log.begin; },
            [&](Reset::ToLatest) -> Result { return log.end; },
            [&](Offset offset) -> Result { return offset; },
            [&](Millis time) -> Result { return broker.offsetForTime(partition, time).value_or(log.end); },
            [&](Reset::ByDuration back) -> Result {
                return broker.offsetForTime(partition, context.now - back.duration).value_or(log.end);
            },
            [&](Reset::ShiftBy shift) -> Result {
                const Result committed = broker.fetchOffset(group, partition);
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
    if (!isInactive(context.broker.describeGroup(group))) {
        return tl::make_unexpected(Refusal::Reason::GroupNotEmpty);
    }
    std::vector<PartitionOffset> offsets;
    event::BookmarkMoved moved{group};
    for (const TopicPartition partition : partitions) {
        const std::optional<Offset> offset = resolve(context, group, partition, target);
        if (!offset) {
            return tl::make_unexpected(Refusal::Reason::NoCommitToShift);
        }
        const OffsetRange log = context.broker.listOffsets(partition, IsolationLevel::ReadUncommitted);
        const Offset to = std::clamp(*offset, log.begin, log.end);
        offsets.push_back({partition, to});
        moved.moves.push_back({partition, context.broker.fetchOffset(group, partition), to, *offset});
    }
    context.outbox.emplace_back(std::move(moved));
    context.broker.commitOffsets({.group = group}, offsets);
    return {};
}

} // namespace offsetlab
