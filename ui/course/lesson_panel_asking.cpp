#include "core/views/directory.h"
#include "ui/course/answer_button.h"
#include "ui/course/lesson_panel.h"
#include "ui/course/reply_field.h"
#include "ui/kit/text_line.h"
#include "ui/text/lesson_text.h"
#include "ui/text/markdown.h"
#include "ui/text/reading_text.h"

// The part of the page that has a question or a goal.
namespace offsetlab {

void LessonPanel::fillQuestion(const Page& page, const Question& question)
{
    const bool isSettled = m_player.phase() == LessonPlayer::Phase::Played;
    page.addText("question", asText(question.text), page.font(1, QFont::DemiBold));
    if (question.asking == Asking::Choice) {
        fillAnswers(page, question);
    } else if (isSettled) {
        fillOutcome(page, question);
    } else {
        fillReply(page, question);
    }
    const Reply& outcome = m_player.script().result(m_player.index()).outcome;
    if (isSettled && question.stated && question.answers[*question.stated].value != outcome) {
        page.addNote("disagreement",
                     phrase(tr("The simulation gave **%1**, which is not the answer that this lesson's file states."),
                            escapedForMarkdown(asText(asInFile(outcome)))),
                     theme().colours.cautionFill);
    }
}

void LessonPanel::fillAnswers(const Page& page, const Question& question)
{
    using Mark = AnswerButton::Mark;
    const bool isSettled = m_player.phase() == LessonPlayer::Phase::Played;
    const Answer* right = question.answerWith(m_player.script().result(m_player.index()).outcome);
    const Answer* chosen = m_player.given() ? question.answerWith(*m_player.given()) : nullptr;
    const Answer* tempting = m_inspected != nullptr ? m_inspected : chosen;
    for (std::size_t index = 0; index < question.answers.size(); ++index) {
        const Answer& answer = question.answers[index];
        Mark mark = &answer == chosen ? Mark::Chosen : Mark::Open;
        if (isSettled) {
            const Mark unlessRight = &answer == tempting ? Mark::Wrong : Mark::Open;
            mark = &answer == right ? Mark::Right : unlessRight;
        }
        auto* button = new AnswerButton(LessonText::letter(index), asText(answer.text), mark, theme(), page.font(0.94),
                                        page.width());
        connect(button, &AnswerButton::clicked, this, [this, index] { pick(index); });
        page.add(button);
        // One reason at a time: that of the answer last picked, or else of the right one.
        if (isSettled && &answer == (tempting != nullptr ? tempting : right)) {
            fillReason(page, answer);
        }
    }
}

void LessonPanel::fillReason(const Page& page, const Answer& answer) const
{
    const bool isRight = answer.value == m_player.script().result(m_player.index()).outcome;
    const QString judged = isRight ? tr("**Right.** %1") : tr("**Not so.** %1");
    page.addNote("why", answer.value == m_player.given() ? phrase(judged, answer.why) : asText(answer.why),
                 isRight ? theme().colours.goodFill : theme().colours.harmFill);
}

void LessonPanel::fillReply(const Page& page, const Question& question)
{
    if (!m_player.isAsking()) {
        if (m_player.given()) {
            page.addText("given", phrase(tr("Your answer: **%1**"), inWords(*m_player.given())), page.font(0.94));
        }
        return;
    }
    page.addText("how", LessonText::howToAnswer(question.asking), page.font(0.8));
    m_reply = new ReplyField(question.asking, theme(), page.font(), page.width());
    m_reply->setReply(m_player.given());
    connect(m_reply, &ReplyField::edited, &m_player, &LessonPlayer::reply);
    connect(m_reply, &ReplyField::withdrawn, &m_player, &LessonPlayer::withdrawReply);
    connect(m_reply, &ReplyField::confirmed, &m_player, &LessonPlayer::next);
    page.add(m_reply);
    if (question.asking == Asking::Number) {
        QMetaObject::invokeMethod(m_reply, [field = m_reply.data()] { field->setFocus(); }, Qt::QueuedConnection);
    }
}

void LessonPanel::fillOutcome(const Page& page, const Question& question) const
{
    const Reply& outcome = m_player.script().result(m_player.index()).outcome;
    const std::optional<Reply>& given = m_player.given();
    const auto reasonFor = [&question](const Reply& value) {
        const Answer* known = question.answerWith(value);
        return known != nullptr ? asText(known->why) : QString();
    };
    if (given && given != outcome) {
        page.addNote(
            "why",
            phrase(tr("**Not so.** %1 %2"), LessonText::gap(*given, outcome, question.asking), reasonFor(*given)),
            theme().colours.harmFill);
    }
    page.addNote(given && given != outcome ? "outcome" : "why",
                 phrase(given == outcome ? tr("**Right: %1.** %2") : tr("**The answer: %1.** %2"), inWords(outcome),
                        reasonFor(outcome)),
                 theme().colours.goodFill);
}

void LessonPanel::fillGoal(const Page& page, const Aim& aim)
{
    const bool isTrying = m_player.phase() == LessonPlayer::Phase::Trying;
    page.addNote("aim",
                 phrase(m_player.hasSolved() ? tr("**✓ You did it.** The goal was: %1") : tr("**Goal:** %1"), aim.text),
                 m_player.hasSolved() ? theme().colours.goodFill : theme().colours.calmFill);
    for (std::size_t index = 0; isTrying && index < aim.conditions.size(); ++index) {
        auto* line = new TextLine(page.font(0.8, QFont::DemiBold), theme().colours.muted);
        line->setObjectName("reading");
        line->setFixedWidth(page.width());
        page.add(m_readings.emplace_back(line));
    }
    showReadings();
    if (const std::size_t shown = m_player.hintsShown(); isTrying && shown > 0) {
        page.addNote("advice", phrase(tr("**Hint %1.** %2"), static_cast<std::int64_t>(shown), aim.hints[shown - 1]),
                     theme().colours.cautionFill);
    }
    if (isTrying && m_player.hintsShown() < aim.hints.size()) {
        page.addButton("hintButton", m_player.hintsShown() == 0 ? tr("Give me a hint") : tr("Another hint"),
                       [this] { m_player.showHint(); });
    }
    if (isTrying && m_player.step().windowParts.controls.contains(Control::Reset)) {
        page.addButton("reset", tr("Reset offsets…"),
                       [this, &aim] { emit resetWanted(aim.conditions.front().reading.address.group.value_or("")); });
    }
}

void LessonPanel::showReadings()
{
    if (m_readings.isEmpty() || m_player.phase() != LessonPlayer::Phase::Trying) {
        return;
    }
    const std::vector<Condition>& conditions = m_player.step().aim->conditions;
    const std::vector<Reply> values = m_player.script().readings(m_player.index(), m_player.session().timeline());
    const bool namesPlaces = std::ranges::any_of(conditions, [&](const Condition& each) {
        return each.reading.address.group != conditions.front().reading.address.group
               || std::ranges::count(conditions, each.reading.field, [](const Condition& it) {
                      return it.reading.field;
                  }) > 1;
    });
    for (qsizetype index = 0; index < std::min<qsizetype>(m_readings.size(), std::ssize(conditions)); ++index) {
        const Condition& condition = conditions[indexOf(index)];
        const Reply& value = values[indexOf(index)];
        const bool isPast =
            condition.most && Condition{.least = *condition.most + 1}.isMetBy(value) && condition.reading.ofChange;
        const QColor unlessMet = isPast ? theme().colours.harm : theme().colours.muted;
        const QString unmet = isPast ? tr("✗ %1: %2, not %3") : tr("○ %1: %2, needs %3");
        if (TextLine* line = m_readings[index]) {
            line->setText(phrase(condition.isMetBy(value) ? tr("✓ %1: %2 (%3)") : unmet,
                                 ReadingText::label(condition.reading, namesPlaces), inWords(value),
                                 ReadingText::bounds(condition)));
            line->setColour(condition.isMetBy(value) ? theme().colours.good : unlessMet);
        }
    }
}

void LessonPanel::pick(std::size_t answer)
{
    const std::optional<Question>& question = m_player.step().question;
    if (!question || question->asking != Asking::Choice || answer >= question->answers.size()) {
        return;
    }
    if (m_player.phase() == LessonPlayer::Phase::Played) {
        m_inspected = &question->answers[answer];
        refresh();
    } else {
        m_player.reply(question->answers[answer].value);
    }
}

} // namespace offsetlab
