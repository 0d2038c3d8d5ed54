#pragma once

#include "ui/session/terminal_session.h"
#include "ui/session/ui_context.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTextEdit>

namespace offsetlab {

/// Kafka's command-line tools: what they have printed, above the line that is being typed.
class TerminalView : public QWidget {
    Q_OBJECT

public:
    explicit TerminalView(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

private:
    void showAll();
    void append(const QList<TerminalSession::Line>& lines);
    void showPrompt();

    TerminalSession& m_terminal;
    Colours m_colours;
    QTextEdit* m_output;
    QLabel* m_prompt;
    QLineEdit* m_field;
    QPushButton* m_stop;
};

} // namespace offsetlab
