#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace offsetlab {

/// What practice is sorted by, and what a class report sets students against.
enum class Skill : std::uint8_t {
    ResumePoint,
    Duplicates,
    Losses,
    Lag,
    ResetPolicy,
    Retention,
    PartitionAssignment,
    Replay
};
inline constexpr std::array<std::string_view, 8> skillNames{"resume-point", "duplicates", "losses",     "lag",
                                                            "reset-policy", "retention",  "assignment", "replay"};

} // namespace offsetlab
