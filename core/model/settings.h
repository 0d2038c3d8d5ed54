#pragma once

#include "core/model/types.h"

#include <string>
#include <vector>

// The initialisers here are the defaults, and are Kafka's wherever Kafka has the setting.
// Names, ranges and help are in settings_table.cpp.

namespace offsetlab {

inline constexpr Millis unlimitedTime{-1};
inline constexpr std::int64_t unlimitedBytes = -1;

inline constexpr Millis longestRun = std::chrono::days{3650};
inline constexpr std::int64_t mostConsumersInGroup = 64;
inline constexpr std::int64_t mostPartitions = 256;

struct RunSettings {
    std::string title;
    std::string description;
    std::int64_t seed = 1;
    Millis tick{100};
    Millis duration = std::chrono::seconds{60};

    bool operator==(const RunSettings&) const = default;
};

struct BrokerSettings {
    Millis initialRebalanceDelay = std::chrono::seconds{3};
    Millis retentionCheckInterval = std::chrono::minutes{5};

    bool operator==(const BrokerSettings&) const = default;
};

struct TopicSettings {
    std::int64_t partitions = 1;
    Millis retentionTime = std::chrono::days{7};
    std::int64_t retentionBytes = unlimitedBytes;
    Millis segmentTime = std::chrono::days{7};
    std::int64_t segmentBytes = 1'073'741'824;

    bool operator==(const TopicSettings&) const = default;
};

enum class PartitionerKind : std::uint8_t { Default, RoundRobin };

struct ProducerSettings {
    double rate = 1;
    std::vector<std::string> keys;
    std::vector<std::string> values;
    std::int64_t size = 100;
    PartitionerKind partitioner = PartitionerKind::Default;
    std::int64_t batchSize = 16'384;

    bool operator==(const ProducerSettings&) const = default;
};

struct GroupSettings {
    std::int64_t consumers = 1;
    bool running = true;

    bool operator==(const GroupSettings&) const = default;
};

enum class CommitMode : std::uint8_t { Auto, BeforeProcessing, AfterBatch, AfterRecord, Never, ByHand };
enum class ResetPolicy : std::uint8_t { Earliest, Latest, None };

struct ConsumerSettings {
    Millis processing{100};
    CommitMode commit = CommitMode::Auto;
    ResetPolicy autoOffsetReset = ResetPolicy::Latest;
    Millis autoCommitInterval = std::chrono::seconds{5};
    std::int64_t maxPollRecords = 500;
    std::int64_t maxPartitionFetchBytes = 1'048'576;
    Millis maxPollInterval = std::chrono::minutes{5};
    Millis sessionTimeout = std::chrono::seconds{45};
    Millis heartbeatInterval = std::chrono::seconds{3};
    Millis metadataMaxAge = std::chrono::minutes{5};

    bool operator==(const ConsumerSettings&) const = default;
};

} // namespace offsetlab
