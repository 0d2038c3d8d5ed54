#pragma once

#include "ui/course/guide_panel.h"
#include "ui/course/lesson_player.h"

namespace offsetlab {

class ChoiceButton;

/// The present step of a lesson: its text, its question or tasks, and afterwards what came of them.
class LessonPanel : public GuidePanel {
    Q_OBJECT

public:
    LessonPanel(LessonPlayer& player, const Theme& theme);

protected:
    void fill(const Page& page) override;
    void labelButtons() override;

private:
    ChoiceButton* makeStepMenu();
    void fillAnswers(const Page& page, const Question& question);
    void fillReason(const Page& page, std::size_t answer) const;
    void fillTasks(const Page& page);
    void pick(std::size_t answer);
    QString nextLabel() const;

    LessonPlayer& m_player;
    ChoiceButton* m_steps;
    QPushButton* m_pause;
    /// An answer whose reason has been asked for, once the question is settled.
    std::optional<std::size_t> m_inspected;
    std::size_t m_inspectedStep = 0;
};

} // namespace offsetlab
