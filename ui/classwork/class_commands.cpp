#include "ui/classwork/class_commands.h"

#include "ui/classwork/assignment_dialog.h"
#include "ui/classwork/class_report_dialog.h"
#include "ui/classwork/homework_dialog.h"
#include "ui/course/course_commands.h"
#include "ui/course/lesson_player.h"
#include "ui/documents/file_commands.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"

#include <QDir>

namespace offsetlab {

ClassCommands::ClassCommands(FileCommands& files, CourseCommands& course, QWidget* window)
    : QObject(window)
    , m_files(files)
    , m_course(course)
    , m_window(window)
    , m_report(new QAction(tr("Class re&port…"), this))
    , m_toHomework(new QAction(tr("Assignment"), this))
    , m_toReport(new QAction(tr("◂ Class report"), this))
{
    m_toHomework->setVisible(false);
    m_toReport->setVisible(false);
    connect(&files, &FileCommands::assignmentOpened, this, &ClassCommands::open);
    connect(m_toHomework, &QAction::triggered, this, &ClassCommands::showHomework);
    connect(m_toReport, &QAction::triggered, this, [this] { m_results->open(); });
    connect(m_report, &QAction::triggered, this, [this] {
        Host::current().borrowFolder(
            m_window, {tr("The folder of hand-ins"), m_results ? m_results->results().folder : QDir::homePath()},
            std::bind_front(&ClassCommands::report, this));
    });
    connect(&course, &CourseCommands::guideChanged, this, [this] {
        m_toReport->setVisible(m_toReport->isVisible() && m_course.visit().occasion == Occasion::Showing);
    });
    connect(&course.progress(), &CourseProgress::forgotten, this, [this] {
        delete m_list;
        m_homework.reset();
        m_toHomework->setVisible(false);
    });
}

ClassCommands::~ClassCommands()
{
    delete m_list;
}

void ClassCommands::fillMenu(QMenu& menu)
{
    QAction* resume = menu.addAction(tr("My &assignment…"), this, [this] {
        m_homework ? showHomework() : open(Homework::latest(m_course.progress()).value());
    });
    connect(&menu, &QMenu::aboutToShow, resume,
            [this, resume] { resume->setVisible(m_homework || Homework::latest(m_course.progress())); });
    resume->setVisible(false);
    menu.addSeparator();
    menu.addAction(tr("&Set an assignment…"), this, [this] {
        auto* dialog = new AssignmentDialog(m_course.folder(), m_files.recentFiles(), m_theme, m_window);
        connect(dialog, &AssignmentDialog::linkWanted, this,
                [this, dialog](const ClassAssignment& assignment) { emit linkWanted(assignment, dialog); });
        dialog->open();
    });
}

void ClassCommands::open(const ClassAssignment& assignment)
{
    if (m_homework && m_homework->coursework().assignment == assignment) {
        showHomework();
        return;
    }
    JobDialog::run(m_window, tr("Reading the assignment…"), Coursework::load(assignment),
                   [this](tl::expected<Coursework, QString> work) {
                       if (!work) {
                           showMessage(m_window, tr("That assignment could not be opened."), work.error());
                           return;
                       }
                       delete m_list;
                       m_homework = std::make_unique<Homework>(*std::move(work), m_course.progress());
                       m_toHomework->setVisible(true);
                       // Queued, so that the dialog with the progress bar has closed.
                       QMetaObject::invokeMethod(this, &ClassCommands::showHomework, Qt::QueuedConnection);
                   });
}

void ClassCommands::report(const QString& folder)
{
    JobDialog::run(m_window, tr("Judging the hand-ins…"), ClassResults::read(folder),
                   [this](tl::expected<ClassResults, QString> results) {
                       if (!results) {
                           showMessage(m_window, tr("There is nothing to report on."), results.error());
                           return;
                       }
                       delete m_results;
                       m_results = new ClassReportDialog(Shared(*std::move(results)), m_theme, m_window);
                       connect(m_results, &ClassReportDialog::slipChosen, this, &ClassCommands::showSlip);
                       QMetaObject::invokeMethod(m_results, &QDialog::open, Qt::QueuedConnection);
                   });
}

void ClassCommands::showHomework()
{
    if (!m_homework) {
        return;
    }
    delete m_list;
    // Nothing should happen unseen behind it.
    m_course.pause();
    m_list = new HomeworkDialog(*m_homework, m_theme, m_window);
    connect(m_list, &HomeworkDialog::chosen, this, &ClassCommands::startItem);
    m_list->open();
}

void ClassCommands::startItem(std::size_t item)
{
    const Coursework& coursework = m_homework->coursework();
    const Work& work = m_homework->work().at(item);
    const QPointer homework = m_homework.get();
    m_course.start(coursework.files.at(static_cast<qsizetype>(item)),
                   work.isSeenToTheEnd ? 0 : indexOf(std::max(work.reached, 1) - 1),
                   {.occasion = Occasion::Classwork,
                    .seed = m_homework->seedFor(item),
                    .onBegin =
                        [homework, item](const Guide& guide) {
                            if (homework) {
                                homework->follow(guide, item);
                            }
                        },
                    .onEnd = [this] { showHomework(); },
                    .linked = QByteArray::fromStdString(coursework.assignment.text())});
}

void ClassCommands::showSlip(const Slip& slip)
{
    const auto answer = [this, reply = slip.reply](Guide& guide) {
        m_toReport->setVisible(true);
        // Queued, since the player is yet to go to that step.
        QMetaObject::invokeMethod(&guide, [&guide, reply] { guide.reply(reply); }, Qt::QueuedConnection);
    };
    m_course.start(
        m_results->results().coursework.files.at(static_cast<qsizetype>(slip.item)), slip.step,
        {.occasion = Occasion::Showing, .seed = slip.seed, .onBegin = answer, .onEnd = [this] { m_results->open(); }});
}

} // namespace offsetlab
