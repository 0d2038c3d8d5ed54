#include "ui/course/course_commands.h"

#include "ui/course/challenge_panel.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_panel.h"
#include "ui/course/worksheet.h"
#include "ui/documents/file_commands.h"
#include "ui/documents/saving.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"
#include "ui/text/markdown.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace offsetlab {

namespace {

Task<bool> writeProgress(const CourseProgress& progress, QIODevice& out)
{
    QList<ScenarioFile> files;
    for (int part = 0; part < 2; ++part) {
        Task<Course::Shelf> reading = Course::inFolder(part == 0 ? Course::lessonFolder : Course::challengeFolder);
        while (reading.advance()) {
            const Progress done = reading.progress().asPart(part, 2);
            co_yield done;
        }
        files << reading.finish().files;
    }
    co_return out.write(progress.csv(files)) >= 0;
}

/// The mark is part of a lesson's file format, and so is not translated.
QString suggestionIn(const Step& step)
{
    QTextDocument text;
    setInertMarkdown(text, asText(step.text).section(QLatin1String("**In free play:**"), 1));
    return text.toPlainText().simplified();
}

} // namespace

CourseCommands::CourseCommands(Session& session, FileCommands& files, QString folder, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_files(files)
    , m_window(window)
    , m_folder(std::move(folder))
{
    protectFromExports(window, [this] {
        return QStringList{m_files.document().origin().path, m_file ? m_file->path : QString(), m_progress.path()};
    });
    connect(&files, &FileCommands::guidedFileOpened, this, &CourseCommands::begin);
    connect(&session, &Session::opened, this, [this] {
        if (std::exchange(m_file, std::nullopt)) {
            replaceGuide(nullptr);
        }
    });
    connect(&m_progress, &CourseProgress::failed, this, [this](const QString& reason) {
        showMessage(m_window, tr("There is trouble with the record of your progress."), reason);
    });
}

GuidePanel* CourseCommands::makePanel() const
{
    auto* lesson = qobject_cast<LessonPlayer*>(guide());
    GuidePanel* panel = lesson != nullptr ? static_cast<GuidePanel*>(new LessonPanel(*lesson, m_theme))
                                          : new ChallengePanel(*qobject_cast<ChallengePlayer*>(guide()), m_theme);
    connect(panel, &GuidePanel::closeWanted, guide(), &Guide::finished);
    return panel;
}

void CourseCommands::fillMenu(QMenu& menu)
{
    m_browse = menu.addAction(tr("&Lessons and challenges…"), Qt::CTRL | Qt::Key_L, this, &CourseCommands::browse);
    m_start = new QAction(tr("New to Kafka? Start here"), this);
    m_start->setToolTip(tr("The first lesson of the course"));
    connect(m_start, &QAction::triggered, this, [this] {
        JobDialog::run(m_window, tr("Reading the course…"), Course::inFolder(Course::lessonFolder),
                       [this](const Course::Shelf& shelf) { start(shelf.files.first()); });
    });
    menu.addSeparator();
    m_whileGuided = {menu.addAction(tr("&Next, in a lesson"), Qt::Key_PageDown, this, [this] { m_guide->next(); }),
                     menu.addAction(tr("&Back, in a lesson"), Qt::Key_PageUp, this, [this] { m_guide->back(); }),
                     menu.addAction(tr("Leave for &free play"), this, &CourseCommands::leave)};
    m_return = menu.addAction({}, this, [this] { start(ScenarioFile(*m_file), m_leftAt); });
    m_onward = menu.addAction(tr("Next lesson"), Qt::CTRL | Qt::Key_PageDown, this,
                              [this] { start(ScenarioFile(*m_following)); });
    menu.addSeparator();
    menu.addAction(tr("&Export progress as CSV…"), this, [this] {
        exportAsJob(m_window, tr("Export progress"), tr("progress.csv"), tr("CSV (*.csv)"), tr("Reading the course…"),
                    [this](QIODevice& out) { return writeProgress(m_progress, out); });
    });
    menu.addAction(tr("Forget &progress…"), this, &CourseCommands::askToForget);
    for (QAction* command : m_whileGuided + onwardCommands()) {
        command->setVisible(false);
        // A clicker that is held down would run through the lesson.
        command->setAutoRepeat(false);
    }
}

void CourseCommands::fillExports(QMenu& menu)
{
    menu.addSeparator();
    for (const auto& [label, kind] : {std::pair(tr("This lesson's &worksheet as PDF…"), Sheet::Worksheet),
                                      std::pair(tr("This lesson's answer &key as PDF…"), Sheet::AnswerKey)}) {
        QAction* command =
            menu.addAction(label, this, [this, sheet = kind] { exportWorksheet(m_window, *m_file, sheet); });
        command->setEnabled(false);
        connect(this, &CourseCommands::guideChanged, command,
                [this, command] { command->setEnabled(m_file && m_file->script); });
    }
}

void CourseCommands::start(const ScenarioFile& file, std::size_t step)
{
    m_files.open(file, Session::Start::Paused, [this, step] {
        if (auto* lesson = qobject_cast<LessonPlayer*>(guide()); lesson != nullptr && step > 0) {
            lesson->goTo(step);
        }
    });
}

void CourseCommands::begin(const ScenarioFile& file)
{
    m_file = file;
    m_files.document().setGuided(true);
    if (file.script) {
        replaceGuide(std::make_unique<LessonPlayer>(file, m_session, m_progress));
    } else {
        replaceGuide(std::make_unique<ChallengePlayer>(file, m_session, m_progress));
    }
    // Queued, since leaving destroys the guide that asks.
    connect(guide(), &Guide::finished, this, &CourseCommands::leave, Qt::QueuedConnection);
}

void CourseCommands::leave()
{
    if (!m_guide) {
        return;
    }
    const auto* lesson = qobject_cast<LessonPlayer*>(guide());
    m_leftAt = lesson != nullptr ? lesson->index() : 0;
    m_following = Course::after(*m_file);
    m_return->setText(m_file->script ? tr("Back to lesson") : tr("Back to challenge"));
    m_return->setIconText(m_file->script ? tr("◂ Lesson") : tr("◂ Challenge"));
    m_onward->setText(m_following && m_following->challenge ? tr("Next challenge") : tr("Next lesson"));
    m_session.player().setPlaying(false);
    m_session.player().setStop(longestRun);
    m_session.player().setSpeed(1);
    replaceGuide(nullptr);
    const QString suggestion = m_file->script ? suggestionIn(m_file->script->step(m_leftAt)) : QString();
    m_session.announce(suggestion.isEmpty()
                           ? Sentence{tr("This is free play."),
                                      tr("The scene is yours, with every control. Press Play to let time pass.")}
                           : Sentence{tr("In free play:"), suggestion});
}

void CourseCommands::replaceGuide(std::unique_ptr<Guide> guide)
{
    m_guide.swap(guide);
    m_files.document().setGuided(m_guide != nullptr);
    for (QAction* command : std::as_const(m_whileGuided)) {
        command->setVisible(m_guide != nullptr);
    }
    m_return->setVisible(!m_guide && m_file);
    m_onward->setVisible(!m_guide && m_file && m_following);
    emit guideChanged();
}

void CourseCommands::browse()
{
    delete m_browser;
    // Nothing should happen unseen behind it.
    m_session.player().setPlaying(false);
    m_browser = new LessonBrowser(m_progress, m_folder, m_theme, m_window);
    if (m_file) {
        m_browser->showFile(!m_guide && m_following ? *m_following : *m_file);
    }
    connect(m_browser, &LessonBrowser::chosen, this, &CourseCommands::start);
    connect(m_browser, &LessonBrowser::folderChosen, this,
            [this](const QString& folder) { emit folderChosen(m_folder = folder); });
    m_browser->open();
}

void CourseCommands::askToForget()
{
    QMessageBox* box =
        makeMessage(m_window, tr("Forget all progress on this computer?"),
                    tr("Every lesson and challenge will count as not started. Export it first to keep a record."));
    const QPushButton* forget = box->addButton(tr("&Forget it"), QMessageBox::DestructiveRole);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(forget, &QPushButton::clicked, &m_progress, &CourseProgress::forgetAll);
    box->open();
}

} // namespace offsetlab
