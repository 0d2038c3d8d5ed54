#include "ui/course/course_commands.h"

#include "ui/course/challenge_panel.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_panel.h"
#include "ui/course/notes_window.h"
#include "ui/course/progress_keeper.h"
#include "ui/course/worksheet.h"
#include "ui/documents/file_commands.h"
#include "ui/documents/saving.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"
#include "ui/text/lesson_text.h"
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

QString suggestionIn(const Script& script, std::size_t lastStep)
{
    QTextDocument text;
    for (std::size_t index = 0; index <= lastStep; ++index) {
        if (const QString part = LessonText::partsOf(script.step(index)).second; !part.isEmpty()) {
            setInertMarkdown(text, part);
        }
    }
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
    makeCommands();
    connect(&files, &FileCommands::guidedFileOpened, this, [this](const ScenarioFile& file) {
        const auto [step, visit] = std::exchange(m_wanted, {});
        begin(file, step, visit);
    });
    connect(&session, &Session::opened, this, &CourseCommands::forget);
    connect(&m_progress, &CourseProgress::failed, this, [this](const QString& reason) {
        showMessage(m_window, tr("There is trouble with the record of your progress."), reason);
    });
}

GuidePanel* CourseCommands::makePanel()
{
    GuidePanel* panel = nullptr;
    // What a panel asks for is queued, since it is the end of that panel.
    if (auto* lesson = qobject_cast<LessonPlayer*>(guide())) {
        auto* page = new LessonPanel(*lesson, m_theme);
        connect(
            page, &LessonPanel::anotherWanted, lesson,
            [this, lesson] { start(ScenarioFile(*m_file), lesson->index()); }, Qt::QueuedConnection);
        connect(
            page, &LessonPanel::challengeWanted, this, [this](const ScenarioFile& challenge) { start(challenge); },
            Qt::QueuedConnection);
        panel = page;
    } else {
        panel = new ChallengePanel(*qobject_cast<ChallengePlayer*>(guide()), m_theme);
    }
    connect(panel, &GuidePanel::closeWanted, this, [this] { leave(false); }, Qt::QueuedConnection);
    return panel;
}

void CourseCommands::setTheme(const Theme& theme)
{
    m_theme = theme;
    placeNotes();
}

void CourseCommands::makeCommands()
{
    const auto make = [this](const QString& text, const QKeySequence& keys, const std::function<void()>& run) {
        auto* command = new QAction(text, this);
        command->setShortcut(keys);
        // A clicker that is held down would run through the lesson.
        command->setAutoRepeat(false);
        connect(command, &QAction::triggered, this, run);
        return command;
    };
    m_browse = make(tr("&Lessons and challenges…"), Qt::CTRL | Qt::Key_L, [this] { browse(); });
    m_start =
        make(tr("New to Kafka? Start here"), {}, [this] { start(*Course::builtIn(QStringLiteral("00-start-here"))); });
    m_start->setToolTip(tr("The first lesson of the course"));
    m_whileGuided = {make(tr("&Next, in a lesson"), Qt::Key_PageDown, [this] { m_guide->next(); }),
                     make(tr("&Back, in a lesson"), Qt::Key_PageUp, [this] { m_guide->back(); }),
                     make(tr("Leave for &free play"), {}, [this] { leave(false); })};
    m_showNotes = make(tr("Speaker no&tes"), {}, [this] { placeNotes(); });
    m_showNotes->setCheckable(true);
    m_return = make({}, {}, [this] { start(ScenarioFile(*m_file), m_leftAt); });
    m_challenge = make(tr("Challenge"), {}, [this] { start(*Course::challengeOf(*m_file)); });
    m_onward = make(tr("Next lesson"), Qt::CTRL | Qt::Key_PageDown, [this] { start(ScenarioFile(*m_following)); });
    m_clicker = {make(tr("On to the next lesson"), Qt::Key_PageDown, [this] { m_onward->trigger(); }),
                 make(tr("Back into the lesson"), Qt::Key_PageUp, [this] { m_return->trigger(); })};
    m_window->addActions(m_clicker);
    for (QAction* command : m_whileGuided + onwardCommands() + m_clicker + QList{m_showNotes}) {
        command->setVisible(false);
    }
}

