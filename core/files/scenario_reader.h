#pragma once

#include "core/files/diagnostic.h"
#include "core/scenario/scenario.h"

#include <tl/expected.hpp>

namespace offsetlab {

/// The newest version of the file format that this build reads.
inline constexpr std::int64_t scenarioFormat = 1;

struct LoadedScenario {
    Scenario scenario;
    /// Settings that would change the outcome and are not modelled, or that Kafka rejects or does not know.
    std::vector<Diagnostic> unsupported;
};

/// Reads a scenario from TOML text, or gives its first fault.
tl::expected<LoadedScenario, Diagnostic> readScenario(std::string_view text);

} // namespace offsetlab
