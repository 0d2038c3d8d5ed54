#include "app/progress_line.h"

#include "ui/text/sentence.h"

#include <QCoreApplication>
#include <QTextStream>

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h> // Where Windows has isatty.
#else
#include <unistd.h>
#endif

namespace offsetlab {

ProgressLine::ProgressLine(QString advice)
    : m_advice(std::move(advice))
    , m_onTerminal(isatty(fileno(stderr)) != 0)
{
    m_sinceBegun.start();
    m_sinceShown.start();
}

ProgressLine::~ProgressLine()
{
    if (m_width > 0) {
        QTextStream(stderr) << '\r' << QString(m_width, u' ') << '\r';
    }
}

void ProgressLine::show(double done)
{
    if (m_onTerminal && m_sinceShown.hasExpired(500)) {
        m_sinceShown.start();
        const QString line =
            (tr("Simulating: %1%").arg(100 * done, 0, 'f', 1) + QLatin1String("  ") + estimate(done)).trimmed();
        m_width = std::max(m_width, line.size());
        QTextStream(stderr) << '\r' << line.leftJustified(m_width);
    }
}

// It is kept short, since a line that wraps cannot be written over.
QString ProgressLine::estimate(double done) const
{
    if (m_advice.isEmpty() || done <= 0 || !m_sinceBegun.hasExpired(2000)) {
        return {};
    }
    const double minutes = static_cast<double>(m_sinceBegun.elapsed()) / 60'000 / done;
    if (minutes <= 1) {
        return {};
    }
    const bool inHours = minutes >= 120;
    const QString length = inHours ? tr("It will take about %1 h.") : tr("It will take about %1 min.");
    return paragraph({length.arg(inHours ? minutes / 60 : minutes, 0, 'f', 0), m_advice});
}

} // namespace offsetlab
