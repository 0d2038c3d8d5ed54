#pragma once

#include "core/teaching/control.h"
#include "ui/dialogs/builder.h"
#include "ui/documents/file_commands.h"
#include "ui/transport/timeline_bar.h"
#include "ui/what_if/what_if_commands.h"
#include "ui/shell/preferences.h"
#include "ui/transport/transport_bar.h"
#include "ui/workspace/workspace.h"

#include <QMainWindow>
#include <QPointer>

class QActionGroup;
class QDockWidget;

namespace offsetlab {

class CourseCommands;
class HelpCommands;

/// Assembles the menus, the bars and the workspace around a session, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Session& session, const Preferences& preferences, QWidget* parent = nullptr);
    ~MainWindow() override;

    FileCommands& files() const { return *m_files; }
    CourseCommands& course() const { return *m_course; }

signals:
    void preferencesChanged(const offsetlab::Preferences& preferences);

protected:
    void closeEvent(QCloseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addViewMenu();
    void addThemeMenu(QMenu& view);
    void showGuide();
    void buildGuidePanel();
    void followGuide();
    void showTitle();

    void applyTheme();
    void dropWorkspace();
    void buildWorkspace();
    void setZoom(int percent);
    void setPresenting(bool presenting);
    void setHintShown(bool shown);
    void noteGesture(const Action& action);
    Theme theme() const;

    Session& m_session;
    Preferences m_preferences;
    ViewState m_view;
    TransportBar* m_transport;
    TimelineBar* m_timeline;
    FileCommands* m_files;
    Builder* m_builder;
    WhatIfCommands* m_whatIf;
    CourseCommands* m_course;
    HelpCommands* m_help;
    QDockWidget* m_guideDock;
    /// The commands that a challenge leaves out, and those that a lesson leaves out as well.
    QActionGroup* m_notInChallenge;
    QActionGroup* m_notInLesson;
    /// What the workspace was built for.
    std::optional<WindowParts> m_windowParts;
    QPointer<Workspace> m_workspace;

    QAction* m_present = nullptr;
    bool m_presenting = false;
    /// Presenting has a zoom of its own, which starts from the size that suits the screen.
    int m_presentingZoom = 100;
    bool m_hasCrashed = false;
    bool m_hasDragged = false;
};

} // namespace offsetlab
