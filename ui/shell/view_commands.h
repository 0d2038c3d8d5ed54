#pragma once

#include "ui/kit/theme.h"
#include "ui/session/preferences.h"
#include "ui/session/view_state.h"

class QAction;
class QMainWindow;
class QMenu;

namespace offsetlab {

/// The View menu: zoom, tabs, colours, motion and presenting.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    ViewCommands(ViewState& view, Preferences& preferences, QMainWindow* window);

    void fillMenu(QMenu& menu);
    const QList<QAction*>& tabCommands() const { return m_tabs; }
    QAction* presentCommand() const { return m_present; }

    Theme theme() const;

signals:
    void themeChanged();
    void preferencesChanged();

private:
    void addThemeMenu(QMenu& view);
    int zoom() const { return m_presenting ? m_presentingZoom : m_preferences.zoomPercent; }
    void setZoom(int percent);
    void setPresenting(bool presenting);

    ViewState& m_view;
    Preferences& m_preferences;
    QMainWindow* m_window;
    QList<QAction*> m_tabs;
    QAction* m_present = nullptr;
    bool m_presenting = false;
    /// Presenting has a zoom of its own, which starts from the size that suits the screen.
    int m_presentingZoom = 100;
};

} // namespace offsetlab
