#include "ui/shell/link_commands.h"

#include "core/files/scenario_writer.h"
#include "core/views/directory.h"
#include "ui/course/course.h"
#include "ui/course/course_commands.h"
#include "ui/course/lesson_player.h"
#include "ui/documents/file_commands.h"
#include "ui/kit/controls.h"
#include "ui/session/view_state.h"
#include "ui/shell/link_dialogs.h"

#include <QAction>
#include <QClipboard>
#include <QCryptographicHash>
#include <QGuiApplication>
#include <QShortcut>

namespace offsetlab {
namespace {

tl::expected<ScenarioFile, QString> contentOf(const Link& link)
{
    if (link.lesson.isEmpty()) {
        // Progress goes by the name, so each teacher's lesson needs one of its own.
        const QByteArray digest = QCryptographicHash::hash(link.scene, QCryptographicHash::Sha256).toHex();
        return ScenarioFile::parse(link.scene, QLatin1String("link-") + QString::fromLatin1(digest.left(8)),
                                   Link::mostWorkInLesson);
    }
    const QString path = Course::pathOf(link.lesson);
    if (path.isEmpty()) {
        return tl::make_unexpected(
            phrase(LinkCommands::tr("This Offset Lab has no lesson or challenge named “%1”. A newer one may have."),
                   link.lesson.left(80)));
    }
    return ScenarioFile::load(path);
}

tl::expected<ScenarioFile, QString> fileOf(const Link& link)
{
    auto file = contentOf(link);
    if (file && file->script && link.step > std::ssize(file->script->lesson().steps)) {
        return tl::make_unexpected(phrase(LinkCommands::tr("It leads to step %1, but “%2” has only %3."), *link.step,
                                          file->scenario.run.title, std::ssize(file->script->lesson().steps)));
    }
    return file;
}

} // namespace

LinkCommands::LinkCommands(Session& session, ViewState& view, FileCommands& files, CourseCommands& course, QUrl site,
                           QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_view(view)
    , m_files(files)
    , m_course(course)
    , m_site(std::move(site))
    , m_window(window)
    , m_open(new QAction(tr("Open lin&k…"), this))
    , m_copy(new QAction(tr("Copy &link…"), this))
{
    m_copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    connect(m_open, &QAction::triggered, this, &LinkCommands::ask);
    connect(m_copy, &QAction::triggered, this, &LinkCommands::copy);
    new QShortcut(QKeySequence::Paste, window, this, [this] {
        if (const QString pasted = QGuiApplication::clipboard()->text(); Link::isMeant(pasted)) {
            open(pasted);
        } else {
            emit otherTextPasted(pasted);
        }
    });
}

QString LinkCommands::faultOf(const QString& link)
{
    const auto file = Link::read(link).and_then(fileOf);
    return file ? QString() : file.error();
}

Link LinkCommands::here() const
{
    Link link{.scene = m_course.visit().linked};
    if (!link.scene.isEmpty()) {
        return link;
    }
    if (const Guide* guide = m_course.guide()) {
        if (guide->file().isBuiltIn) {
            link.lesson = guide->file().name;
        } else {
            link.scene = guide->file().text;
        }
        if (const auto* lesson = qobject_cast<const LessonPlayer*>(guide)) {
            link.step = static_cast<int>(lesson->index()) + 1;
        }
        return link;
    }
    // Without the file's comments, which would lengthen the link and may not be meant for a class.
    link.scene = QByteArray::fromStdString(writeScenario(m_session.timeline().snapshot()));
    link.view = m_view.options().view;
    const World& world = m_session.world();
    const Focus focus = link.view == StageView::CloseUp ? m_view.focus() : Focus();
    if (focus.group && exists(world, *focus.group)) {
        link.group = asText(nameOf(world, *focus.group));
    }
    if (focus.partition && exists(world, *focus.partition)) {
        link.topic = asText(nameOf(world, focus.partition->topic));
        link.partition = static_cast<int>(number(focus.partition->partition));
    }
    return link;
}

void LinkCommands::open(const QString& text)
{
    const auto link = Link::read(text);
    if (const auto file = link.and_then(fileOf)) {
        m_files.open(*file, Session::Start::Paused, [this, link = *link] { show(link); });
    } else {
        showMessage(m_window, tr("That link could not be opened."), file.error());
    }
}

void LinkCommands::ask()
{
    auto* dialog = new OpenLinkDialog(faultOf, m_theme, m_window);
    // Queued, so that this dialog has closed before a question opens.
    connect(dialog, &OpenLinkDialog::chosen, this, &LinkCommands::open, Qt::QueuedConnection);
    dialog->open();
}

void LinkCommands::copy()
{
    // The window then stays at the moment that the link holds. A lesson's link holds only its step.
    if (m_course.guide() == nullptr) {
        m_session.player().setPlaying(false);
    }
    const Link link = here();
    offer(link, contents(link), m_window);
}

void LinkCommands::copyAssignment(const ClassAssignment& assignment, QWidget* window)
{
    offer({.scene = QByteArray::fromStdString(assignment.text())},
          phrase(tr("It opens the assignment “%1”, and asks for the student's name."), assignment.title), window);
}

void LinkCommands::offer(const Link& link, const QString& contents, QWidget* window)
{
    const auto fragment = link.fragment();
    if (const QString fault = fragment ? faultOf(*fragment) : fragment.error(); !fault.isEmpty()) {
        showMessage(window, tr("No link could be made."), fault);
        return;
    }
    auto* dialog = new CopyLinkDialog(*fragment, contents, m_site, m_theme, window);
    connect(dialog, &CopyLinkDialog::siteChosen, this, [this](const QUrl& site) { emit siteChosen(m_site = site); });
    dialog->open();
}

QString LinkCommands::contents(const Link& link) const
{
    const QString title = m_files.document().title();
    if (!m_course.visit().linked.isEmpty()) {
        return tr("It opens the assignment, with none of your work.");
    }
    if (link.step) {
        return phrase(tr("It opens the lesson “%1” at step %2."), title, *link.step);
    }
    return m_course.guide() != nullptr ? phrase(tr("It opens the challenge “%1” at its start."), title)
                                       : phrase(tr("It opens “%1” at %2, with all that has been done in it."), title,
                                                Words::clock(m_session.timeline().now()));
}

void LinkCommands::show(const Link& link)
{
    if (auto* lesson = qobject_cast<LessonPlayer*>(m_course.guide()); lesson != nullptr && link.step) {
        lesson->goTo(indexOf(*link.step - 1));
    }
    if (m_course.guide() == nullptr && link.view && link.view != StageView::BySize) {
        const World& world = m_session.world();
        Focus focus{.group = findGroup(world, link.group.toStdString())};
        if (const std::optional<TopicId> topic = findTopic(world, link.topic.toStdString())) {
            const std::vector<TopicPartition> partitions = partitionsOf(world, *topic);
            if (link.partition >= 0 && link.partition < std::ssize(partitions)) {
                focus.partition = partitions[indexOf(link.partition)];
            }
        }
        m_view.setFocus(focus);
        m_view.set(&ViewOptions::view, *link.view);
    }
    emit opened(link);
}

} // namespace offsetlab
