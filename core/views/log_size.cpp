#include "core/views/log_size.h"

#include "core/world/world.h"

namespace offsetlab {

LogSize logSizeOf(const World& world, TopicPartition partition)
{
    const PartitionLog& log = world.broker().log(partition);
    return {log.records(), log.bytes()};
}

} // namespace offsetlab
