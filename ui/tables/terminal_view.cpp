#include "ui/tables/terminal_view.h"

#include "ui/kit/controls.h"
#include "ui/tables/command_field.h"
#include "ui/text/fonts.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QScrollBar>

namespace offsetlab {

TerminalView::TerminalView(const UiContext& context, QWidget* parent)
    : QWidget(parent)
    , m_terminal(context.session->terminal())
    , m_output(new QTextEdit)
    , m_prompt(makeLabel({}))
    , m_field(new CommandField(m_terminal))
    , m_stop(makeButton(tr("Stop the tool"), tr("Ctrl+C")))
{
    m_terminal.setMayChangeScene(context.shows(Control::Terminal));
    m_output->setObjectName("terminalOutput");
    m_output->setAccessibleName(tr("What the tools have printed"));
    m_output->setPlaceholderText(
        tr("Kafka's own tools work on the scene here. Type help, or begin with kafka- and press Tab."));
    m_output->setReadOnly(true);
    m_output->setFrameShape(QFrame::NoFrame);
    m_output->document()->setMaximumBlockCount(TerminalSession::linesKept);
    setFocusProxy(m_field);

    auto* row = new QHBoxLayout;
    row->addWidget(m_prompt);
    row->addWidget(m_field, 1);
    row->addWidget(m_stop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(context.theme.px(3));
    layout->addWidget(m_output, 1);
    layout->addLayout(row);

    connect(m_stop, &QPushButton::clicked, m_field, qOverload<>(&QWidget::setFocus));
    connect(m_stop, &QPushButton::clicked, &m_terminal, &TerminalSession::interrupt);
    connect(&m_terminal, &TerminalSession::printed, this, &TerminalView::append);
    connect(&m_terminal, &TerminalSession::cleared, this, &TerminalView::showAll);
    connect(&m_terminal, &TerminalSession::doingChanged, this, &TerminalView::showPrompt);
    setTheme(context.theme);
    showPrompt();
}

void TerminalView::setTheme(const Theme& theme)
{
    m_colours = theme.colours;
    // The window's style sheet would override a font that was merely set.
    setStyleSheet(phrase(QStringLiteral("QTextEdit, QLineEdit, QLabel { font-family: '%1'; font-size: %2px; } "
                                        "QTextEdit { border: none; padding: 0; }"),
                         codeFont().family(), theme.textPx(13)));
    showAll();
}

void TerminalView::showAll()
{
    m_output->clear();
    append(m_terminal.lines());
}

void TerminalView::append(const QList<TerminalSession::Line>& lines)
{
    using enum TerminalSession::Line::Kind;
    QScrollBar* scroller = m_output->verticalScrollBar();
    const bool isTyped = !lines.isEmpty() && lines.first().kind == Typed;
    const bool followsEnd = isTyped || scroller->value() == scroller->maximum();
    QTextCursor cursor(m_output->document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    for (const TerminalSession::Line& line : lines) {
        if (!m_output->document()->isEmpty()) {
            cursor.insertBlock();
        }
        // Sentences wrap, and the rows of a table do not.
        QTextBlockFormat block;
        block.setNonBreakableLines(line.kind == Printed && line.text.contains(QLatin1String("  ")));
        cursor.setBlockFormat(block);
        QTextCharFormat format;
        format.setForeground(std::array{m_colours.accent, m_colours.ink, m_colours.caution}.at(indexOf(line.kind)));
        cursor.insertText(line.text, format);
    }
    cursor.endEditBlock();
    if (followsEnd) {
        scroller->setValue(scroller->maximum());
    }
    if (isTyped) {
        m_output->horizontalScrollBar()->setValue(0);
    }
}

void TerminalView::showPrompt()
{
    const std::array hints{QString(), tr("Each line is one record"), tr("It prints what arrives while the clock runs")};
    m_prompt->setText(m_terminal.prompt().trimmed());
    m_field->setPlaceholderText(hints.at(indexOf(m_terminal.doing())));
    m_stop->setVisible(m_terminal.doing() != tools::Terminal::Doing::Nothing);
}

} // namespace offsetlab
