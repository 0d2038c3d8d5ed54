#pragma once

#include <QFrame>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include <functional>

// Standard widgets, dressed for the theme's style sheet.

namespace offsetlab {

QFrame* makeCard();
QPushButton* makeButton(const QString& text, const QString& toolTip = {});
/// Reads as text until the pointer is on it.
QPushButton* makeQuietButton(const QString& text, const QString& toolTip = {});
/// Scrolls up and down only when its content cannot be made to fit.
QScrollArea* makeScroller(QLayout* content);

/// Pressing the button opens the menu, without the nested event loop in which Qt's buttons would.
void attachMenu(QPushButton& button, QMenu& menu);
void attachMenu(QToolButton& button, QMenu& menu);

/// Leaves a control unpainted until the pointer is over `card`, or the keyboard or its own menu is on it. It keeps its
/// place, so nothing moves. With `isPlain`, that holds only while it has nothing to tell.
void concealUntilHover(QWidget* control, QWidget* card, std::function<bool()> isPlain = {});

/// Plain text that wraps. `look` is "help", "note", "fault", "name", "code" or "changed".
QLabel* makeLabel(const QString& text, const char* look = "");
/// Plain text, and no buttons yet. It deletes itself when it is closed.
QMessageBox* makeMessage(QWidget* parent, const QString& headline, const QString& text);
void showMessage(QWidget* parent, const QString& headline, const QString& text);

// Qt reads markup in tool tips and mnemonics in menus and buttons. These keep people's own text as it is.
QString plainToolTip(const QString& text);
QString plainLabel(QString text);

} // namespace offsetlab
