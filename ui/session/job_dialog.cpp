#include "ui/session/job_dialog.h"

#include "ui/kit/controls.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QProgressBar>
#include <QVBoxLayout>

namespace offsetlab {

JobDialog::JobDialog(QWidget* window, const QString& what)
    : QDialog(window)
    , m_job(new Job(this))
{
    setWindowTitle(tr("Offset Lab"));
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(what);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makeLabel(what));
    layout->addWidget(bar);
    layout->addWidget(buttons);
    setMinimumWidth(30 * fontMetrics().height());

    connect(buttons, &QDialogButtonBox::rejected, this, &JobDialog::reject);
    connect(m_job, &Job::ranOutOfMemory, this, [window] {
        showMessage(window, tr("There is not enough memory for that."), tr("The scene is as it was."));
    });
    connect(m_job, &Job::changed, this, [this, bar] {
        bar->setValue(qRound(m_job->progress() * bar->maximum()));
        if (!m_job->isRunning()) {
            hide();
            deleteLater();
        } else if (!isVisible()) {
            open();
        }
    });
}

void JobDialog::reject()
{
    m_job->cancel();
}

} // namespace offsetlab
