#include "ui/export/export_commands.h"

#include "ui/export/view_image.h"
#include "ui/export/worksheet.h"
#include "ui/documents/document.h"
#include "ui/documents/saving.h"
#include "ui/course/course_commands.h"
#include "core/views/directory.h"

#include <QMainWindow>
#include <QMenu>
#include <QProgressDialog>

namespace offsetlab {

ExportCommands::ExportCommands(Session& session, const Document& document, CourseCommands& course, QMainWindow* window)
    : QObject(window)
    , m_session(session)
    , m_window(window)
    , m_menu(new QMenu(tr("&Export"), window))
{
    protectFromExports(window, [&document, &course] {
        return QStringList{document.origin().path, course.file() != nullptr ? course.file()->path : QString(),
                           course.progress().path()};
    });
    m_menu->setObjectName("export");
    m_menu->addAction(tr("The view as &PNG…"), Qt::CTRL | Qt::Key_E, this, [this] { exportView(false); });
    m_menu->addAction(tr("The view as &SVG…"), this, [this] { exportView(true); });
    m_menu->addSeparator();
    m_menu->addAction(tr("&Lag history as CSV…"), this, [this] { exportTable(RunTable::Lag); });
    m_menu->addAction(tr("&Events as CSV…"), this, [this] { exportTable(RunTable::Events); });
    m_menu->addSeparator();
    for (const auto& [label, kind] : {std::pair(tr("This lesson's &worksheet as PDF…"), Sheet::Worksheet),
                                      std::pair(tr("This lesson's answer &key as PDF…"), Sheet::AnswerKey)}) {
        QAction* command = m_menu->addAction(
            label, this, [this, &course, sheet = kind] { exportWorksheet(m_window, *course.file(), sheet); });
        command->setEnabled(false);
        connect(&course, &CourseCommands::guideChanged, command,
                [command, &course] { command->setEnabled(course.file() != nullptr && course.file()->script); });
    }
}

QString ExportCommands::nameEnding(const QString& ending) const
{
    return fileNameFor(asText(m_session.timeline().scenario().run.title), ending);
}

// It pauses, so that what is saved is what was on the screen when it was asked for.
void ExportCommands::exportView(bool asSvg)
{
    m_session.player().setPlaying(false);
    exportFile(m_window, tr("Export the view"), nameEnding(QString::fromLatin1(asSvg ? ".svg" : ".png")),
               asSvg ? tr("SVG (*.svg)") : tr("PNG (*.png)"), [this, asSvg](QIODevice& out) {
                   QWidget& view = *m_window->centralWidget();
                   const QColor background = m_window->palette().color(QPalette::Window);
                   return asSvg ? writeSvg(view, background, out) : writePng(imageOf(view, background, 2), out);
               });
}

void ExportCommands::exportTable(RunTable table)
{
    m_session.player().setPlaying(false);
    const bool isLag = table == RunTable::Lag;
    exportFile(
        m_window, isLag ? tr("Export the lag history") : tr("Export the events"),
        nameEnding(isLag ? tr("-lag.csv") : tr("-events.csv")), tr("CSV (*.csv)"),
        [this, table, scenario = m_session.timeline().scenario(), until = timeOf(m_session.world())](QIODevice& out) {
            constexpr int whole = 1000;
            QProgressDialog dialog(tr("Playing the run again, to write all of it…"), tr("Cancel"), 0, whole + 1,
                                   m_window);
            dialog.setWindowModality(Qt::WindowModal);
            dialog.setMinimumDuration(500);
            const bool done = writeRunTable(table, scenario, until, out, [&](const World& world) {
                const Millis now = timeOf(world);
                dialog.setValue(static_cast<int>(whole * now / std::max(until, Millis{1})));
                return !dialog.wasCanceled();
            });
            return dialog.wasCanceled() ? Written(tl::unexpect, GivenUp()) : done;
        });
}

} // namespace offsetlab
