#pragma once

#include "ui/session/terminal_session.h"

#include <QLineEdit>

namespace offsetlab {

/// The line that is typed into a terminal, with a shell's keys: Up and Down, Tab, and Ctrl+C.
class CommandField : public QLineEdit {
    Q_OBJECT

public:
    explicit CommandField(TerminalSession& terminal, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;

private:
    /// What the key does here, or nothing if it does what it does in any field.
    std::function<void()> commandFor(const QKeyEvent& key);
    void submit();
    void recall(qsizetype stepsBack);

    TerminalSession& m_terminal;
    qsizetype m_stepsBack = 0;
    /// What had been typed before the first step back.
    QString m_draft;
};

} // namespace offsetlab
