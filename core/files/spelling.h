#pragma once

#include <string>
#include <vector>

namespace offsetlab {

/// `; did you mean "X"?` for the closest candidate, or nothing if none is close.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

} // namespace offsetlab
