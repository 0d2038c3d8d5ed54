#pragma once

#include <set>
#include <string>

namespace offsetlab::conformance {

/// The programs that the Code tab gives: every shape of loop, and every setting under both protocols.
std::set<std::string> allListings();

} // namespace offsetlab::conformance
