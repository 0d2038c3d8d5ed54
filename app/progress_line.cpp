#include "app/progress_line.h"

#include <QCoreApplication>
#include <QTextStream>

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h> // Where Windows has isatty.
#else
#include <unistd.h>
#endif

namespace offsetlab {

ProgressLine::ProgressLine()
    : m_onTerminal(isatty(fileno(stderr)) != 0)
{
    m_sinceShown.start();
}

ProgressLine::~ProgressLine()
{
    if (m_width > 0) {
        QTextStream(stderr) << '\r' << QString(m_width, u' ') << '\r';
    }
}

void ProgressLine::show(std::int64_t done, std::int64_t total)
{
    if (m_onTerminal && m_sinceShown.hasExpired(500)) {
        m_sinceShown.start();
        const QString line =
            QCoreApplication::translate("main", "Simulating: %1%")
                .arg(100 * static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total, 1)), 0, 'f',
                     1);
        m_width = line.size();
        QTextStream(stderr) << '\r' << line;
    }
}

} // namespace offsetlab
