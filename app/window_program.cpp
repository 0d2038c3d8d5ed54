#include "app/window_program.h"

#include "app/complaints.h"
#include "app/listening.h"
#include "ui/course/course_commands.h"
#include "ui/session/real_clients.h"

#include <QApplication>
#include <QScreen>
#include <QStandardPaths>

namespace offsetlab {
namespace {

void complainIfFailed(const tl::expected<void, QString>& written)
{
    if (!written) {
        complain(written.error());
    }
}

} // namespace

WindowProgram::WindowProgram()
    : m_window(m_session, Preferences::read(m_settings, QApplication::primaryScreen()->size()))
{
    m_session.realClients().setFactory(listenerFactory());
    QObject::connect(&m_window, &MainWindow::preferencesChanged, &m_window,
                     [this](const Preferences& preferences) { complainIfFailed(preferences.write(m_settings)); });
    QObject::connect(&m_window.files(), &FileCommands::fileUsed, &m_window,
                     [this](const QString& path) { complainIfFailed(Preferences::noteRecent(m_settings, path)); });
}

void WindowProgram::show(const ScenarioFile& file)
{
    m_window.resize(m_window.screen()->availableSize());
    m_window.showMaximized();
    m_window.course().progress().keepIn(CourseProgress::usualPath());
    if (file.assignment) {
        m_window.files().open(ScenarioFile::openingScene(), Session::Start::Paused);
    }
    m_window.files().open(file, Session::Start::Playing);
}

void WindowProgram::startRecovery()
{
    m_window.files().startRecovery(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)
                                   + QLatin1String("/recovery"));
}

} // namespace offsetlab
