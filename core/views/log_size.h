#pragma once

#include "core/base/types.h"

#include <cstdint>

namespace offsetlab {

class World;

/// What one partition holds.
struct LogSize {
    std::int64_t records = 0;
    std::int64_t bytes = 0;
};
LogSize logSizeOf(const World& world, TopicPartition partition);

} // namespace offsetlab
