#pragma once

#include "core/scenario/specs.h"

#include <vector>

namespace offsetlab {

class World;

/// A world's topics, partitions, producers and groups: what its panels are made for.
struct SceneOutline {
    struct Entry {
        Subject subject;
        /// 0 once it is removed.
        std::size_t parts = 0;
        std::vector<TopicId> topics;
        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;
    bool operator==(const SceneOutline&) const = default;
};

SceneOutline outlineOf(const World& world);

} // namespace offsetlab
