#include "ui/course/lesson_panel.h"

#include "core/views/directory.h"
#include "ui/course/course.h"
#include "ui/course/reply_field.h"
#include "ui/kit/choice_button.h"
#include "ui/kit/controls.h"
#include "ui/session/terminal_session.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"

#include <QBoxLayout>
#include <QShortcut>
#include <QStyle>

namespace offsetlab {

using StepPhase = LessonPlayer::Phase;

LessonPanel::LessonPanel(LessonPlayer& player, const Theme& theme)
    : GuidePanel(player, theme)
    , m_player(player)
    , m_steps(makeStepMenu())
    , m_pause(makeQuietButton({}, tr("Space")))
{
    Session* session = &player.session();
    m_pause->setObjectName("pause");
    middle().addWidget(m_steps);
    middle().addWidget(m_pause);
    connect(m_pause, &QPushButton::clicked, session,
            [session] { session->player().setPlaying(!session->player().isPlaying()); });
    connect(&session->player(), &Player::playbackChanged, this, &LessonPanel::labelButtons);
    connect(session, &Session::changed, this, &LessonPanel::showReadings);
    connect(&player, &Guide::pointingChanged, this, [this] {
        if (m_reply) {
            m_reply->setReply(m_player.given());
        }
        labelButtons();
    });

    for (std::size_t answer = 0; answer < 5; ++answer) {
        new QShortcut(QKeySequence(Qt::Key_A + static_cast<int>(answer)), this, [this, answer] { pick(answer); });
    }
}

void LessonPanel::fill(const Page& page)
{
    const Step& step = m_player.step();
    const bool isPlayed = m_player.phase() == StepPhase::Played;
    if (!isPlayed || std::exchange(m_inspectedStep, m_player.index()) != m_player.index()) {
        m_inspected = nullptr;
    }
    m_readings.clear();
    page.addHeading(asText(step.title));
    if (m_player.hasStrayed() && m_player.phase() != StepPhase::Trying) {
        page.addNote(
            "strayed",
            tr("This step asks for something else. Your click will be undone by **Put back**, or when you go on."),
            theme().colours.cautionFill);
    } else if (m_player.wasPutBack()) {
        page.addNote("putBack", tr("Your own moves were taken back, so that the scene fits the lesson."),
                     theme().colours.cautionFill);
    }
    if (!isPlayed || !step.asks()) {
        page.addText("text", LessonText::partsOf(step).first, page.font());
    }
    if (step.question) {
        fillQuestion(page, *step.question);
    } else if (step.aim) {
        fillGoal(page, *step.aim);
    }
    if (!step.command.empty() && !isPlayed) {
        fillCommand(page);
    } else if (m_player.phase() == StepPhase::Ready) {
        fillTasks(page);
    }
    if (isPlayed && step.asks()) {
        page.addText("then", asText(step.then), page.font());
    } else if (isPlayed) {
        page.addNote("then", asText(step.then), theme().colours.calmFill);
    }
    fillEnding(page);
}

void LessonPanel::labelButtons()
{
    const Player& clock = m_player.session().player();
    const bool isTrying = m_player.phase() == StepPhase::Trying;
    const bool hasClock = m_player.phase() == StepPhase::Playing || isTrying;
    const QString undo = isTrying ? tr("Start again") : tr("Put back");
    backButton().setText(m_player.hasStrayed() ? undo : tr("Back"));
    backButton().setEnabled(!m_player.isAtStart());
    nextButton().setText(nextLabel());
    nextButton().setEnabled(m_player.mayGoOn());
    // Giving up is there to be found, but is not the obvious thing to press.
    const bool givesUp = isTrying || (m_player.isAsking() && !m_player.given());
    nextButton().setProperty("look", givesUp ? "" : "primary");
    nextButton().style()->polish(&nextButton());
    m_steps->setValueText(phrase(tr("%1 / %2"), std::int64_t{1} + static_cast<std::int64_t>(m_player.index()),
                                 std::ssize(m_player.script().lesson().steps)));
    m_steps->setVisible(!hasClock && m_player.script().size() > 1);
    m_pause->setVisible(hasClock);
    const QString pause = clock.speed() == 1 ? tr("Pause") : tr("Pause (%1×)").arg(clock.speed());
    const QString resume = isTrying ? tr("▶ Play") : tr("Resume");
    m_pause->setText(clock.isPlaying() ? pause : resume);
    // Setting a button's text takes its shortcut away.
    m_pause->setShortcut(Qt::Key_Space);
}

ChoiceButton* LessonPanel::makeStepMenu()
{
    std::vector<ChoiceButton::Choice> choices;
    for (const Step& step : m_player.script().lesson().steps) {
        const std::size_t index = choices.size();
        choices.push_back({phrase(tr("%1. %2"), std::ssize(choices) + 1, step.title),
                           [this, index] { return m_player.index() == index; },
                           [this, index] { m_player.jumpTo(index); }});
    }
    auto* button = new ChoiceButton(tr("Go to a step"), choices);
    button->setObjectName("steps");
    return button;
}

void LessonPanel::fillCommand(const Page& page)
{
    const QString command = asText(m_player.step().command);
    page.addNote("command", LessonText::command(command), theme().colours.calmFill);
    page.addButton("run", tr("Type it for me"), [this, command] {
        TerminalSession& terminal = m_player.session().terminal();
        if (terminal.doing() != tools::Terminal::Doing::Nothing) {
            terminal.interrupt();
        }
        terminal.enter(command);
    });
}

void LessonPanel::fillTasks(const Page& page)
{
    const Step& step = m_player.step();
    const std::optional<Action> task = m_player.pointing().task;
    if (!task) {
        return;
    }
    QStringList lines{tr("**Your turn**")};
    std::size_t before = 0;
    for (const auto& [words, times] : LessonText::chores(step.tasks, topicIds(m_player.session().world()).size() > 1)) {
        const std::size_t done = std::min(
            times, m_player.tasksDone() - std::min(m_player.tasksDone(), std::exchange(before, before + times)));
        const QString line = times == 1 ? words
                                        : phrase(tr("%1 (%2\u00a0of\u00a0%3\u00a0done)"), words,
                                                 static_cast<std::int64_t>(done), static_cast<std::int64_t>(times));
        lines << (done == times ? QStringLiteral("✓ ") : QStringLiteral("→ ")) + escapedForMarkdown(line);
    }
    page.addNote("tasks", lines.join(QLatin1String("\n\n")), theme().colours.calmFill);
    if (const auto* reset = std::get_if<action::ResetOffsets>(&*task);
        reset != nullptr && step.windowParts.controls.contains(Control::Reset)) {
        page.addButton("reset", tr("Reset offsets…"), [this, group = reset->group] { emit resetWanted(group); });
    }
}

void LessonPanel::fillEnding(const Page& page)
{
    const bool isPlayed = m_player.phase() == StepPhase::Played;
    if (isPlayed && m_player.step().sweeps) {
        page.addButton("sweep", tr("Crash at every moment"), [this] { emit m_player.sweepWanted(); });
    }
    if (m_player.occasion() != Occasion::Course) {
        return;
    }
    if (isPlayed && m_player.step().practice) {
        page.addButton("another", tr("Try another like it"), [this] { emit anotherWanted(); });
    }
    if (const std::optional<ScenarioFile> challenge =
            m_player.isAtEnd() ? Course::challengeOf(m_player.file()) : std::nullopt) {
        const QString label = phrase(tr("Challenge: %1"), challenge->scenario.run.title);
        page.addButton("challenge",
                       plainLabel(QFontMetrics(theme().font(14, QFont::Medium))
                                      .elidedText(label, Qt::ElideRight, page.width() - theme().px(24))),
                       [this, challenge] { emit challengeWanted(*challenge); });
    }
}

QString LessonPanel::nextLabel() const
{
    const Step& step = m_player.step();
    const Script::Result& result = m_player.script().result(m_player.index());
    if (m_player.phase() == StepPhase::Playing) {
        return tr("Skip");
    }
    if (m_player.phase() == StepPhase::Trying) {
        return tr("Show me");
    }
    if (m_player.phase() == StepPhase::Played || !step.unfolds()) {
        return m_player.isAtEnd() ? exitLabel() : tr("Next");
    }
    if (m_player.pointing().task) {
        return tr("Do it for me");
    }
    if (step.question) {
        const QString unanswered = m_player.mayGoOn() ? tr("Just show me") : tr("Answer first");
        return m_player.given() ? tr("Find out") : unanswered;
    }
    return result.end > result.start ? tr("Play") : tr("Show me");
}

} // namespace offsetlab
