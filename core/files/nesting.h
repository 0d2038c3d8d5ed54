#pragma once

#include "core/files/diagnostic.h"

#include <optional>
#include <string_view>

namespace offsetlab {

/// The TOML parser limits how deep brackets nest, but would follow the dots of a key until its stack ran out.
std::optional<Diagnostic> checkNesting(std::string_view toml);

} // namespace offsetlab
