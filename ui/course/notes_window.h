#pragma once

#include "ui/kit/theme.h"

#include <QWidget>

class QTextBrowser;

namespace offsetlab {

class LessonPlayer;

/// For the teacher's own screen: the step's notes and answer, and what comes next. It never takes the clicker's keys.
class NotesWindow : public QWidget {
    Q_OBJECT

public:
    /// It is to be deleted with the player.
    NotesWindow(const LessonPlayer& player, const Theme& theme, QWidget* presenter);

    /// One that `presenter` is not on, the main one first; null if there is no other.
    static QScreen* screenBeside(const QWidget& presenter);
    void showOn(QScreen& screen);

signals:
    void dismissed();

protected:
    void closeEvent(QCloseEvent* /*event*/) override { emit dismissed(); }

private:
    void refresh();

    const LessonPlayer& m_player;
    QTextBrowser* m_text;
};

} // namespace offsetlab
