#pragma once

#include "core/timeline/what_if.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/session/ui_context.h"

#include <QMainWindow>
#include <QPointer>

namespace offsetlab {

/// Two runs of one scenario side by side, on one clock. A gesture in either is made in both.
class WhatIfWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `common` is what both runs have otherwise than the scene that they come from.
    WhatIfWindow(WhatIf whatIf, std::vector<Tweak> common, const Theme& theme, QWidget* parent = nullptr);
    ~WhatIfWindow() override;

    /// The first run's session holds the clock.
    Session& session(std::size_t side = 0) { return side == 0 ? m_first : m_second; }
    void changeSettings(std::size_t side);
    /// Runs both again up to the same moment, or returns why not.
    QString tweak(std::size_t side, const Tweak& tweak);

signals:
    void runChosen(const offsetlab::Scenario& scenario);

private:
    void openRuns();
    void rebuild();
    void retirePanels();
    QWidget* makeRunPanel(std::size_t side);
    QWidget* makeChart(GroupId group);
    QString describe(const std::vector<Tweak>& tweaks) const;
    void keep(std::size_t side);
    UiContext context(std::size_t side) { return {&session(side), &m_views.at(side), m_theme}; }

    WhatIf m_whatIf;
    std::vector<Tweak> m_common;
    /// The scenario without any tweak. It takes every edit too, so that the two can be made from it again.
    EditedScenario m_base;
    Theme m_theme;
    Session m_first{{}, Session::Start::Paused};
    Session m_second{{}, Session::Start::Paused};
    std::array<ViewState, 2> m_views;
    QPointer<SettingsDialog> m_settingsDialog;
};

} // namespace offsetlab
