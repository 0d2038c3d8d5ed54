#pragma once

#include "ui/session/ui_context.h"
#include "ui/theme/text_line.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace offsetlab {

/// The clock and the commands that move it.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    TransportBar(Session& session, ViewState& view, QWidget* parent = nullptr);

    /// Adds the same commands to a menu.
    void fillMenu(QMenu& menu) const;
    void addMenuButton(QMenu& menu);
    /// Buttons that make way when the bar is short of room.
    void addExtras(const QList<QAction*>& commands);
    void setTheme(const Theme& theme);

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
    QMenu* m_speeds;
    QToolButton* m_speed;
    TextLine* m_clock;
    TextLine* m_tick;
    QAction* m_tickItem = nullptr;
    QList<QAction*> m_extras;
    Theme m_theme;
};

} // namespace offsetlab
