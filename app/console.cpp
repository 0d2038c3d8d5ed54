#include "app/console.h"

#include <QtGlobal>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>
#endif

namespace offsetlab {

void prepareConsole()
{
#ifdef Q_OS_WIN
    if (fileno(stdout) >= 0) {
        // As text, a picture that is written there would have its bytes taken for line ends.
        _setmode(fileno(stdout), _O_BINARY);
    }
    // The code page is the terminal's, and outlasts this program.
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(before); });
#else
    // A closed pipe or a limit on file size is then a write that fails, with a cause, and no silent death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool hasConsole()
{
    return fileno(stderr) >= 0;
}

} // namespace offsetlab
