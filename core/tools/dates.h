#pragma once

#include "core/tools/tool.h"

namespace offsetlab::tools {

/// "2027-01-31T09:30:00.000", in UTC unless a zone follows, as a time since 1970.
std::optional<Millis> parseDateTime(const std::string& text);
/// A line of a tool's log, dated by the scene's clock.
std::string logLine(const Cluster& cluster, std::string_view level, std::string_view message, std::string_view logger);

} // namespace offsetlab::tools
