#include "ui/export/export_commands.h"

#include "core/views/directory.h"
#include "ui/documents/saving.h"
#include "ui/export/animation.h"
#include "ui/export/slide.h"
#include "ui/export/view_image.h"

#include <QMainWindow>
#include <QMenu>

namespace offsetlab {

ExportCommands::ExportCommands(Session& session, std::function<UiContext()> context, QMainWindow* window)
    : QObject(window)
    , m_context(std::move(context))
    , m_session(session)
    , m_window(window)
    , m_menu(new QMenu(tr("&Export"), window))
{
    m_menu->setObjectName("export");
    m_menu->addAction(tr("The s&tage alone as PNG…"), this, [this] { exportStage(false); });
    m_menu->addAction(tr("The stage alone as S&VG…"), this, [this] { exportStage(true); });
    m_menu->addAction(tr("An &animation as GIF…"), this, &ExportCommands::exportAnimation);
    m_menu->addSeparator();
    m_menu->addAction(tr("The view as &PNG…"), Qt::CTRL | Qt::Key_E, this, [this] { exportView(false); });
    m_menu->addAction(tr("The view as &SVG…"), this, [this] { exportView(true); });
    m_menu->addSeparator();
    m_menu->addAction(tr("&Lag history as CSV…"), this, [this] { exportTable(RunTable::Lag); });
    m_menu->addAction(tr("&Events as CSV…"), this, [this] { exportTable(RunTable::Events); });
}

QString ExportCommands::nameEnding(const QString& ending) const
{
    return fileNameFor(asText(m_session.timeline().scenario().run.title), ending);
}

// It pauses, so that what is saved is what was on the screen when it was asked for.
void ExportCommands::exportView(bool asSvg)
{
    m_session.player().setPlaying(false);
    exportAsJob(m_window, tr("Export the view"), nameEnding(QString::fromLatin1(asSvg ? ".svg" : ".png")),
                asSvg ? tr("SVG (*.svg)") : tr("PNG (*.png)"), tr("Writing the picture…"),
                [this, asSvg](QIODevice& out) {
                    QWidget* view = m_window->centralWidget();
                    const QColor background = m_window->palette().color(QPalette::Window);
                    return asSvg ? writeSvg(view, background, out) : writePng(view, background, out);
                });
}

void ExportCommands::exportStage(bool asSvg)
{
    m_session.player().setPlaying(false);
    exportAsJob(m_window, tr("Export the stage"), nameEnding(QString::fromLatin1(asSvg ? ".svg" : ".png")),
                asSvg ? tr("SVG (*.svg)") : tr("PNG (*.png)"), tr("Writing the picture…"),
                [this, asSvg](QIODevice& out) { return writeStage(m_context(), asSvg, out); });
}

void ExportCommands::exportAnimation()
{
    m_session.player().setPlaying(false);
    auto* dialog = new SpanDialog(m_session.timeline(), m_window);
    connect(dialog, &SpanDialog::chosen, this, [this](TimeSpan span) {
        exportAsJob(m_window, tr("Export an animation"), nameEnding(QStringLiteral(".gif")), tr("GIF (*.gif)"),
                    tr("Drawing the frames…"),
                    [this, span](QIODevice& out) { return writeAnimation(m_context(), span, out); });
    });
    dialog->open();
}

void ExportCommands::exportTable(RunTable table)
{
    m_session.player().setPlaying(false);
    const bool isLag = table == RunTable::Lag;
    exportAsJob(m_window, isLag ? tr("Export the lag history") : tr("Export the events"),
                nameEnding(isLag ? tr("-lag.csv") : tr("-events.csv")), tr("CSV (*.csv)"),
                tr("Playing the run again, to write all of it…"),
                [table, scenario = m_session.timeline().scenario(), until = timeOf(m_session.world())](QIODevice& out) {
                    return writeRunTable(table, scenario, until, out);
                });
}

} // namespace offsetlab
