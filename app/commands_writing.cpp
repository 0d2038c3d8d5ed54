#include "app/commands.h"
#include "app/complaints.h"
#include "app/output.h"
#include "app/progress_line.h"
#include "core/views/directory.h"
#include "core/views/view_choice.h"
#include "ui/classwork/class_sheets.h"
#include "ui/course/course.h"
#include "ui/course/course_commands.h"
#include "ui/course/lesson_player.h"
#include "ui/export/view_image.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QDir>
#include <QLoggingCategory>

namespace offsetlab {

// The commands that write a file.

namespace {

/// A name that is no file may be a built-in lesson's, which nothing can overwrite.
bool complainIfOverwritesScene(const QString& output, const QString& scene)
{
    return QFile::exists(scene) && complainIfOverwrites(output, scene);
}

ExitStatus refuseFile(const QString& path, const QString& cause)
{
    complain(ScenarioFile::locate(path, {0, cause.toStdString()}));
    return ExitStatus::BadInput;
}

QString notALesson()
{
    return QCoreApplication::translate("main", "this is no lesson, since it has no [[step]]");
}

/// Widgets, without a display.
std::unique_ptr<QApplication> startOffscreen(Arguments arguments)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // The offscreen platform warns about every desktop service that it lacks.
    QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
    auto application = std::make_unique<QApplication>(arguments.count, arguments.values);
    applyBaseLook();
    return application;
}

} // namespace

ExitStatus execute(const RenderImage& command, Arguments arguments)
{
    const std::optional<ScenarioFile> file = loadOrComplain(command.file);
    if (!file || complainIfOverwritesScene(command.output, command.file)) {
        return ExitStatus::BadInput;
    }
    if (command.step && !file->script) {
        return refuseFile(command.file, notALesson());
    }
    if (command.step && command.step > std::ssize(file->script->lesson().steps)) {
        return refuseFile(command.file,
                          phrase(QCoreApplication::translate("main", "there is no step %1; the last is %2"),
                                 command.step, std::ssize(file->script->lesson().steps)));
    }

    const auto application = startOffscreen(arguments);
    Scenario scenario = file->whole();
    scenario.clock.reset();
    Session session(scenario, Session::Start::Paused);
    {
        ProgressLine line;
        session.player().skipTo(command.at, [&](Millis now) { line.show(now, command.at); });
    }
    if (complainIfHalted(command.file, session.world())) {
        return ExitStatus::BadInput;
    }
    MainWindow window(session,
                      {.zoomPercent = Preferences::zoomFor(command.size), .motion = false, .scheme = command.scheme});
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.resize(command.size);
    window.show();
    if (command.step) {
        window.course().start(*file, indexOf(*command.step - 1));
        if (auto* player = qobject_cast<LessonPlayer*>(window.course().guide());
            command.played && player->step().unfolds()) {
            player->skip();
        }
        QCoreApplication::processEvents();
    }
    if (command.view) {
        window.view().showView(viewFor(session.world(), *command.view));
        QCoreApplication::processEvents();
    }
    QCoreApplication::processEvents();
    // The cards have asked for their forecast by now.
    session.finishJobs();
    QCoreApplication::processEvents();
    return writeOrComplain(command.output, [&](QIODevice& out) {
        return command.output.endsWith(QLatin1String(".svg"), Qt::CaseInsensitive)
                   ? writeSvg(&window, Colours::of(command.scheme).window, out).finish()
                   : writePng(window.grab().toImage(), out).finish();
    });
}

ExitStatus execute(const ExportTable& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    const std::optional<ScenarioFile> file = loadOrComplain(command.file, command.seed);
    if (!file || complainIfOverwritesScene(command.output, command.file)) {
        return ExitStatus::BadInput;
    }
    bool halted = false;
    const ExitStatus status = writeOrComplain(command.output, [&](QIODevice& out) {
        const Millis until = command.until.value_or(file->end());
        const bool done =
            ProgressLine().follow(writeRunTable(command.table, file->whole(), until, out, [&](const World& world) {
                halted = complainIfHalted(command.file, world);
            }));
        return halted ? Written(tl::unexpect, GivenUp()) : done;
    });
    return halted ? ExitStatus::BadInput : status;
}

ExitStatus execute(const ExportWorksheet& command, Arguments arguments)
{
    const std::optional<ScenarioFile> file = loadOrComplain(command.file);
    if (!file || complainIfOverwritesScene(command.output, command.file)) {
        return ExitStatus::BadInput;
    }
    if (!file->script) {
        return refuseFile(command.file, notALesson());
    }
    const auto application = startOffscreen(arguments);
    return writeOrComplain(command.output,
                           [&](QIODevice& out) { return writeWorksheet(*file, command.sheet, out).finish(); });
}

ExitStatus execute(const ExportQuiz& command, Arguments arguments)
{
    const auto application = startOffscreen(arguments);
    return writeOrComplain(command.output, [&](QIODevice& out) {
        return ProgressLine().follow(writeQuiz(command.quiz, command.form, out));
    });
}

ExitStatus execute(const ReportClass& command, Arguments arguments)
{
    const auto application = startOffscreen(arguments);
    auto read = ProgressLine().follow(ClassResults::read(command.folder));
    if (!read) {
        complain(read.error());
        return ExitStatus::BadInput;
    }
    const Shared results(*std::move(read));
    if (std::ranges::any_of(results->paths, std::bind_front(complainIfOverwrites, command.output))) {
        return ExitStatus::BadInput;
    }
    for (const auto& [file, cause] : results->problems) {
        complain(ScenarioFile::locate(QDir(command.folder).filePath(file), {0, cause.toStdString()}));
    }
    return writeOrComplain(command.output, command.asPdf
                                               ? [&](QIODevice& out) { return writeClassPdf(results, out).finish(); }
                                               : writerOf(classCsv(*results)));
}

ExitStatus execute(const ExportProgress& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    if (complainIfOverwrites(command.output, CourseProgress::usualPath())) {
        return ExitStatus::BadInput;
    }
    CourseProgress progress;
    if (const auto read = progress.readFrom(CourseProgress::usualPath()); !read) {
        complain(read.error());
        return ExitStatus::BadInput;
    }
    return writeOrComplain(command.output, writerOf(progress.csv(Course::lessons() + Course::challenges())));
}

} // namespace offsetlab
