#include "core/protocol/key_hash.h"

#include <boost/crc.hpp>

namespace offsetlab {

namespace {

std::uint32_t littleEndian(std::string_view bytes)
{
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        word |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return word;
}

} // namespace

std::int32_t murmur2(std::string_view bytes)
{
    constexpr std::uint32_t seed = 0x9747b28c;
    constexpr std::uint32_t multiplier = 0x5bd1e995;

    std::uint32_t hash = seed ^ static_cast<std::uint32_t>(bytes.size());
    for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
        const std::uint32_t word = littleEndian(bytes.substr(0, 4)) * multiplier;
        hash = (hash * multiplier) ^ ((word ^ (word >> 24U)) * multiplier);
    }
    if (!bytes.empty()) {
        hash = (hash ^ littleEndian(bytes)) * multiplier;
    }
    hash = (hash ^ (hash >> 13U)) * multiplier;
    return static_cast<std::int32_t>(hash ^ (hash >> 15U));
}

std::int64_t hashOf(std::string_view key, KeyHash hash)
{
    if (hash == KeyHash::Murmur2) {
        return murmur2(key) & 0x7fffffff;
    }
    boost::crc_32_type crc;
    crc.process_bytes(key.data(), key.size());
    return static_cast<std::int64_t>(crc.checksum());
}

PartitionId partitionForKey(std::string_view key, std::int32_t partitionCount, KeyHash hash)
{
    return static_cast<PartitionId>(hashOf(key, hash) % partitionCount);
}

} // namespace offsetlab
