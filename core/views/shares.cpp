#include "core/views/shares.h"

#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

const GroupSettings* shareSettingsOf(const World& world, GroupId group)
{
    const ShareGroup* share = world.broker().coordinator(group).share();
    return share != nullptr ? &share->settings() : nullptr;
}

std::vector<ShareMark> shareMarks(const World& world, GroupId group, TopicPartition partition, OffsetRange window)
{
    std::vector<ShareMark> marks;
    const SharePartition* shared = world.broker().sharePartition(group, partition);
    if (shared == nullptr) {
        return marks;
    }
    const Offset end = std::min(window.end, shared->start() + std::ssize(shared->inFlight()));
    for (Offset offset = std::max(window.begin, shared->start()); offset < end; offset = offset + 1) {
        const SharePartition::InFlight& record = shared->inFlight()[indexOf(offset - shared->start())];
        marks.push_back({offset, record.state, record.deliveries, record.holder,
                         fractionOf(record.lockEnds - world.now(), shareSettingsOf(world, group)->lockDuration)});
    }
    return marks;
}

} // namespace offsetlab
