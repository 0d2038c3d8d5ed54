#include "core/views/view_choice.h"

#include "core/views/copies.h"
#include "core/world/world.h"

#include <algorithm>

namespace offsetlab {

StageView viewFor(const World& world, StageView asked)
{
    // What a laptop's screen holds with every offset readable: a row for each log and each bookmark.
    constexpr std::int64_t mostRows = 26;
    constexpr std::int64_t mostConsumers = 12;
    if (asked != StageView::BySize) {
        return asked;
    }
    SceneSize size;
    for (const TopicId topic : world.topicIds()) {
        size.partitions += std::ssize(world.broker().topic(topic).partitions);
    }
    for (const GroupId group : world.groupIds()) {
        size.consumers += std::ssize(world.group(group).consumers);
        size.bookmarks += std::ssize(world.partitionsOf(group));
    }
    const bool hasShareGroup =
        std::ranges::any_of(world.groupIds(), [&world](GroupId each) { return world.group(each).settings.isShare; });
    if (size.partitions == 1
        && ((size.bookmarks == 1 && size.consumers == 1 && !hasShareGroup) || isReplicated(world))) {
        return StageView::CloseUp;
    }
    const bool fits = size.partitions + size.bookmarks <= mostRows && size.consumers <= mostConsumers;
    return fits || size.bookmarks == 0 ? StageView::Logs : StageView::Map;
}

} // namespace offsetlab
