#include "ui/course/skill_boxes.h"

#include "core/practice/practice.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QCheckBox>
#include <QGridLayout>

namespace offsetlab {

SkillBoxes::SkillBoxes(const std::vector<Skill>& ticked, int columns, const std::function<QString(Skill)>& noteOn)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    for (const Skill skill : allSkills()) {
        const QString note = noteOn ? noteOn(skill) : QString();
        auto* box = new QCheckBox(note.isEmpty() ? LessonText::skill(skill)
                                                 : phrase(tr("%1 · %2"), LessonText::skill(skill), note));
        box->setProperty("look", "item");
        box->setChecked(std::ranges::count(ticked, skill) > 0);
        grid->addWidget(box, number(skill) / columns, number(skill) % columns);
        connect(box, &QCheckBox::toggled, this, &SkillBoxes::changed);
        m_boxes << box;
    }
}

std::vector<Skill> SkillBoxes::skills() const
{
    std::vector<Skill> ticked = allSkills();
    std::erase_if(ticked, [this](Skill skill) { return !m_boxes.at(number(skill))->isChecked(); });
    return ticked;
}

} // namespace offsetlab