void CourseCommands::fillMenu(QMenu& menu)
{
    menu.addSeparator();
    menu.addActions(m_whileGuided + QList{m_showNotes} + onwardCommands());
    menu.addSeparator();
    menu.addAction(tr("&Export progress as CSV…"), this, [this] {
        exportAsJob(m_window, tr("Export progress"), tr("progress.csv"), tr("CSV (*.csv)"), tr("Reading the course…"),
                    [this](QIODevice& out) { return writeProgress(m_progress, out); });
    });
    menu.addAction(tr("Forget &progress…"), this, &CourseCommands::askToForget);
}

void CourseCommands::fillExports(QMenu& menu)
{
    menu.addSeparator();
    for (const auto& [label, kind] : {std::pair(tr("This lesson's &worksheet as PDF…"), Sheet::Worksheet),
                                      std::pair(tr("This lesson's answer &key as PDF…"), Sheet::AnswerKey)}) {
        QAction* command =
            menu.addAction(label, this, [this, sheet = kind] { exportWorksheet(m_window, *m_file, sheet); });
        command->setEnabled(false);
        connect(this, &CourseCommands::guideChanged, command, [this, command] {
            command->setEnabled(m_file && m_file->script && m_visit.occasion != Occasion::Classwork);
        });
    }
}

void CourseCommands::start(const ScenarioFile& file, std::size_t step, const Visit& visit)
{
    m_files.open(
        file, Session::Start::Paused, [this] { m_wanted = {}; }, [this, step, visit] { m_wanted = {step, visit}; });
}

void CourseCommands::begin(const ScenarioFile& file, std::size_t step, const Visit& visit)
{
    m_file = file;
    m_visit = visit;
    m_files.document().setGuided(true);
    std::unique_ptr<Guide> guide;
    if (file.script) {
        const int casesSeen = visit.occasion == Occasion::Course ? m_progress.of(file).casesSeen : 0;
        guide = std::make_unique<LessonPlayer>(
            file.withPractice(visit.seed.value_or(file.scenario.run.seed ^ casesSeen)), m_session, visit.occasion);
    } else {
        guide = std::make_unique<ChallengePlayer>(file, m_session, visit.occasion);
    }
    keepProgress(*guide, m_progress);
    if (visit.onBegin) {
        visit.onBegin(*guide);
    }
    if (auto* lesson = qobject_cast<LessonPlayer*>(guide.get())) {
        connect(lesson, &LessonPlayer::sweepWanted, this, [this] { emit sweepWanted(m_file->scenario); });
        lesson->goTo(step);
    }
    // Queued, since leaving destroys the guide that asks.
    connect(
        guide.get(), &Guide::finished, this, [this] { leave(true); },
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): Qt combines these, though they are no flags.
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    replaceGuide(std::move(guide));
}

void CourseCommands::pause()
{
    m_session.player().setPlaying(false);
}

void CourseCommands::forget()
{
    if (std::exchange(m_file, std::nullopt)) {
        replaceGuide(nullptr);
    }
}

void CourseCommands::leave(bool hasEnded)
{
    if (!m_guide) {
        return;
    }
    const Visit visit = m_visit;
    if (hasEnded && visit.occasion == Occasion::Practice) {
        visit.onEnd();
        return;
    }
    const auto* lesson = qobject_cast<LessonPlayer*>(guide());
    const QString suggestion = lesson != nullptr ? suggestionIn(lesson->script(), lesson->index()) : QString();
    const bool comesToLife = hasEnded && lesson != nullptr && visit.occasion == Occasion::Course;
    m_leftAt = lesson != nullptr ? lesson->index() : 0;
    m_following = visit.occasion == Occasion::Course ? Course::after(*m_file) : std::nullopt;
    m_hasEnded = comesToLife;
    m_return->setText(m_file->script ? tr("Back to lesson") : tr("Back to challenge"));
    m_return->setIconText(m_file->script ? tr("◂ Lesson") : tr("◂ Challenge"));
    m_onward->setText(m_following && m_following->challenge ? tr("Next challenge") : tr("Next lesson"));
    if (comesToLife) {
        bringToLife();
    }
    if (visit.occasion != Occasion::Course) {
        m_file.reset();
    }
    m_session.player().setStop(longestRun);
    m_session.player().setSpeed(1);
    m_session.player().setPlaying(false);
    replaceGuide(nullptr);
    const QString invitation = comesToLife ? tr("The scene is yours, with every control.")
                                           : tr("The scene is yours, with every control. Press Play to let time pass.");
    m_session.announce(suggestion.isEmpty() ? Sentence{tr("This is free play."), invitation}
                                            : Sentence{tr("In free play:"), suggestion});
    m_session.player().setPlaying(comesToLife);
    if (visit.onEnd && (hasEnded || visit.occasion == Occasion::Showing)) {
        visit.onEnd();
    }
}

