#include "core/files/nesting.h"

#include <fmt/format.h>

#include <algorithm>

namespace offsetlab {

namespace {

/// The place after the string that starts at `start`.
std::size_t endOfString(std::string_view toml, std::size_t start)
{
    const char quote = toml[start];
    const std::string closer(toml.substr(start, 3) == std::string(3, quote) ? 3 : 1, quote);
    std::size_t at = start + closer.size();
    while (at < toml.size() && toml.substr(at, closer.size()) != closer) {
        at += quote == '"' && toml[at] == '\\' ? 2 : 1;
    }
    // A long string may end in quotes of its own.
    return closer.size() == 1 ? at + 1 : toml.find_first_not_of(quote, at);
}

} // namespace

std::optional<Diagnostic> checkNesting(std::string_view toml)
{
    constexpr int mostParts = 16;
    int parts = 1;
    for (std::size_t at = 0; at < toml.size();) {
        const char letter = toml[at];
        if (letter == '.' && ++parts > mostParts) {
            return Diagnostic{
                static_cast<std::uint32_t>(std::ranges::count(toml.substr(0, at), '\n') + 1),
                fmt::format("a key can have {} parts at most; text with dots in it needs quotes", mostParts)};
        }
        parts = letter == '=' || letter == ',' || letter == '\n' ? 1 : parts;
        if (letter == '"' || letter == '\'') {
            at = endOfString(toml, at);
        } else {
            at = letter == '#' ? toml.find('\n', at) : at + 1;
        }
    }
    return std::nullopt;
}

} // namespace offsetlab
