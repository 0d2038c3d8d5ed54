#include "core/scenario/topic_pattern.h"

#include <optional>
#include <regex>

namespace offsetlab {

namespace {

// Either way, no pattern can take exponential time: libc++ gives up by itself.
#ifdef __GLIBCXX__
constexpr auto patternSyntax = std::regex::ECMAScript | std::regex_constants::__polynomial;
#else
constexpr auto patternSyntax = std::regex::ECMAScript;
#endif

/// Each one that is nested multiplies the time by the length of the name.
bool hasSeveralLookAheads(const std::string& pattern)
{
    int count = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::string_view rest = std::string_view(pattern).substr(at);
        count += rest.starts_with("(?=") || rest.starts_with("(?!") ? 1 : 0;
    }
    return count > 1;
}

std::optional<bool> tryToMatch(const std::string& pattern, const std::string& name)
{
    if (pattern.empty() || pattern.size() > longestPattern || hasSeveralLookAheads(pattern)) {
        return std::nullopt;
    }
    try {
        return std::regex_match(name, std::regex(pattern, patternSyntax));
    } catch (const std::regex_error&) {
        return std::nullopt;
    }
}

} // namespace

bool isTopicPattern(const std::string& pattern)
{
    return tryToMatch(pattern, {}).has_value();
}

bool matchesTopic(const std::string& pattern, const std::string& name)
{
    return tryToMatch(pattern, name).value_or(false);
}

} // namespace offsetlab
