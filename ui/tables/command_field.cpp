#include "ui/tables/command_field.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace offsetlab {

CommandField::CommandField(TerminalSession& terminal, QWidget* parent)
    : QLineEdit(parent)
    , m_terminal(terminal)
{
    setObjectName("commandField");
    setAccessibleName(tr("Command"));
}

bool CommandField::event(QEvent* event)
{
    // With nothing typed, undo and redo are the window's, and take back a command.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        event->type() == QEvent::ShortcutOverride && text().isEmpty()
        && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) || key->key() == Qt::Key_Y)
        && key->modifiers().testFlag(Qt::ControlModifier)) {
        return false;
    }
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride) {
        if (const std::function<void()> command = commandFor(*dynamic_cast<QKeyEvent*>(event))) {
            if (event->type() == QEvent::KeyPress) {
                command();
            }
            event->accept();
            return true;
        }
    }
    return QLineEdit::event(event);
}

std::function<void()> CommandField::commandFor(const QKeyEvent& key)
{
    const bool isAtPrompt = m_terminal.doing() == tools::Terminal::Doing::Nothing;
    const bool hasControl = key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::MetaModifier);
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
        return [this] { submit(); };
    }
    if (hasControl && ((key.key() == Qt::Key_C && !hasSelectedText()) || (key.key() == Qt::Key_D && !isAtPrompt))) {
        return [this] {
            clear();
            m_terminal.interrupt();
        };
    }
    if (isAtPrompt && (key.key() == Qt::Key_Up || key.key() == Qt::Key_Down)) {
        return [this, step = key.key() == Qt::Key_Up ? 1 : -1] { recall(m_stepsBack + step); };
    }
    // In an empty field it moves on, so that the keyboard is never trapped.
    if (key.key() == Qt::Key_Tab && key.modifiers() == Qt::NoModifier && !text().isEmpty()) {
        return [this, isAtPrompt] { isAtPrompt ? setText(m_terminal.complete(text())) : insert(QStringLiteral("\t")); };
    }
    return {};
}

void CommandField::submit()
{
    if (m_terminal.doing() == tools::Terminal::Doing::Nothing && text().trimmed().endsWith(u'\\')) {
        // A shell would wait for the rest.
        setText(text().trimmed().chopped(1));
        return;
    }
    static const QRegularExpression continued(QStringLiteral(R"(\\[ \t]*\r?\n)"));
    static const QRegularExpression lineEnd(QStringLiteral(R"(\r?\n)"));
    const QStringList lines = text().remove(continued).split(lineEnd);
    // Unlike clear(), this cannot be undone.
    setText({});
    m_stepsBack = 0;
    // A command may replace this very field, so nothing of it is touched from here on.
    TerminalSession& terminal = m_terminal;
    for (const QString& line : lines) {
        if (!line.isEmpty() || lines.size() == 1) {
            terminal.enter(line);
        }
    }
}

void CommandField::recall(qsizetype stepsBack)
{
    const QStringList& history = m_terminal.history();
    m_draft = m_stepsBack == 0 ? text() : m_draft;
    m_stepsBack = std::clamp<qsizetype>(stepsBack, 0, history.size());
    setText(m_stepsBack == 0 ? m_draft : history.at(history.size() - m_stepsBack));
}

} // namespace offsetlab
