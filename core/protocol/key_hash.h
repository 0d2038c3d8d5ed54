#pragma once

#include "core/base/types.h"

#include <cstdint>
#include <string_view>

namespace offsetlab {

/// The 32-bit MurmurHash2 with Kafka's seed.
std::int32_t murmur2(std::string_view bytes);

/// The same without its sign bit, which is what the partition is taken from.
inline std::int32_t keyHash(std::string_view key)
{
    return murmur2(key) & 0x7fffffff;
}

PartitionId partitionForKey(std::string_view key, std::int32_t partitionCount);

} // namespace offsetlab
