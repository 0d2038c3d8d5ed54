#pragma once

#include "ui/kit/theme.h"
#include "ui/session/preferences.h"
#include "ui/session/view_state.h"

class QAction;
class QMainWindow;
class QMenu;

namespace offsetlab {

class Session;

/// The View menu: zoom, tabs, colours, motion and presenting.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    ViewCommands(const Session& session, ViewState& view, Preferences& preferences, QMainWindow* window);

    void fillMenu(QMenu& menu);
    const QList<QAction*>& tabCommands() const { return m_tabs; }
    /// The three views side by side, and the switch for what Kafka knows.
    QWidget* makeViewSwitch();
    /// A lesson chooses the view itself.
    void setViewsOffered(bool offered);
    void setPresenting(bool presenting);
    QAction* detailsCommand() const { return m_details; }
    QAction* presentCommand() const { return m_present; }

    Theme theme() const;

signals:
    void themeChanged();
    void preferencesChanged();

private:
    void addViews(QMenu& menu);
    void addShowMenu(QMenu& view);
    void followOptions();
    void addThemeMenu(QMenu& view);
    int zoom() const { return m_presenting ? m_presentingZoom : m_preferences.zoomPercent; }
    void setZoom(int percent);

    const Session& m_session;
    ViewState& m_view;
    Preferences& m_preferences;
    QMainWindow* m_window;
    QList<QAction*> m_tabs;
    QList<QAction*> m_views;
    QAction* m_kafkaOnly = nullptr;
    QAction* m_details = nullptr;
    QMenu* m_show = nullptr;
    QWidget* m_switch = nullptr;
    QAction* m_present = nullptr;
    bool m_presenting = false;
    /// Presenting has a zoom of its own, which starts from the size that suits the screen.
    int m_presentingZoom = 100;
};

} // namespace offsetlab
