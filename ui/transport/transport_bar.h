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
    /// Buttons that make way when the bar is short of room.
    void addExtras(const QList<QAction*>& commands);
    void setTheme(const Theme& theme);
    /// Without the commands that would take a lesson or a challenge off its course, or take its keys.
    void setFreedom(Freedom freedom);
    void setExtrasWanted(bool wanted);
    /// It has no button, so its window must take its shortcut.
    QAction* previousEventCommand() const { return m_previousEvent; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QAction* addCommand(const QString& text, const QString& tip, const QKeySequence& shortcut);
    void fitWidth();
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
    TextLine* m_tick;
    QAction* m_tickItem = nullptr;
    QAction* m_speedItem = nullptr;
    QList<QAction*> m_extras;
    bool m_extrasWanted = true;
    Theme m_theme;
};

} // namespace offsetlab
