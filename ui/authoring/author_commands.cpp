#include "ui/authoring/author_commands.h"

#include "ui/authoring/author_panel.h"
#include "ui/authoring/step_editor.h"
#include "ui/course/course_commands.h"
#include "ui/documents/file_commands.h"
#include "ui/kit/controls.h"
#include "ui/session/view_state.h"

namespace offsetlab {

AuthorCommands::AuthorCommands(Session& session, const ViewState& view, FileCommands& files, CourseCommands& course,
                               QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_view(view)
    , m_files(files)
    , m_course(course)
    , m_window(window)
{
    connect(&session, &Session::opened, this, [this] {
        if (m_author) {
            replaceAuthor(nullptr);
        }
    });
    connect(&files, &FileCommands::draftRestored, this, [this](const ScenarioFile& file) { edit(file, false); });
}

AuthorCommands::~AuthorCommands() = default;

// What a panel asks for is queued, since it is the end of that panel.
QWidget* AuthorCommands::makePanel(const Theme& theme)
{
    if (m_draft) {
        auto* form = new StepEditor(*m_author, *m_draft, m_isNew, theme);
        connect(form, &StepEditor::closed, this, &AuthorCommands::closeForm, Qt::QueuedConnection);
        return form;
    }
    auto* panel = new AuthorPanel(*m_author, m_selected, theme);
    connect(panel, &AuthorPanel::stepWanted, this, &AuthorCommands::addStep, Qt::QueuedConnection);
    connect(
        panel, &AuthorPanel::editWanted, this, [this](std::size_t step) { openForm(step, false); },
        Qt::QueuedConnection);
    connect(panel, &AuthorPanel::previewWanted, this, &AuthorCommands::preview, Qt::QueuedConnection);
    connect(panel, &AuthorPanel::closeWanted, this, &AuthorCommands::close, Qt::QueuedConnection);
    connect(panel, &AuthorPanel::saveWanted, this, [this] { m_files.save(); });
    return panel;
}

void AuthorCommands::fillMenu(QMenu& menu)
{
    QAction* write = menu.addAction(tr("&Write a lesson"), this, &AuthorCommands::begin);
    write->setToolTip(tr("It starts with the scene as it is now"));
    QAction* revise = menu.addAction(tr("E&dit this lesson"), this, [this] {
        const ScenarioFile file = *m_course.file();
        m_files.open({.scenario = file.scenario}, Session::Start::Paused, [this, file] { edit(file, true); });
    });
    const auto offer = [this, write, revise] {
        write->setEnabled(!m_author && m_course.guide() == nullptr);
        revise->setVisible(!m_author && m_course.file() != nullptr && m_course.file()->script
                           && m_course.visit().occasion == Occasion::Course);
    };
    connect(&m_course, &CourseCommands::guideChanged, this, offer);
    connect(this, &AuthorCommands::panelChanged, this, offer);
    offer();
}

void AuthorCommands::begin()
{
    if (m_files.mayRun()) {
        m_session.player().setPlaying(false);
        m_course.forget();
        replaceAuthor(std::make_unique<Author>(m_session, m_files.document()));
    }
}

void AuthorCommands::edit(const ScenarioFile& file, bool isSaved)
{
    auto draft = LessonDraft::of(file.text.toStdString());
    if (!draft) {
        showMessage(m_window, tr("This lesson cannot be edited here."),
                    phrase(tr("To be edited in the window, %1."), draft.error()));
        return;
    }
    Document& document = m_files.document();
    document.beginDraft(file, isSaved ? Document::originOf(file) : document.origin(), isSaved);
    replaceAuthor(std::make_unique<Author>(m_session, document, *std::move(draft), file));
}

void AuthorCommands::replaceAuthor(std::unique_ptr<Author> author)
{
    const std::unique_ptr<StepDraft> draft = std::move(m_draft);
    m_author.swap(author);
    m_selected = 0;
    emit panelChanged();
}

void AuthorCommands::addStep()
{
    if (!m_author || m_draft) {
        return;
    }
    if (const Author::Outcome added = m_author->addStep(m_view.options().view)) {
        openForm(m_author->size() - 1, true);
    } else {
        showMessage(m_window, tr("That cannot be a step."), added.error());
    }
}

void AuthorCommands::openForm(std::size_t step, bool isNew)
{
    if (!m_author || m_draft) {
        return;
    }
    m_author->stepAside();
    m_selected = step;
    m_isNew = isNew;
    m_draft = std::make_unique<StepDraft>(*m_author->file(), step, m_author->form(step), m_session);
    emit panelChanged();
}

void AuthorCommands::closeForm()
{
    if (const std::unique_ptr<StepDraft> draft = std::move(m_draft)) {
        m_author->dropStep();
        m_author->comeBack();
        emit panelChanged();
    }
}

void AuthorCommands::preview(std::size_t step)
{
    if (!m_author || m_course.guide() != nullptr) {
        return;
    }
    m_selected = step;
    m_author->stepAside();
    m_course.begin(*m_author->file(), step, {.occasion = Occasion::Showing, .onEnd = [this] { m_author->comeBack(); }});
}

void AuthorCommands::close()
{
    if (m_files.document().hasDraft()) {
        m_files.open({.scenario = m_session.timeline().snapshot()}, Session::Start::Paused);
    } else if (m_author) {
        replaceAuthor(nullptr);
    }
}

} // namespace offsetlab
