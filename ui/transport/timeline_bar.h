#pragma once

#include "ui/transport/scrubber.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace offsetlab {

/// The timeline, with the commands that travel along it, undo, and the choice of what to pause on.
class TimelineBar : public QToolBar {
    Q_OBJECT

public:
    explicit TimelineBar(Session& session, QWidget* parent = nullptr);

    /// For a menu, or for a window without one to take their shortcuts.
    QList<QAction*> travelCommands() const { return {m_stepBack, m_previous, m_next, m_start, m_present, m_forget}; }
    QList<QAction*> undoCommands() const { return {m_undo, m_redo}; }
    QMenu* pauseMenu() const { return m_pauseMenu; }
    void setTheme(const Theme& theme);

private:
    QAction* makeCommand(const QString& text, const QKeySequence& shortcut, const std::function<void()>& run);
    void buildPauseMenu();
    void showPauseRule();
    void refresh();

    Session& m_session;
    QAction* m_stepBack;
    QAction* m_previous;
    QAction* m_next;
    QAction* m_start;
    QAction* m_present;
    QAction* m_forget;
    QAction* m_undo;
    QAction* m_redo;
    Scrubber* m_scrubber;
    QToolButton* m_pastSign;
    QToolButton* m_pauseButton;
    QMenu* m_pauseMenu;
    QAction* m_pauseItem = nullptr;
};

} // namespace offsetlab
