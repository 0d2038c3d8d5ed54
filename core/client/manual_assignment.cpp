#include "core/client/manual_assignment.h"

#include "core/settings/kafka_spelling.h"

namespace offsetlab {

std::optional<RebalanceStep> ManualAssignment::advance(const ConsumerContext& context)
{
    if (std::exchange(m_isAssigned, true)) {
        return std::nullopt;
    }
    const auto chosen = parsePartitions(context.settings.assign);
    std::vector<TopicPartition> partitions;
    for (const TopicId topic : m_topics) {
        for (std::int32_t index = 0; index < context.broker.partitionCount(topic); ++index) {
            if (!chosen || std::ranges::binary_search(*chosen, PartitionId{index})) {
                partitions.push_back({topic, PartitionId{index}});
            }
        }
    }
    return RebalanceStep{.owns = std::move(partitions), .assigned = true};
}

} // namespace offsetlab
