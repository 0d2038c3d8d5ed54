#pragma once

#include "core/scenario/journal.h"
#include "core/settings/client_limits.h"

#include <string>

// The [journal] table of a saved run. It is valid TOML, but can be far larger than all the rest, so it is cut out
// before the rest is parsed or edited.
namespace offsetlab {

/// Base64 makes four bytes of three, and the lines have ends.
inline constexpr std::int64_t largestJournalText = mostJournalBytes / 2 * 3;

struct JournalledText {
    explicit JournalledText(std::string_view text);

    /// With blank lines in the table's place, so that messages name the right lines.
    std::string scene() const;
    /// Throws a ScenarioError if it is damaged.
    Journal journal() const;

    std::string_view before;
    /// Empty if there is none.
    std::string_view table;
    std::string_view after;
};

/// Empty for an empty one.
std::string journalTable(const Journal& journal);

} // namespace offsetlab
