#pragma once

#include "core/model/random.h"
#include "core/model/record.h"
#include "core/model/settings.h"

namespace offsetlab {

/// The 32-bit MurmurHash2 with Kafka's seed.
std::int32_t murmur2(std::string_view bytes);

/// The same without its sign bit, which is what the partition is taken from.
inline std::int32_t keyHash(std::string_view key)
{
    return murmur2(key) & 0x7fffffff;
}

PartitionId partitionForKey(std::string_view key, std::int32_t partitionCount);

/// Chooses the partition for each record of one producer.
class Partitioner {
public:
    explicit Partitioner(Random random);

    PartitionId choose(const Payload& key, std::int32_t partitionCount, const ProducerSettings& settings);

    bool operator==(const Partitioner&) const = default;

private:
    PartitionId stick(std::int32_t partitionCount, const ProducerSettings& settings);

    Random m_random;
    std::int64_t m_dealt = 0;
    std::optional<PartitionId> m_sticky;
    std::int64_t m_stickyBytes = 0;
};

} // namespace offsetlab
