#pragma once

#include "core/tools/tool.h"

namespace offsetlab::tools {

struct Completion {
    /// With as much added as all the choices agree on.
    std::string line;
    /// What its last word could become, if there are several.
    std::vector<std::string> choices;
};

/// Of a tool's name, an option, or the group or topic that an option takes.
Completion complete(const std::string& line, const World& world);

} // namespace offsetlab::tools
