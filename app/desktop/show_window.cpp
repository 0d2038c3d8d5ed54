#include "app/commands.h"
#include "app/complaints.h"
#include "app/console.h"
#include "app/window_program.h"
#include "ui/shell/link_commands.h"
#include "ui/shell/real_client_commands.h"

#include <QApplication>

#include <array>

namespace offsetlab {
namespace {

// Without one, Qt aborts and advises reinstalling.
bool hasDisplay()
{
    return QSysInfo::kernelType() != QLatin1String("linux")
           || !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                   qEnvironmentVariableIsEmpty);
}

} // namespace

ExitStatus execute(const ShowWindow& command, Arguments arguments)
{
    const bool isLink = Link::isMeant(command.file) && !QFile::exists(command.file);
    if (const QString fault = isLink && hasConsole() ? LinkCommands::faultOf(command.file) : QString();
        !fault.isEmpty()) {
        complain(QCoreApplication::translate("main", "offsetlab: that link could not be opened. %1").arg(fault));
        return ExitStatus::BadInput;
    }
    const std::optional<ScenarioFile> file =
        command.file.isEmpty() || isLink ? ScenarioFile::openingScene() : openOrComplain(command.file);
    if (!file && hasConsole()) {
        return ExitStatus::BadInput;
    }
    if (command.port && file && (file->isGuided() || file->assignment)) {
        complain(QCoreApplication::translate(
            "main", "offsetlab: --listen goes with a scenario, and not with a lesson, a challenge or an assignment."));
        return ExitStatus::BadInput;
    }
    if (!hasDisplay()) {
        complain(QCoreApplication::translate(
            "main", "offsetlab: there is no display to open the window on. The commands run and render need none."));
        return ExitStatus::BadInput;
    }
    const QApplication application(arguments.count, arguments.values);
    applyBaseLook();
    WindowProgram program;
    program.show(file ? *file : ScenarioFile::openingScene());
    if (isLink) {
        program.window().links().open(command.file);
    } else if (!file) {
        // Nobody has seen the complaint, so the window makes it again.
        program.window().files().openFile(command.file);
    }
    if (command.port) {
        program.window().realClients().listen(*command.port);
    }
    program.startRecovery();
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace offsetlab
