#include "app/commands.h"
#include "app/complaints.h"
#include "app/console.h"

#include <QCoreApplication>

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
    offsetlab::prepareConsole();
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
