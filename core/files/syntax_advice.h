#pragma once

#include "core/files/diagnostic.h"

#include <toml++/toml.h>

#include <optional>
#include <string_view>

// The TOML parser says where it gave up. These say what people did that led there.

namespace offsetlab {

std::optional<Diagnostic> checkEncoding(std::string_view text);

Diagnostic explainSyntaxError(std::string_view text, const toml::parse_error& error);

} // namespace offsetlab
