#pragma once

#include <cstdint>
#include <string>

namespace offsetlab {

/// Something wrong, or worth knowing, about a scenario file.
struct Diagnostic {
    /// From 1; 0 where it concerns the whole file.
    std::uint32_t line = 0;
    std::string message;
    /// Of the value, for a setting that could be taken out.
    std::uint32_t column = 0;
};

} // namespace offsetlab
