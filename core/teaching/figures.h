#pragma once

#include <optional>
#include <string_view>

namespace offsetlab {

class Timeline;

/// A figure of a run as it stands, by a name such as `billing.P0.committed` or `default.session.timeout.ms`. What it
/// belongs to may be left out where there is only one. None if the name fits nothing, or several things that differ.
std::optional<double> figureNamed(const Timeline& timeline, std::string_view name);

} // namespace offsetlab
