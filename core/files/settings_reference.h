#pragma once

#include <string>

namespace offsetlab {

/// The settings table as a Markdown page.
std::string settingsReference();

} // namespace offsetlab
