#pragma once

#include "core/files/diagnostic.h"
#include "core/scenario/scenario.h"

#include <tl/expected.hpp>

namespace offsetlab {

/// The output of kafka-consumer-groups --describe, or a .properties file.
struct Paste {
    /// For messages.
    std::string name;
    std::string text;
};

inline constexpr std::size_t largestPaste = 2'000'000;

/// What the user has agreed may differ from what was pasted.
struct Consent {
    bool toScaleLag = false;
    bool toLeaveOutSettings = false;
};

struct Imported {
    /// At time 0 it has the pasted offsets and owners.
    Scenario scenario;
    /// Whole sentences: what was applied, and what had to be assumed.
    std::vector<std::string> notes;
};

struct ImportFault {
    /// Each begins with where it is, if it is in one place.
    std::vector<std::string> messages;
    /// The consent that would get round it, if any would.
    bool Consent::* remedy = nullptr;
};

tl::expected<Imported, ImportFault> importScene(const std::vector<Paste>& pastes, Consent consent = {});

} // namespace offsetlab
