#pragma once

#include "core/base/random.h"
#include "core/protocol/record.h"
#include "core/settings/settings.h"

namespace offsetlab {

/// Chooses the partition for each record of one producer.
class Partitioner {
public:
    explicit Partitioner(Random random);

    PartitionId choose(const Payload& key, std::int32_t partitionCount, const ProducerSettings& settings, Millis now);
    static bool hashes(const Payload& key, const ProducerSettings& settings);

    bool operator==(const Partitioner&) const = default;

private:
    PartitionId stick(std::int32_t partitionCount, const ProducerSettings& settings, Millis now);

    Random m_random;
    std::int64_t m_dealt = 0;
    std::optional<PartitionId> m_sticky;
    std::int64_t m_stickyBytes = 0;
    Millis m_stuckAt{};
};

} // namespace offsetlab
