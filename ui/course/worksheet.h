#pragma once

#include "core/base/task.h"
#include "ui/session/scenario_file.h"

class QIODevice;
class QWidget;

namespace offsetlab {

enum class Sheet : std::uint8_t { Worksheet, AnswerKey };

/// A lesson as PDF. `file` must be one.
Task<bool> writeWorksheet(ScenarioFile file, Sheet sheet, QIODevice& out);
/// Asks where to put it.
void exportWorksheet(QWidget* window, const ScenarioFile& file, Sheet sheet);

} // namespace offsetlab
