#include "ui/course/course_commands.h"

#include "ui/documents/file_commands.h"
#include "ui/documents/saving.h"
#include "ui/text/markdown.h"
#include "ui/course/challenge_panel.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_panel.h"
#include "ui/kit/controls.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace offsetlab {

namespace {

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
    connect(&files, &FileCommands::guidedFileOpened, this, &CourseCommands::begin);
    connect(&session, &Session::opened, this, [this] {
        if (std::exchange(m_file, std::nullopt)) {
            replaceGuide(nullptr);
        }
    });
    connect(&m_progress, &Progress::failed, this, [this](const QString& reason) {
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
    m_browse->setIconText(tr("Lessons"));
    m_browse->setToolTip(tr("The course, its challenges and your own lessons (Ctrl+L)"));
    menu.addSeparator();
    m_whileGuided = {menu.addAction(tr("&Next, in a lesson"), Qt::Key_PageDown, this, [this] { m_guide->next(); }),
                     menu.addAction(tr("&Back, in a lesson"), Qt::Key_PageUp, this, [this] { m_guide->back(); }),
                     menu.addAction(tr("Leave for &free play"), this, &CourseCommands::leave)};
    m_return = menu.addAction({}, this, [this] { start(ScenarioFile(*m_file), m_leftAt); });
    m_onward = menu.addAction(tr("Next lesson"), Qt::CTRL | Qt::Key_PageDown, this,
                              [this] { start(ScenarioFile(*m_following)); });
    menu.addSeparator();
    menu.addAction(tr("&Export progress as CSV…"), this, [this] {
        exportFile(m_window, tr("Export progress"), tr("progress.csv"), tr("CSV (*.csv)"), [this](QIODevice& out) {
            return out.write(m_progress.csv(Course::lessons() + Course::challenges())) >= 0;
        });
    });
    menu.addAction(tr("Forget &progress…"), this, &CourseCommands::askToForget);
    for (QAction* command : m_whileGuided + onwardCommands()) {
        command->setVisible(false);
        // A clicker that is held down would run through the lesson.
        command->setAutoRepeat(false);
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
    // Queued, since it is the guide or its panel that asks.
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
    m_session.announce(
        {tr("In free play:"), suggestion.isEmpty()
                                  ? tr("the scene is yours, with every control. Press Play to let time pass.")
                                  : suggestion});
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
    connect(forget, &QPushButton::clicked, &m_progress, &Progress::forgetAll);
    box->open();
}

} // namespace offsetlab
