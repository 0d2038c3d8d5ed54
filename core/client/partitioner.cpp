#include "core/client/partitioner.h"

#include "core/protocol/key_hash.h"

namespace offsetlab {

Partitioner::Partitioner(Random random)
    : m_random(random)
{
}

PartitionId Partitioner::choose(const Payload& key, std::int32_t partitionCount, const ProducerSettings& settings)
{
    if (settings.partitioner == PartitionerKind::RoundRobin) {
        return static_cast<PartitionId>(m_dealt++ % partitionCount);
    }
    return key.isNull() || settings.ignoreKeys ? stick(partitionCount, settings)
                                               : partitionForKey(key.bytes(), partitionCount);
}

// Only bytes move it on, never time, and the new draw may be the same partition.
PartitionId Partitioner::stick(std::int32_t partitionCount, const ProducerSettings& settings)
{
    if (!m_sticky || m_stickyBytes >= settings.batchSize) {
        m_sticky = PartitionId{m_random.below(partitionCount)};
        m_stickyBytes = 0;
    }
    m_stickyBytes += settings.size;
    return *m_sticky;
}

} // namespace offsetlab
