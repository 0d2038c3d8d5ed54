#include "ui/course/practice_commands.h"

#include "ui/course/course_commands.h"
#include "ui/course/lesson_player.h"
#include "ui/course/practice_dialog.h"
#include "ui/text/lesson_text.h"

#include <QMenu>
#include <QRandomGenerator>

namespace offsetlab {

PracticeCommands::PracticeCommands(CourseCommands& course, QWidget* window)
    : QObject(window)
    , m_course(course)
    , m_window(window)
{
    connect(&course, &CourseCommands::practiceWanted, this, &PracticeCommands::choose, Qt::QueuedConnection);
}

void PracticeCommands::fillMenu(QMenu& menu)
{
    menu.addAction(tr("P&ractice…"), this, &PracticeCommands::choose);
}

void PracticeCommands::fillExports(QMenu& menu)
{
    menu.addAction(tr("A &quiz, for Moodle or paper…"), this, [this] { (new QuizDialog(m_window))->open(); });
}

void PracticeCommands::start(std::vector<Skill> skills, std::int64_t seed)
{
    m_skills = std::move(skills);
    m_seed = seed;
    m_last = nullptr;
    m_score = {};
    askNext();
}

void PracticeCommands::choose()
{
    auto* dialog = new PracticeDialog(m_course.progress().tutor(), m_skills, m_window);
    connect(dialog, &PracticeDialog::chosen, this,
            [this](const std::vector<Skill>& skills) { start(skills, QRandomGenerator::global()->generate()); });
    dialog->open();
}

void PracticeCommands::askNext()
{
    m_last = &m_course.progress().tutor().next(m_skills, m_last, ++m_seed);
    const QString skill = LessonText::skill(*m_last->skill);
    const QString title = m_score.asked == 0
                              ? phrase(tr("Practice · %1"), skill)
                              : phrase(tr("Practice · %1 · %2 of %3 right"), skill, m_score.right, m_score.asked);
    const QByteArray text = QByteArray::fromStdString(practiceFile(title.toStdString(), {m_last}, m_seed));
    const auto count = [this](Guide& guide) {
        auto* player = qobject_cast<LessonPlayer*>(&guide);
        connect(player, &LessonPlayer::settled, this, [this, player](std::size_t step) {
            m_score.add(player->given() == player->script().result(step).outcome);
        });
    };
    m_course.start(ScenarioFile::parse(text, QStringLiteral("practice")).value(), 0,
                   {.occasion = Occasion::Practice, .onBegin = count, .onEnd = [this] { askNext(); }});
}

} // namespace offsetlab
