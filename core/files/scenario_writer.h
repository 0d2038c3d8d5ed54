#pragma once

#include "core/files/diagnostic.h"
#include "core/scenario/scenario.h"

namespace offsetlab {

/// A scenario as TOML that readScenario reads back as the same.
///
/// Given the text that it was read from, this edits that text, so comments, layout and the keys that the simulator
/// passes over all stay. Text laid out in a way that cannot be edited is kept as a comment at the end.
std::string writeScenario(const Scenario& scenario, std::string_view original = {});

/// A text that has been read, without the settings that reading it reported.
std::string withoutSettings(std::string_view text, const std::vector<Diagnostic>& settings);

} // namespace offsetlab
