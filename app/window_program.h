#pragma once

#include "ui/shell/main_window.h"

namespace offsetlab {

/// The window as it is run for a person: with their preferences, their progress and their unsaved work.
class WindowProgram {
public:
    WindowProgram();

    const Session& session() const { return m_session; }
    MainWindow& window() { return m_window; }

    void show(const ScenarioFile& file);
    /// Last, since it may ask a question.
    void startRecovery();

private:
    IniFile m_settings{Preferences::usualPath()};
    Session m_session{{}, Session::Start::Paused};
    MainWindow m_window;
};

} // namespace offsetlab
