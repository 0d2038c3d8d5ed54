#pragma once

#include "tests/runner/paths.h"

#include <QProcess>

#include <functional>

namespace offsetlab::test {

struct Result {
    int status = -1;
    QString out;
    QString err;
};

/// Runs the real program with no display to be found. `prepare` can change how it is started.
inline Result runProgram(const QStringList& arguments, const std::function<void(QProcess&)>& prepare = {})
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    if (prepare) {
        prepare(process);
    }
    process.start(programPath(), arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace offsetlab::test
