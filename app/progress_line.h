#pragma once

#include "core/base/task.h"
#include "core/base/types.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QString>

namespace offsetlab {

/// How far a long command has got, on one line of standard error. It stays silent unless that is a terminal.
class ProgressLine {
    Q_DISABLE_COPY_MOVE(ProgressLine)
    Q_DECLARE_TR_FUNCTIONS(ProgressLine)

public:
    /// With `advice`, work that will take over a minute also says how long, and then that.
    explicit ProgressLine(QString advice = {});
    ~ProgressLine();

    /// From 0 to 1.
    void show(double done);
    void show(Millis now, Millis last) { show(std::chrono::duration<double>(now) / std::max(last, Millis{1})); }

    template <typename Result>
    Result follow(Task<Result> task)
    {
        while (task.advance()) {
            show(task.progress().done);
        }
        return task.finish();
    }

private:
    QString estimate(double done) const;

    QString m_advice;
    bool m_onTerminal;
    QElapsedTimer m_sinceBegun;
    QElapsedTimer m_sinceShown;
    qsizetype m_width = 0;
};

} // namespace offsetlab
