#include "ui/course/practice_dialog.h"

#include "ui/course/quiz.h"
#include "ui/course/skill_boxes.h"
#include "ui/documents/saving.h"
#include "ui/kit/controls.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QRandomGenerator>
#include <QSpinBox>

namespace offsetlab {

PracticeDialog::PracticeDialog(const Tutor& tutor, const std::vector<Skill>& skills, QWidget* parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Practice"));
    auto* boxes = new SkillBoxes(skills, 1, [&tutor](Skill skill) {
        const Tally score = tutor.scores.at(indexOf(skill));
        return score.asked == 0 ? QString() : phrase(tr("%1 of %2 right"), score.right, score.asked);
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = buttons->addButton(tr("&Start"), QDialogButtonBox::AcceptRole);
    start->setProperty("look", "primary");
    start->setDefault(true);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        makeLabel(tr("Fresh questions, for as long as you like. What you get wrong comes back with new numbers.")));
    layout->addWidget(boxes);
    layout->addWidget(buttons);
    connect(boxes, &SkillBoxes::changed, start, [boxes, start] { start->setEnabled(!boxes->skills().empty()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, boxes] {
        accept();
        emit chosen(boxes->skills());
    });
}

QuizDialog::QuizDialog(QWidget* parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export a quiz"));
    auto* count = new QSpinBox;
    count->setObjectName("count");
    count->setRange(1, Quiz::mostQuestions);
    count->setValue(static_cast<int>(Quiz().count));
    auto* seed = new QSpinBox;
    seed->setObjectName("seed");
    seed->setRange(0, std::numeric_limits<int>::max());
    seed->setValue(QRandomGenerator::global()->bounded(1, 10'000));
    auto* skill = new QComboBox;
    skill->addItem(tr("All of them"));
    for (const Skill each : allSkills()) {
        skill->addItem(LessonText::skill(each));
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto offer = [&](const QString& label, Quiz::Form form, const QString& name, const QString& filter) {
        connect(buttons->addButton(label, QDialogButtonBox::ActionRole), &QPushButton::clicked, this, [=, this] {
            const int row = skill->currentIndex();
            const Quiz quiz{count->value(), seed->value(),
                            row > 0 ? std::optional(idAt<Skill>(indexOf(row - 1))) : std::nullopt};
            exportAsJob(this, windowTitle(), phrase(name, quiz.seed), filter, tr("Drawing the questions…"),
                        [quiz, form](QIODevice& out) { return writeQuiz(quiz, form, out); });
        });
    };
    offer(tr("For &Moodle…"), Quiz::Form::Moodle, tr("quiz-%1.xml"), tr("Moodle XML (*.xml)"));
    offer(tr("Sheet to &print…"), Quiz::Form::Sheet, tr("quiz-%1.pdf"), tr("PDF (*.pdf)"));
    offer(tr("Answer &key…"), Quiz::Form::Key, tr("quiz-%1-key.pdf"), tr("PDF (*.pdf)"));

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Questions"), count);
    form->addRow(tr("&Skill"), skill);
    form->addRow(tr("S&eed"), seed);
    form->addRow(makeLabel(tr("The same seed gives the same questions, so a sheet and its key match."), "help"));
    form->addRow(buttons);
}

} // namespace offsetlab
