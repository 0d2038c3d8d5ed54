#pragma once

#include "app/commands.h"
#include "ui/session/writing.h"

namespace offsetlab {

/// `output` is what -o was given: a path, or "-" for standard output.
ExitStatus writeOrComplain(const QString& output, const Writer& write);
ExitStatus printOrComplain(const QString& text);

/// Returns whether writing to `output` would destroy `input`.
bool complainIfOverwrites(const QString& output, const QString& input);

} // namespace offsetlab
