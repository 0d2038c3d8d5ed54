#pragma once

#include "core/timeline/sweep.h"
#include "ui/kit/theme.h"
#include "ui/session/job.h"

#include <QComboBox>
#include <QDialog>
#include <QElapsedTimer>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>

namespace offsetlab {

/// "Crash at every moment": runs a sweep as a job, and charts it for each commit mode.
class SweepWindow : public QDialog {
    Q_OBJECT

public:
    /// Starts at once, unless the sweep would be long. The scenario must have a consumer.
    SweepWindow(Scenario scenario, const Theme& theme, QWidget* parent = nullptr);

    const std::vector<Sweep::Trial>& trials() const { return m_trials; }

signals:
    void trialChosen(const offsetlab::WhatIf& whatIf);

private:
    QLayout* makeControls();
    void start();
    void consider(const Sweep::Estimate& estimate);
    void run();
    void finish(std::vector<Sweep::Trial> trials);
    void cancel();
    void showProgress();
    void offer(bool offered);
    QWidget* makePanel(Sweep::Mode mode, std::int64_t highest);

    void saveCsv();

    Scenario m_scenario;
    Theme m_theme;
    QComboBox* m_victim;
    QLineEdit* m_step;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QPushButton* m_run;
    QPushButton* m_cancel;
    QPushButton* m_save;
    // Offered in place of a sweep that would be long.
    QPushButton* m_coarser;
    QPushButton* m_anyway;
    Millis m_coarserStep{};
    QProgressBar* m_progress;
    QLabel* m_status;
    QGridLayout* m_panels;
    std::optional<Sweep> m_sweep;
    /// After the sweep, which its task refers to.
    Job m_job;
    QElapsedTimer m_sinceStart;
    std::vector<Sweep::Trial> m_trials;
};

} // namespace offsetlab