void CourseCommands::bringToLife()
{
    const Script& script = *m_guide->file().script;
    if (script.lastOfItsOwn() != m_leftAt) {
        m_session.restage(script.after(script.lastOfItsOwn()));
    }
    if (!script.lesson().freePlay.empty()) {
        m_session.performAll(script.lesson().freePlay);
    }
}

void CourseCommands::replaceGuide(std::unique_ptr<Guide> guide)
{
    delete m_notes;
    m_guide.swap(guide);
    m_files.document().setGuided(m_guide != nullptr);
    m_hasEnded = m_hasEnded && !m_guide && m_file;
    if (!m_guide) {
        m_visit = {};
    }
    for (QAction* command : std::as_const(m_whileGuided)) {
        command->setVisible(m_guide != nullptr);
    }
    for (QAction* command : std::as_const(m_clicker)) {
        command->setVisible(hasClicker());
    }
    m_showNotes->setVisible(mayShowAnswers());
    m_return->setVisible(!m_guide && m_file);
    m_challenge->setVisible(m_hasEnded && Course::challengeOf(*m_file));
    m_onward->setVisible(!m_guide && m_file && m_following);
    placeNotes();
    emit guideChanged();
}

bool CourseCommands::mayShowAnswers() const
{
    return m_guide && m_file->script && m_visit.occasion != Occasion::Classwork;
}

void CourseCommands::placeNotes()
{
    delete m_notes;
    const auto* lesson = qobject_cast<LessonPlayer*>(guide());
    QScreen* teachers = m_theme.isPresenting() ? NotesWindow::screenBeside(*m_window) : nullptr;
    // With one screen, that is the one which the class sees.
    if (!mayShowAnswers() || (m_theme.isPresenting() ? teachers == nullptr : !m_showNotes->isChecked())) {
        return;
    }
    m_notes = new NotesWindow(*lesson, m_theme, m_window);
    connect(m_notes, &NotesWindow::dismissed, m_showNotes, [this] { m_showNotes->setChecked(false); });
    teachers != nullptr ? m_notes->showOn(*teachers) : m_notes->show();
}

void CourseCommands::browse()
{
    delete m_browser;
    // Nothing should happen unseen behind it.
    pause();
    m_browser = new LessonBrowser(m_progress, m_folder, m_theme, m_window);
    if (m_file) {
        m_browser->showFile(!m_guide && m_following ? *m_following : *m_file);
    }
    connect(m_browser, &LessonBrowser::chosen, this,
            [this](const ScenarioFile& file, std::size_t step) { start(file, step); });
    connect(m_browser, &LessonBrowser::practiceWanted, this, &CourseCommands::practiceWanted);
    connect(m_browser, &LessonBrowser::folderChosen, this,
            [this](const QString& folder) { emit folderChosen(m_folder = folder); });
    m_browser->open();
}

void CourseCommands::askToForget()
{
    QMessageBox* box = makeMessage(m_window, tr("Forget all progress on this computer?"),
                                   tr("Every lesson and challenge will count as not started, and work on assignments "
                                      "will go. Hand that in, and export the rest, to keep a record."));
    const QPushButton* forget = box->addButton(tr("&Forget it"), QMessageBox::DestructiveRole);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(forget, &QPushButton::clicked, &m_progress, &CourseProgress::forgetAll);
    box->open();
}

} // namespace offsetlab
