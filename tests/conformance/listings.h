#pragma once

#include <set>
#include <string>

namespace offsetlab::conformance {

/// Every piece of Java that the Code tab can show, without its comments.
std::set<std::string> allListings();

} // namespace offsetlab::conformance
