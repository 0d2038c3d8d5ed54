#pragma once

#include "tests/conformance/cases.h"

#include <nlohmann/json.hpp>

namespace offsetlab::conformance {

/// A case as the driver reads it: the file's tables with times in milliseconds, and each reset with the command that
/// the window offers for it. Defaults are left out, so that Kafka uses its own. Its digest ties a recording to it.
nlohmann::json planOf(const Case& played);

} // namespace offsetlab::conformance
