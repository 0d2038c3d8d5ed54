#include "ui/course/lesson_panel.h"

#include "core/files/report.h"
#include "core/views/directory.h"
#include "ui/course/answer_button.h"
#include "ui/kit/choice_button.h"
#include "ui/kit/controls.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"

#include <QBoxLayout>
#include <QShortcut>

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

    for (std::size_t answer = 0; answer < 5; ++answer) {
        new QShortcut(QKeySequence(Qt::Key_A + static_cast<int>(answer)), this, [this, answer] { pick(answer); });
    }
}

void LessonPanel::fill(const Page& page)
{
    const Step& step = m_player.step();
    const bool isPlayed = m_player.phase() == StepPhase::Played;
    if (!isPlayed || std::exchange(m_inspectedStep, m_player.index()) != m_player.index()) {
        m_inspected.reset();
    }
    page.addHeading(asText(step.title));
    if (m_player.hasStrayed()) {
        page.addNote("strayed", tr("That is not what this step does. **Put back** returns the scene to the lesson."),
                     theme().colours.cautionFill);
    }
    if (!isPlayed || !step.question) {
        page.addText("text", asText(step.text), page.font());
    }
    if (step.question) {
        page.addText("question", asText(step.question->text), page.font(1, QFont::DemiBold));
        fillAnswers(page, *step.question);
    }
    if (m_player.phase() == StepPhase::Ready) {
        fillTasks(page);
    }
    if (isPlayed && step.question) {
        page.addText("then", asText(step.then), page.font());
    } else if (isPlayed && !step.then.empty()) {
        page.addNote("then", asText(step.then), theme().colours.calmFill);
    }
}

void LessonPanel::labelButtons()
{
    const bool isPlaying = m_player.phase() == StepPhase::Playing;
    backButton().setText(m_player.hasStrayed() ? tr("Put back") : tr("Back"));
    backButton().setEnabled(!m_player.isAtStart());
    nextButton().setText(nextLabel());
    m_steps->setValueText(phrase(tr("%1 / %2"), std::int64_t{1} + static_cast<std::int64_t>(m_player.index()),
                                 std::ssize(m_player.script().lesson().steps)));
    m_steps->setVisible(!isPlaying);
    m_pause->setVisible(isPlaying);
    const double speed = m_player.session().player().speed();
    const QString pause = speed == 1 ? tr("Pause") : tr("Pause (%1×)").arg(speed);
    m_pause->setText(m_player.session().player().isPlaying() ? pause : tr("Resume"));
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
                           [this, index] { m_player.goTo(index); }});
    }
    auto* button = new ChoiceButton(tr("Go to a step"), choices);
    button->setObjectName("steps");
    return button;
}

void LessonPanel::fillAnswers(const Page& page, const Question& question)
{
    using Mark = AnswerButton::Mark;
    const Script::Result& result = m_player.script().result(m_player.index());
    const bool isSettled = m_player.phase() == StepPhase::Played;
    const std::optional<std::size_t> tempting = m_inspected ? m_inspected : m_player.choice();
    for (std::size_t index = 0; index < question.answers.size(); ++index) {
        Mark mark = index == m_player.choice() ? Mark::Chosen : Mark::Open;
        if (isSettled) {
            const Mark unlessRight = index == tempting ? Mark::Wrong : Mark::Open;
            mark = index == result.right ? Mark::Right : unlessRight;
        }
        auto* button = new AnswerButton(LessonText::letter(index), asText(question.answers[index].text), mark, theme(),
                                        page.font(0.94), page.width());
        connect(button, &AnswerButton::clicked, this, [this, index] { pick(index); });
        page.add(button);
        // One reason at a time: that of the answer last picked, or else of the right one.
        if (isSettled && index == (tempting ? tempting : result.right)) {
            fillReason(page, index);
        }
    }
    if (isSettled && result.right != question.stated) {
        page.addNote("disagreement",
                     phrase(tr("The simulation gave **%1**, which is not the answer that this lesson's file states."),
                            escapedForMarkdown(asText(asInFile(result.outcome)))),
                     theme().colours.cautionFill);
    }
}

void LessonPanel::fillReason(const Page& page, std::size_t answer) const
{
    const bool isRight = answer == m_player.script().result(m_player.index()).right;
    const QString why = asText(m_player.step().question->answers[answer].why);
    const QString judged = isRight ? tr("**Right.** %1") : tr("**Not so.** %1");
    page.addNote("why", answer == m_player.choice() ? phrase(judged, why) : why,
                 isRight ? theme().colours.goodFill : theme().colours.harmFill);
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
    if (const auto* reset = std::get_if<action::ResetOffsets>(&*task)) {
        page.addButton("reset", tr("Reset offsets…"), [this, group = reset->group] { emit resetWanted(group); });
    }
}

void LessonPanel::pick(std::size_t answer)
{
    const std::optional<Question>& question = m_player.step().question;
    if (m_player.phase() == StepPhase::Played && question && answer < question->answers.size()) {
        m_inspected = answer;
        refresh();
    } else {
        m_player.choose(answer);
    }
}

QString LessonPanel::nextLabel() const
{
    const Step& step = m_player.step();
    const Script::Result& result = m_player.script().result(m_player.index());
    if (m_player.phase() == StepPhase::Playing) {
        return tr("Skip");
    }
    if (m_player.phase() == StepPhase::Played || !step.unfolds()) {
        return m_player.index() + 1 < m_player.script().size() ? tr("Next") : tr("Free play");
    }
    if (m_player.pointing().task) {
        return tr("Do it for me");
    }
    if (step.question) {
        return tr("Find out");
    }
    return result.end > result.start ? tr("Play") : tr("Show me");
}

} // namespace offsetlab
