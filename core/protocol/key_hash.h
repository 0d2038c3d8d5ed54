#pragma once

#include "core/settings/settings.h"

#include <cstdint>
#include <string_view>

namespace offsetlab {

/// The 32-bit MurmurHash2 with Kafka's seed.
std::int32_t murmur2(std::string_view bytes);

/// What the partition is taken from: murmur2 without its sign bit, or all 32 bits of the CRC.
std::int64_t hashOf(std::string_view key, KeyHash hash);

PartitionId partitionForKey(std::string_view key, std::int32_t partitionCount, KeyHash hash = KeyHash::Murmur2);

} // namespace offsetlab
