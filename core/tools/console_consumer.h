#pragma once

#include "core/protocol/record.h"
#include "core/tools/options.h"

namespace offsetlab::tools {

/// It reads the logs from the side, and is no member of any group. With a group, it commits as it ends.
class ConsoleConsumer {
public:
    enum class State : std::uint8_t { Waiting, Behind, Ended };

    ConsoleConsumer(const Options& options, const Cluster& cluster, Response& response);

    /// Prints what has arrived, or a bounded part of it.
    State read(const Cluster& cluster, Response& response);
    void close(const World& world, Response& response) const;

private:
    using Place = std::pair<std::string, PartitionId>;

    void readStart(const Options& options);
    Offset& positionIn(const World& world, TopicPartition partition);
    /// Returns how many of `most` it has printed.
    std::int64_t print(const Cluster& cluster, TopicPartition partition, std::int64_t most, Response& response);
    std::string lineOf(const Cluster& cluster, TopicPartition partition, const Record& record) const;

    std::string m_pattern;
    bool m_isOneTopic = false;
    std::optional<std::int64_t> m_partition;
    std::optional<Offset> m_start;
    std::optional<std::string> m_group;
    std::map<std::string, std::string> m_format;
    bool m_startsAtEarliest = false;
    bool m_commits = true;
    IsolationLevel m_isolation{};
    std::int64_t m_mostRecords = 0;
    Millis m_patience = never;
    Millis m_lastRecord{};
    std::int64_t m_records = 0;
    std::map<Place, Offset> m_positions;
};

} // namespace offsetlab::tools
