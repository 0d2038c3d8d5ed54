#include "ui/course/lab.h"

#include "core/views/history.h"
#include "ui/course/lab_panel.h"
#include "ui/documents/file_commands.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/session/real_clients.h"
#include "ui/session/writing.h"
#include "ui/text/narrator.h"
#include "ui/text/real_client_text.h"

#include <QDir>
#include <QMenu>

namespace offsetlab {

Lab::Lab(Session& session, FileCommands& files, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_files(files)
    , m_window(window)
{
    connect(&session, &Session::opened, this, &Lab::close);
    connect(&session, &Session::jumped, this, &Lab::followJump);
    connect(&session, &Session::changed, this, &Lab::watch);
    connect(&session.realClients(), &RealClients::stateChanged, this, &Lab::progressed);
}

void Lab::fillMenu(QMenu& menu)
{
    menu.addAction(tr("Lab: &bring your own consumer"), this, &Lab::start);
}

void Lab::start()
{
    if (!m_session.realClients().canListen()) {
        showMessage(m_window, tr("This lab is about real clients."), RealClientText::notInThisBuild());
        return;
    }
    m_files.open(ScenarioFile::load(QStringLiteral(":/lab/scene.toml")).value(), Session::Start::Playing, [this] {
        m_judge.emplace();
        m_evidence.clear();
        if (!m_session.realClients().isListening()) {
            emit listeningWanted();
        }
        emit panelChanged();
    });
}

void Lab::close()
{
    if (std::exchange(m_judge, std::nullopt)) {
        emit panelChanged();
    }
}

QString Lab::address() const
{
    return m_session.realClients().address();
}

void Lab::saveStartersIn(const QString& folder)
{
    QStringList kept;
    for (const QFileInfo& starter : QDir(QStringLiteral(":/lab/starter")).entryInfoList(QDir::Files, QDir::Name)) {
        const QString path = QDir(folder).filePath(starter.fileName());
        QFile source(starter.filePath());
        if (QFileInfo::exists(path)) {
            kept << starter.fileName();
        } else if (source.open(QIODevice::ReadOnly)) {
            const QByteArray text = source.readAll();
            const QByteArray aimed =
                address().isEmpty() ? text : QByteArray(text).replace("127.0.0.1:9092", address().toUtf8());
            if (const auto written = writeFile(path, writerOf(aimed)); !written) {
                showMessage(m_window, tr("The starter programs could not be written."), written.error());
                return;
            }
        }
    }
    m_session.announce({phrase(tr("The starter programs are in %1."), QDir::toNativeSeparators(folder)),
                        kept.isEmpty() ? tr("Open a terminal there.")
                                       : phrase(tr("What was there already is unchanged: %1."), Words::list(kept))});
}

QWidget* Lab::makePanel(const Theme& theme)
{
    return new LabPanel(*this, theme);
}

void Lab::followJump()
{
    const Timeline& timeline = m_session.timeline();
    m_nextEvent = timeline.history().events(Importance::Routine).nextNumber();
    m_seenUpTo = timeline.reached();
    // The scene has been restarted, and what the broker saw has gone with it.
    if (m_judge && timeline.scenario().journal.empty()) {
        m_judge.emplace();
        m_evidence.clear();
        emit progressed();
    }
}

void Lab::watch()
{
    if (!m_judge) {
        return;
    }
    const LabStep before = step();
    m_seenUpTo = std::min(m_seenUpTo, m_session.timeline().reached());
    const EventLog& log = m_session.timeline().history().events(Importance::Routine);
    for (m_nextEvent = std::max(m_nextEvent, log.firstNumber()); m_nextEvent < log.nextNumber(); ++m_nextEvent) {
        if (log.at(m_nextEvent).at <= m_seenUpTo && !m_session.realClients().isLive()) {
            continue;
        }
        m_judge->see(log.at(m_nextEvent), m_session.world());
        if (m_evidence.size() < indexOf(step())) {
            m_evidence.push_back(Narrator(m_session.world()).tell(log.at(m_nextEvent)));
        }
    }
    if (step() != before) {
        emit progressed();
    }
}

} // namespace offsetlab
