#pragma once

#include "ui/kit/theme.h"
#include "ui/session/help_links.h"

#include <QObject>
#include <QPointer>

class QAction;
class QDialog;
class QMainWindow;
class QMenu;

namespace offsetlab {

class GlossaryDialog;

/// The Help menu and its sheets, and the way from any word in the window to the glossary.
class HelpCommands : public QObject, public HelpLinks {
    Q_OBJECT

public:
    explicit HelpCommands(QMainWindow* window);

    /// Closes the sheets, which were made for the old one.
    void setTheme(const Theme& theme);
    void fillMenu(QMenu& menu);

    void lookUp(const QString& term) override;
    void addTerms(QMenu& menu, const QString& text) override;
    void offerTerms(const QString& text, QPoint onScreen) override;
    /// Those of whatever a point of the window says.
    void offerTermsAt(QPoint inWindow);

private:
    void showLegend();
    void showKeys();

    QMainWindow* m_window;
    Theme m_theme;
    QPointer<QDialog> m_legend;
    QPointer<QDialog> m_keys;
    QPointer<GlossaryDialog> m_glossary;
};

} // namespace offsetlab
