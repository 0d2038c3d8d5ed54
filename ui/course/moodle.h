#pragma once

#include "core/base/task.h"
#include "ui/session/scenario_file.h"

class QIODevice;

namespace offsetlab {

/// A quiz's questions as multiple choice with pictures, in a category for each skill. `seed` goes into their names.
Task<bool> writeMoodleXml(ScenarioFile quiz, std::int64_t seed, QIODevice& out);

} // namespace offsetlab
