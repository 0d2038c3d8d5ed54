#include "core/client/partitioner.h"

#include "core/protocol/key_hash.h"

namespace offsetlab {

Partitioner::Partitioner(Random random)
    : m_random(random)
{
}

PartitionId Partitioner::choose(const Payload& key, std::int32_t partitionCount, const ProducerSettings& settings,
                                Millis now)
{
    if (settings.partitioner == PartitionerKind::RoundRobin) {
        return static_cast<PartitionId>(m_dealt++ % partitionCount);
    }
    return hashes(key, settings) ? partitionForKey(key.bytes(), partitionCount, settings.keyHash())
                                 : stick(partitionCount, settings, now);
}

// consistent_random takes an empty key for none.
bool Partitioner::hashes(const Payload& key, const ProducerSettings& settings)
{
    return settings.hashesKeys() && !key.isNull() && (!key.bytes().empty() || settings.keyHash() == KeyHash::Murmur2);
}

// Only bytes move Java's on, and only time librdkafka's. The new draw may be the same partition.
PartitionId Partitioner::stick(std::int32_t partitionCount, const ProducerSettings& settings, Millis now)
{
    constexpr Millis stickyPartitioningLinger{10};
    const bool movesOn = settings.client == ClientLibrary::Java ? m_stickyBytes >= settings.batchSize
                                                                : now - m_stuckAt >= stickyPartitioningLinger;
    if (!m_sticky || movesOn || number(*m_sticky) >= partitionCount) {
        m_sticky = PartitionId{m_random.below(partitionCount)};
        m_stickyBytes = 0;
        m_stuckAt = now;
    }
    m_stickyBytes += settings.size;
    return *m_sticky;
}

} // namespace offsetlab
