#pragma once

#include "core/scenario/scenario.h"

// What the window creates. Kafka's own defaults are too slow for a class, so these spell out quicker ones.
namespace offsetlab::classroom {

inline constexpr BrokerSettings broker{.initialRebalanceDelay = Millis{0},
                                       .retentionCheckInterval = Millis{1000},
                                       .offsetsRetentionCheckInterval = Millis{1000},
                                       .offsetsSegmentBytes = 2000,
                                       .cleanerBackoff = Millis{1000},
                                       .consumerSessionTimeout = Millis{6000},
                                       .consumerHeartbeatInterval = Millis{1000}};

inline TopicSpec topic(std::string name, std::int64_t partitions, std::int64_t copies = 1)
{
    return {std::move(name),
            {.partitions = partitions,
             .retentionTime = Millis{30'000},
             .segmentTime = Millis{6000},
             .replicationFactor = copies}};
}

inline ProducerSpec producer(std::string name, std::string topic,
                             std::vector<std::string> keys = {"Ana", "Bo", "Cy", "Di", "Ed", "Gus"})
{
    return {std::move(name),
            std::move(topic),
            {.keys = std::move(keys), .values = {"pizza £12", "book £9", "tea £3", "lamp £25", "socks £4"}}};
}

inline GroupSpec group(std::string name, std::vector<std::string> topics, std::int64_t consumers)
{
    return {std::move(name),
            std::move(topics),
            {.consumers = consumers},
            {.processing = Millis{500},
             .autoOffsetReset = ResetPolicy::Earliest,
             .maxPollRecords = 5,
             .maxPollInterval = Millis{30'000},
             .sessionTimeout = Millis{6000},
             .heartbeatInterval = Millis{1000},
             .metadataMaxAge = Millis{5000}}};
}

inline GroupSpec shareGroup(std::string name, std::vector<std::string> topics, std::int64_t consumers)
{
    return {std::move(name),
            std::move(topics),
            {.consumers = consumers,
             .type = GroupType::Share,
             .shareReset = ResetPolicy::Earliest,
             .lockDuration = Millis{15'000},
             .shareSessionTimeout = Millis{6000},
             .shareHeartbeatInterval = Millis{1000}},
            {.processing = Millis{1000}, .maxPollRecords = 2}};
}

} // namespace offsetlab::classroom
