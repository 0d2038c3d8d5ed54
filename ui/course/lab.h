#pragma once

#include "core/teaching/lab_judge.h"
#include "ui/kit/theme.h"
#include "ui/text/sentence.h"

#include <QObject>

class QMenu;

namespace offsetlab {

class FileCommands;
class Session;

/// "Bring your own consumer": free play with a student's program, beside a list of what the broker is yet to see.
class Lab : public QObject {
    Q_OBJECT

public:
    Lab(Session& session, FileCommands& files, QWidget* window);

    void fillMenu(QMenu& menu);
    void start();
    void close();
    bool isOpen() const { return m_judge.has_value(); }
    LabStep step() const { return m_judge.value().step(); }
    /// For each step that is done, what the broker saw.
    const std::vector<Sentence>& evidence() const { return m_evidence; }
    /// Empty while nobody can connect.
    QString address() const;
    /// It leaves alone a file that is there already, which may be a student's work.
    void saveStartersIn(const QString& folder);
    QWidget* makePanel(const Theme& theme);

signals:
    void panelChanged();
    void progressed();
    void listeningWanted();

private:
    void followJump();
    void watch();

    Session& m_session;
    FileCommands& m_files;
    QWidget* m_window;
    std::optional<LabJudge> m_judge;
    std::vector<Sentence> m_evidence;
    std::int64_t m_nextEvent = 0;
    /// What is played again after a rewind must not be judged again.
    Millis m_seenUpTo{0};
};

} // namespace offsetlab
