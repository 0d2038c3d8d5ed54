#pragma once

#include <string>

namespace offsetlab {

inline constexpr std::size_t longestPattern = 200;

/// A regular expression of no more than that length, with no back-reference and one look-ahead at most.
bool isTopicPattern(const std::string& pattern);
/// The whole name must match, as in Kafka. What is no pattern matches nothing.
bool matchesTopic(const std::string& pattern, const std::string& name);

} // namespace offsetlab
