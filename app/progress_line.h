#pragma once

#include "core/base/types.h"

#include <QElapsedTimer>
#include <QString>

namespace offsetlab {

/// How far a long command has got, on one line of standard error. It stays silent unless that is a terminal.
class ProgressLine {
    Q_DISABLE_COPY_MOVE(ProgressLine)

public:
    ProgressLine();
    ~ProgressLine();

    void show(std::int64_t done, std::int64_t total);

private:
    bool m_onTerminal;
    QElapsedTimer m_sinceShown;
    qsizetype m_width = 0;
};

} // namespace offsetlab
