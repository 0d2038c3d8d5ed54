#pragma once

#include "core/tools/console_consumer.h"
#include "core/tools/console_producer.h"
#include "core/tools/shell_words.h"

namespace offsetlab::tools {

inline constexpr std::string_view kafkaVersion = "4.4.0";
inline constexpr std::size_t longestLine = 4000;

/// Takes lines as a shell would, and runs one tool at a time. The caller carries out each response's actions.
class Terminal {
public:
    enum class Doing : std::uint8_t { Nothing, Producing, Consuming };

    Response enter(const std::string& line, const Cluster& cluster);
    /// For when the world has changed, and for as long as isBehind().
    Response follow(const Cluster& cluster);
    /// Ctrl+C.
    Response interrupt(const Cluster& cluster);

    Doing doing() const { return static_cast<Doing>(m_program.index()); }
    bool isBehind() const { return m_isBehind; }

private:
    template <typename Work>
    Response respond(const Cluster& cluster, const Work& work);
    void run(const Command& command, const Cluster& cluster, Response& response);
    void pipe(const std::vector<Command>& commands, const Cluster& cluster, Response& response);

    /// In the order of Doing.
    std::variant<std::monostate, ConsoleProducer, ConsoleConsumer> m_program;
    std::string_view m_beforeFailure;
    bool m_isBehind = false;
};

} // namespace offsetlab::tools
