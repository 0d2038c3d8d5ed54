#pragma once

#include "core/base/types.h"

namespace offsetlab {

/// A set of partitions in one word. Beyond 64 they share bits, so it may hold too many but never too few.
class PartitionMask {
public:
    constexpr void add(TopicPartition partition) { m_bits |= bitOf(partition); }
    constexpr bool mayHold(TopicPartition partition) const { return (m_bits & bitOf(partition)) != 0; }
    constexpr bool meets(PartitionMask other) const { return (m_bits & other.m_bits) != 0; }

    bool operator==(const PartitionMask&) const = default;

private:
    static constexpr std::uint64_t bitOf(TopicPartition partition)
    {
        return std::uint64_t{1} << ((indexOf(partition.topic) * 37 + indexOf(partition.partition)) % 64);
    }

    std::uint64_t m_bits = 0;
};

} // namespace offsetlab
