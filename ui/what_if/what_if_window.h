#pragma once

#include "core/experiment/what_if.h"
#include "ui/session/ui_context.h"

#include <QDialog>
#include <QMainWindow>
#include <QPointer>

namespace offsetlab {

/// Two runs of one scenario side by side, on one clock. A gesture in either is made in both.
class WhatIfWindow : public QMainWindow {
    Q_OBJECT

public:
    WhatIfWindow(WhatIf whatIf, const Theme& theme, QWidget* parent = nullptr);
    ~WhatIfWindow() override;

    /// The first run's session holds the clock.
    Session& session(std::size_t side = 0) { return side == 0 ? m_first : m_second; }
    const WhatIf& whatIf() const { return m_whatIf; }
    void changeSettings(std::size_t side);
    /// Runs both again up to the same moment, or returns why not.
    QString tweak(std::size_t side, const Tweak& tweak);

signals:
    void runChosen(const offsetlab::Scenario& scenario);

private:
    void keepGestures();
    void openRuns();
    void rebuild();
    QWidget* makeRunPanel(std::size_t side);
    QWidget* makeChart(GroupId group);
    QString describe(std::size_t side) const;
    UiContext context(std::size_t side) { return {&session(side), &m_views.at(side), m_theme}; }

    WhatIf m_whatIf;
    Theme m_theme;
    Session m_first{{}, Session::Start::Paused};
    Session m_second{{}, Session::Start::Paused};
    std::array<ViewState, 2> m_views;
    QPointer<QDialog> m_settingsDialog;
};

} // namespace offsetlab
