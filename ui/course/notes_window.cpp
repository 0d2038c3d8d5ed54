#include "ui/course/notes_window.h"

#include "ui/course/lesson_player.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QScreen>
#include <QTextBrowser>

namespace offsetlab {

NotesWindow::NotesWindow(const LessonPlayer& player, const Theme& theme, QWidget* presenter)
    : QWidget(presenter, Qt::Tool | Qt::WindowDoesNotAcceptFocus)
    , m_player(player)
    , m_text(new QTextBrowser)
{
    setObjectName("surface");
    setWindowTitle(tr("Speaker notes"));
    setAttribute(Qt::WA_ShowWithoutActivating);
    setAttribute(Qt::WA_StyledBackground);
    m_text->setAccessibleName(windowTitle());
    m_text->setFocusPolicy(Qt::NoFocus);
    m_text->setFont(theme.font(22));
    (new QVBoxLayout(this))->addWidget(m_text);
    resize(theme.px(640), theme.px(480));
    connect(&player, &Guide::changed, this, &NotesWindow::refresh);
    refresh();
}

QScreen* NotesWindow::screenBeside(const QWidget& presenter)
{
    QList<QScreen*> others = QGuiApplication::screens();
    // Mirrored screens lie on top of each other, and the class would read the notes.
    others.removeIf(
        [&presenter](const QScreen* each) { return each->geometry().intersects(presenter.screen()->geometry()); });
    return others.value(0);
}

void NotesWindow::showOn(QScreen& screen)
{
    const QRect room = screen.availableGeometry();
    QRect place({}, room.size() * 0.7);
    place.moveCenter(room.center());
    setScreen(&screen);
    setGeometry(place);
    show();
}

void NotesWindow::refresh()
{
    const Script& script = m_player.script();
    const std::size_t index = m_player.index();
    const auto heading = [&script](std::size_t step) {
        return escapedForMarkdown(phrase(tr("%1. %2"), static_cast<std::int64_t>(step) + 1, script.step(step).title));
    };
    const Step& step = m_player.step();
    QStringList paragraphs{phrase(QStringLiteral("**%1**"), heading(index)),
                           step.notes.empty() ? tr("*This step has no notes.*") : asText(step.notes)};
    if (step.question) {
        paragraphs << phrase(tr("**Answer:** %1"), step.question->wordsFor(script.result(index).outcome));
    }
    if (step.aim) {
        paragraphs << phrase(tr("**One way:** %1"), escapedForMarkdown(LessonText::way(step, script.before(index))));
    }
    if (index + 1 < script.size()) {
        paragraphs << phrase(tr("**Next:** %1"), heading(index + 1));
    }
    setInertMarkdown(*m_text->document(), paragraphs.join(QLatin1String("\n\n")));
}

} // namespace offsetlab
