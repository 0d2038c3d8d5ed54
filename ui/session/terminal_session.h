#pragma once

#include "core/tools/terminal.h"

#include <QDateTime>
#include <QObject>
#include <QTimer>

namespace offsetlab {

class Session;

/// What has been typed and printed, and the tool that is running. It outlasts the tab that shows it.
class TerminalSession : public QObject {
    Q_OBJECT

public:
    struct Line {
        enum class Kind : std::uint8_t { Typed, Printed, Remark };

        Kind kind{};
        QString text;
    };
    static constexpr int linesKept = 2000;

    explicit TerminalSession(Session& session);

    const QList<Line>& lines() const { return m_lines; }
    /// Oldest first.
    const QStringList& history() const { return m_history; }
    tools::Terminal::Doing doing() const { return m_terminal.doing(); }
    QString prompt() const;

    /// Off where a lesson or a challenge has the terminal only for looking.
    void setMayChangeScene(bool mayChange) { m_mayChangeScene = mayChange; }
    /// The date that time 0 stands for.
    void setStartDate(const QDateTime& date) { m_startDate = Millis{date.toMSecsSinceEpoch()}; }

    void enter(const QString& line);
    void interrupt();
    /// Returns the line with its last word completed, and prints the choices if that adds nothing.
    QString complete(const QString& line);

signals:
    void printed(const QList<offsetlab::TerminalSession::Line>& lines);
    void cleared();
    void doingChanged();

private:
    tools::Cluster cluster() const;
    void reset();
    void follow();
    void take(const tools::Response& response);
    void print(Line::Kind kind, const QString& text);

    Session& m_session;
    tools::Terminal m_terminal;
    QList<Line> m_lines;
    QStringList m_history;
    Millis m_startDate{};
    bool m_mayChangeScene = true;
    QTimer m_followTimer;
};

} // namespace offsetlab
