#pragma once

#include "ui/course/guide_panel.h"
#include "ui/course/lesson_player.h"

#include <QPointer>

namespace offsetlab {

class ChoiceButton;
class ReplyField;
class TextLine;

/// The present step of a lesson: its text, its question, goal or tasks, and afterwards what came of them.
class LessonPanel : public GuidePanel {
    Q_OBJECT

public:
    LessonPanel(LessonPlayer& player, const Theme& theme);

signals:
    /// The same practice step, with other numbers.
    void anotherWanted();
    void challengeWanted(const offsetlab::ScenarioFile& challenge);

protected:
    void fill(const Page& page) override;
    void labelButtons() override;

private:
    ChoiceButton* makeStepMenu();
    void fillCommand(const Page& page);
    void fillTasks(const Page& page);
    void fillEnding(const Page& page);
    QString nextLabel() const;

    // lesson_panel_asking.cpp
    void fillQuestion(const Page& page, const Question& question);
    void fillAnswers(const Page& page, const Question& question);
    void fillReason(const Page& page, const Answer& answer) const;
    void fillReply(const Page& page, const Question& question);
    void fillOutcome(const Page& page, const Question& question) const;
    void fillGoal(const Page& page, const Aim& aim);
    void showReadings();
    void pick(std::size_t answer);

    LessonPlayer& m_player;
    ChoiceButton* m_steps;
    QPushButton* m_pause;
    QPointer<ReplyField> m_reply;
    /// One for each condition of a goal that is being tried.
    QList<QPointer<TextLine>> m_readings;
    /// An answer whose reason has been asked for, once the question is settled.
    const Answer* m_inspected = nullptr;
    std::size_t m_inspectedStep = 0;
};

} // namespace offsetlab
