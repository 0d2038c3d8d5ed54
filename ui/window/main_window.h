#pragma once

#include "ui/window/preferences.h"
#include "ui/window/transport_bar.h"
#include "ui/window/workspace.h"

#include <QMainWindow>
#include <QPointer>

namespace offsetlab {

/// Assembles the menus, the transport bar and the workspace around a session, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Session& session, const Preferences& preferences, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Says why if it cannot, and then leaves the running scene as it is.
    void openFile(const QString& path);
    void showWarnings(const QStringList& warnings);

signals:
    void preferencesChanged(const offsetlab::Preferences& preferences);

private:
    void addFileMenu();
    void addViewMenu();
    void addHelpMenu();
    void chooseFile();
    void showLegend();
    void showMessage(const QString& headline, const QString& text);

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
    QPointer<Workspace> m_workspace;
    QPointer<QDialog> m_legend;
    QAction* m_firstLook = nullptr;
    QAction* m_openingScene = nullptr;
    QAction* m_showLegend = nullptr;
    QAction* m_present = nullptr;
    bool m_presenting = false;
    /// Presenting has a zoom of its own, which starts from the size that suits the screen.
    int m_presentingZoom = 100;
    bool m_hasCrashed = false;
    bool m_hasDragged = false;
};

} // namespace offsetlab
