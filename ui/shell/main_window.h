#pragma once

#include "ui/dialogs/builder.h"
#include "ui/documents/file_commands.h"
#include "ui/session/preferences.h"
#include "ui/transport/timeline_bar.h"
#include "ui/transport/transport_bar.h"
#include "ui/what_if/what_if_commands.h"
#include "ui/workspace/workspace.h"

#include <QMainWindow>

class QActionGroup;
class QDockWidget;

namespace offsetlab {

class AuthorCommands;
class ClassCommands;
class CourseCommands;
class Guide;
class HelpCommands;
class Lab;
class LinkCommands;
class RealClientCommands;
class PracticeCommands;
class ViewCommands;

/// Assembles the menus, the bars and the workspace around a session, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Session& session, const Preferences& preferences, QWidget* parent = nullptr);
    ~MainWindow() override;

    FileCommands& files() const { return *m_files; }
    CourseCommands& course() const { return *m_course; }
    PracticeCommands& practice() const { return *m_practice; }
    ClassCommands& classwork() const { return *m_classwork; }
    AuthorCommands& authoring() const { return *m_authoring; }
    LinkCommands& links() const { return *m_links; }
    RealClientCommands& realClients() const { return *m_realClients; }
    Lab& lab() const { return *m_lab; }
    ViewState& view() { return m_view; }

    void stopPresenting();
    void setVisible(bool visible) override;

signals:
    void preferencesChanged(const offsetlab::Preferences& preferences);

protected:
    void closeEvent(QCloseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addLessonsMenu();
    /// Pasting a table into the window does the same.
    QAction* makeImportCommand();
    void addCourse();
    /// Of a lesson or a challenge, or of the step that is being written; null in free play.
    Guide* guide() const;
    void showGuide();
    void offerLessons();
    void buildGuidePanel();
    void followGuide();
    void showTitle();

    void applyTheme();
    UiContext panelContext();
    void dropWorkspace();
    /// Builds one, unless the one that it has will do.
    void arrangeWorkspace();
    void chooseView();

    Session& m_session;
    Preferences m_preferences;
    ViewState m_view;
    TransportBar* m_transport;
    TimelineBar* m_timeline;
    FileCommands* m_files;
    Builder* m_builder;
    WhatIfCommands* m_whatIf;
    CourseCommands* m_course = nullptr;
    PracticeCommands* m_practice = nullptr;
    ClassCommands* m_classwork = nullptr;
    AuthorCommands* m_authoring = nullptr;
    LinkCommands* m_links = nullptr;
    RealClientCommands* m_realClients = nullptr;
    Lab* m_lab = nullptr;
    HelpCommands* m_help;
    ViewCommands* m_viewCommands;
    QDockWidget* m_guideDock;
    /// The commands that a challenge leaves out, and those that a lesson leaves out as well.
    QActionGroup* m_notInChallenge;
    QActionGroup* m_notInLesson;
    QAction* m_lessonsButton = nullptr;
    Workspace* m_workspace = nullptr;
};

} // namespace offsetlab
