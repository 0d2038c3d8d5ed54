#pragma once

#include "core/base/types.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace offsetlab {

/// Those of `partitions` that are not in `others`, which is sorted.
inline std::vector<TopicPartition> except(std::vector<TopicPartition> partitions,
                                          const std::vector<TopicPartition>& others)
{
    std::erase_if(partitions, [&others](TopicPartition each) { return std::ranges::binary_search(others, each); });
    return partitions;
}

/// Both are sorted.
inline bool overlap(const std::vector<TopicPartition>& one, const std::vector<TopicPartition>& other)
{
    return std::ranges::any_of(one, [&other](TopicPartition each) { return std::ranges::binary_search(other, each); });
}

} // namespace offsetlab
