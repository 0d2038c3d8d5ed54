#pragma once

#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace offsetlab {

/// How much of the window is the viewer's to use.
enum class Freedom : std::uint8_t { Lesson, Challenge, Whole };

/// The clock and the commands that move it.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    TransportBar(Session& session, ViewState& view, QWidget* parent = nullptr);

    /// Adds the same commands to a menu.
    void fillMenu(QMenu& menu) const;
    /// Returns the button's place on the bar.
    QAction* addMenuButton(QMenu& menu);
    /// Adds to the Step button's menu.
    void addSteps(const QList<QAction*>& commands, QMenu* pauseOn);
    /// Between the clock and the buttons at the right.
    /// Beside the clock.
    void addSign(QAction* sign) { insertAction(m_gap, sign); }
    void addCentrepiece(QWidget* widget);
    void setTheme(const Theme& theme);
    /// Without the commands that would take a lesson or a challenge off its course, or take its keys.
    void setFreedom(Freedom freedom, bool hasClicker = true);
    /// They have no buttons, so their window must take their shortcuts.
    QList<QAction*> stepCommands() const { return m_steps + QList{m_previousEvent}; }

private:
    QAction* makeCommand(const QString& text, const QString& tip, const QKeySequence& shortcut);
    void buildSpeedMenu();
    void stepSpeed(int notches);
    void showPlayback();
    void showTime();

    Session& m_session;
    QAction* m_play;
    QList<QAction*> m_steps;
    QAction* m_previousEvent;
    QMenu* m_speeds;
    QToolButton* m_speed;
    TextLine* m_clock;
    QMenu* m_stepMenu;
    QAction* m_stepItem = nullptr;
    QAction* m_speedItem = nullptr;
    QAction* m_gap = nullptr;
    Theme m_theme;
};

} // namespace offsetlab
