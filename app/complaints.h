#pragma once

#include "ui/session/scenario_file.h"

namespace offsetlab {

class World;

/// Writes a line to standard error.
void complain(const QString& message);

/// Faults go to standard error. A name that is no file may be that of a built-in lesson or challenge.
std::optional<ScenarioFile> openOrComplain(const QString& path);
/// The same for a file that is to be run, so a setting that the simulator cannot honour is a fault too.
std::optional<ScenarioFile> loadOrComplain(const QString& path, std::optional<std::int64_t> seed = {});

/// Returns whether the run has stopped at a limit.
bool complainIfHalted(const QString& path, const World& world);

} // namespace offsetlab
