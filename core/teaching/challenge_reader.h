#pragma once

#include "core/files/table_reader.h"
#include "core/teaching/challenge.h"

namespace offsetlab {

/// Reads [challenge], if the document has one. Faults are thrown as a ScenarioError.
std::optional<Challenge> readChallenge(const toml::table& document, const Scenario& scenario,
                                       std::vector<Diagnostic>& unsupported);

} // namespace offsetlab
