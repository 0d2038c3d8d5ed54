#pragma once

#include "core/timeline/sweep.h"
#include "ui/kit/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QFutureWatcher>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>

namespace offsetlab {

/// "Crash at every moment": runs a sweep on another thread, and charts it for each commit mode.
class SweepWindow : public QDialog {
    Q_OBJECT

public:
    /// Starts at once. The scenario must have a consumer.
    SweepWindow(Scenario scenario, const Theme& theme, QWidget* parent = nullptr);
    ~SweepWindow() override;

    const std::vector<Sweep::Trial>& trials() const { return m_trials; }

signals:
    void trialChosen(const offsetlab::WhatIf& whatIf);

private:
    QLayout* makeControls();
    void start();
    void finish();
    void showRunning(bool running);
    QWidget* makePanel(CommitMode mode, std::int64_t highest);

    void saveCsv();

    Scenario m_scenario;
    Theme m_theme;
    QComboBox* m_consumer;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QPushButton* m_run;
    QPushButton* m_cancel;
    QPushButton* m_save;
    QProgressBar* m_progress;
    QLabel* m_status;
    QGridLayout* m_panels;
    QFutureWatcher<std::vector<Sweep::Trial>> m_watcher;
    std::optional<Sweep> m_sweep;
    std::vector<Sweep::Trial> m_trials;
};

} // namespace offsetlab
