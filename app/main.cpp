#include "app/commands.h"
#include "app/complaints.h"

#include <QCoreApplication>

#include <csignal>
#include <exception>

namespace offsetlab {
namespace {

// Only the command knows whether it needs a display, so the arguments are read before its application is made.
QStringList decode(Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    return QCoreApplication::arguments();
}

ExitStatus start(Arguments arguments)
{
#ifdef Q_OS_UNIX
    // A closed pipe or a limit on file size is then a write that fails, with a cause, and no silent death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    QCoreApplication::setOrganizationName(QStringLiteral("offsetlab"));
    QCoreApplication::setApplicationName(QStringLiteral("offsetlab"));
    QCoreApplication::setApplicationVersion(QStringLiteral(OFFSETLAB_VERSION));

    const auto command = parseCommandLine(decode(arguments));
    if (!command) {
        complain(QCoreApplication::translate("main", "offsetlab: %1\nTry offsetlab --help.").arg(command.error()));
        return ExitStatus::BadInput;
    }
    return std::visit([arguments](const auto& chosen) { return execute(chosen, arguments); }, *command);
}

} // namespace
} // namespace offsetlab

int main(int argc, char* argv[])
{
    try {
        return number(offsetlab::start({argc, argv}));
    } catch (const std::bad_alloc&) {
        offsetlab::complain(QCoreApplication::translate(
            "main", "offsetlab: memory ran out. Try fewer records or groups, or a shorter retention."));
        return number(offsetlab::ExitStatus::BadInput);
    } catch (const std::exception& error) {
        offsetlab::complain(QStringLiteral("offsetlab: ") + QString::fromUtf8(error.what()));
        return number(offsetlab::ExitStatus::BadInput);
    }
}
