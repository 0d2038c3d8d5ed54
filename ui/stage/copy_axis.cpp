#include "ui/stage/copy_axis.h"

#include "core/views/copies.h"
#include "core/views/sends.h"

namespace offsetlab {

CopyAxis CopyAxis::of(const UiContext& context, TopicPartition partition, double left, double width)
{
    constexpr std::int64_t mostWaiting = 3;
    const World& world = context.world();
    OffsetRange all = offsetsOf(world, partition);

    for (const Copy& copy : copiesOf(world, partition).copies) {
        all.end = std::max(all.end, copy.offsets.end);
    }
    // What was lost or is still to be written stays in sight, though no broker has it.
    const std::vector<SendMark> beyond = sendMarks(world, partition, {all.end, all.end + mostWaiting});
    all.end = beyond.empty() ? all.end : beyond.back().offset + 1;
    const Theme& theme = context.theme;
    const double room = std::max<double>(width - left - theme.px(124), theme.px(120));
    const double narrowest = std::max(theme.px(64), theme.smallestText() * 4);
    const double pitch = std::max(
        std::min<double>(room / static_cast<double>(std::max<std::int64_t>(all.size(), 1)), theme.px(100)), narrowest);
    const auto columns = static_cast<std::int64_t>(room / pitch + 0.01);
    const Offset first = std::max(all.begin, all.end - columns);
    return {{first, first + columns}, left, pitch};
}

} // namespace offsetlab
