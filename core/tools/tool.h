#pragma once

#include "core/scenario/action.h"
#include "core/scenario/refusal.h"

#include <stdexcept>

namespace offsetlab {
class World;
}

// Kafka's command-line tools, played against a world. They only read it, and hand back the actions that they stand for.
namespace offsetlab::tools {

struct Cluster {
    const World& world;
    /// The date that time 0 stands for, counted from 1970.
    Millis startDate{};
};

struct Response {
    /// What the real tool prints, without stack traces and the table of options that follows an error.
    std::string text;
    /// The simulator's own word, which no real tool would print.
    std::string remark;
    std::vector<Action> actions;
    /// Kafka would have done it, and the scene cannot. There is then no text and there are no actions.
    std::optional<Refusal> refusal;
};

/// Ends a tool. What it has printed so far stays.
class Exit : public std::runtime_error {
public:
    enum class Kind : std::uint8_t {
        /// The command line makes no sense to the tool.
        Usage,
        /// The tool introduces it in its own way.
        Failure,
        /// The real tool would go on, and the simulator cannot.
        NotSimulated,
    };

    Exit(Kind kind, const std::string& message)
        : std::runtime_error(message)
        , m_kind(kind)
    {
    }

    Kind kind() const { return m_kind; }

private:
    Kind m_kind;
};

inline void failUnless(bool condition, const std::string& reason)
{
    if (!condition) {
        throw Exit(Exit::Kind::Failure, reason);
    }
}

} // namespace offsetlab::tools
