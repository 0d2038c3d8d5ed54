#include "core/settings/limits.h"

#include <utility>

namespace offsetlab {

std::optional<SceneSize::Excess> SceneSize::excess() const
{
    for (const auto& [count, limit] :
         {std::pair(topics, Excess{"topics", 256}), std::pair(producers, Excess{"producers", 256}),
          std::pair(groups, Excess{"groups", 256}), std::pair(partitions, Excess{"partitions", 2048}),
          std::pair(consumers, Excess{"consumers", 1024}),
          std::pair(bookmarks, Excess{"bookmarks (groups times their partitions)", 16'384})}) {
        if (count > limit.most) {
            return limit;
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
