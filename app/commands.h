#pragma once

#include "app/command_line.h"

namespace offsetlab {

enum class ExitStatus : std::uint8_t { Done = 0, ExpectationFailed = 1, BadInput = 2 };

/// The program's own arguments, for whichever kind of Qt application a command needs.
struct Arguments {
    int& count;
    char** values;
};

ExitStatus execute(const ShowWindow& command, Arguments arguments);
ExitStatus execute(const ServeClients& command, Arguments arguments);
ExitStatus execute(const RunHeadless& command, Arguments arguments);
ExitStatus execute(const SweepCrashes& command, Arguments arguments);
ExitStatus execute(const RenderImage& command, Arguments arguments);
ExitStatus execute(const ExportTable& command, Arguments arguments);
ExitStatus execute(const ExportWorksheet& command, Arguments arguments);
ExitStatus execute(const ExportProgress& command, Arguments arguments);
ExitStatus execute(const ExportQuiz& command, Arguments arguments);
ExitStatus execute(const ReportClass& command, Arguments arguments);
ExitStatus execute(const ImportScene& command, Arguments arguments);
ExitStatus execute(const ListCourse& command, Arguments arguments);
ExitStatus execute(const PrintText& command, Arguments arguments);

} // namespace offsetlab
