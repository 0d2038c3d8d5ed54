#pragma once

#include "core/tools/options.h"

namespace offsetlab::tools {

class ConsoleProducer {
public:
    ConsoleProducer(const Options& options, Response& response);

    /// A line that it cannot read ends it, by throwing Exit.
    void send(const std::string& line, const Cluster& cluster, Response& response);

private:
    std::string m_topic;
    /// Set if each line begins with a key.
    std::optional<std::string> m_keySeparator;
    std::optional<std::string> m_nullMarker;
    bool m_ignoresErrors = false;
    std::int64_t m_lines = 0;
};

/// What follows when a console client asks for a topic that is not there: a warning and, as a rule, the topic.
/// Returns whether it is there afterwards.
bool askForTopic(const std::string& topic, std::string_view client, const Cluster& cluster, Response& response);

} // namespace offsetlab::tools
