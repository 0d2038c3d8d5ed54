#pragma once

#include "ui/session/job.h"

#include <QDialog>

namespace offsetlab {

/// Shows how far a job has got, and can cancel it. It stays hidden if the job ends in its first slice.
class JobDialog : public QDialog {
    Q_OBJECT

public:
    /// While it shows, `window` takes no other gesture. `done` is not called if it is cancelled.
    template <typename Result, typename Done>
    static void run(QWidget* window, const QString& what, Task<Result> task, Done done)
    {
        auto* dialog = new JobDialog(window, what);
        dialog->m_job->start(std::move(task), std::move(done));
    }

    void reject() override;

private:
    JobDialog(QWidget* window, const QString& what);

    Job* m_job;
};

} // namespace offsetlab
