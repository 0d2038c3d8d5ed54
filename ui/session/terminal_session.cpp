#include "ui/session/terminal_session.h"

#include "core/tools/completion.h"
#include "ui/session/session.h"
#include "ui/text/narrator.h"
#include "ui/text/words.h"

namespace offsetlab {

using Doing = tools::Terminal::Doing;

TerminalSession::TerminalSession(Session& session)
    : m_session(session)
{
    // Later, since the console consumer may end by acting on the scene, which has yet to tell everyone of its change.
    m_followTimer.setSingleShot(true);
    connect(&m_followTimer, &QTimer::timeout, this, &TerminalSession::follow);
    connect(&session, &Session::changed, this, [this] {
        if (doing() == Doing::Consuming) {
            m_followTimer.start(0);
        }
    });
    connect(&session, &Session::opened, this, &TerminalSession::reset);
}

QString TerminalSession::prompt() const
{
    const std::array prompts{QStringLiteral("$ "), QStringLiteral(">"), QString()};
    return prompts.at(indexOf(doing()));
}

void TerminalSession::enter(const QString& line)
{
    print(Line::Kind::Typed, prompt() + line);
    if (doing() == Doing::Nothing && !line.trimmed().isEmpty()) {
        m_history.removeAll(line);
        m_history << line;
        if (line.trimmed() == QLatin1String("clear")) {
            m_lines.clear();
            emit cleared();
            return;
        }
    }
    take(m_terminal.enter(line.toStdString(), cluster()));
    follow();
}

void TerminalSession::interrupt()
{
    print(Line::Kind::Typed, prompt() + QStringLiteral("^C"));
    take(m_terminal.interrupt(cluster()));
}

QString TerminalSession::complete(const QString& line)
{
    const tools::Completion completion = tools::complete(line.toStdString(), m_session.world());
    if (asText(completion.line) == line && !completion.choices.empty()) {
        QStringList choices;
        std::ranges::transform(completion.choices, std::back_inserter(choices), &QString::fromStdString);
        print(Line::Kind::Remark, choices.join(QLatin1String("  ")));
    }
    return asText(completion.line);
}

tools::Cluster TerminalSession::cluster() const
{
    return {m_session.world(), m_startDate};
}

void TerminalSession::reset()
{
    m_terminal = {};
    m_lines.clear();
    setStartDate(QDateTime::currentDateTimeUtc().addMSecs(-m_session.timeline().clock().now.count()));
    emit cleared();
    emit doingChanged();
}

void TerminalSession::follow()
{
    if (doing() == Doing::Consuming) {
        take(m_terminal.follow(cluster()));
    }
    if (m_terminal.isBehind()) {
        m_followTimer.start(20);
    }
}

void TerminalSession::take(const tools::Response& response)
{
    if (!response.actions.empty() && !m_mayChangeScene) {
        print(Line::Kind::Remark, tr("That would change the scene, and here the terminal is only for looking."));
    } else {
        if (!response.text.empty()) {
            print(Line::Kind::Printed, asText(response.text).chopped(1));
        }
        if (!response.remark.empty() || response.refusal) {
            print(Line::Kind::Remark, response.refusal
                                          ? phrase(tr("Nothing was changed. %1"), Narrator::explain(*response.refusal))
                                          : asText(response.remark));
        }
        if (!response.actions.empty()) {
            m_session.performAll(response.actions);
        }
    }
    emit doingChanged();
}

void TerminalSession::print(Line::Kind kind, const QString& text)
{
    QList<Line> lines;
    for (const QString& line : text.split(u'\n')) {
        lines.append({kind, line});
    }
    m_lines += lines;
    m_lines.remove(0, std::max<qsizetype>(0, m_lines.size() - linesKept));
    emit printed(lines);
}

} // namespace offsetlab
