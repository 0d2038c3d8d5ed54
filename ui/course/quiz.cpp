#include "ui/course/quiz.h"

#include "ui/course/moodle.h"
#include "ui/course/worksheet.h"
#include "ui/text/lesson_text.h"
#include "ui/text/words.h"

namespace offsetlab {

ScenarioFile Quiz::file() const
{
    const QString title = skill ? phrase(QCoreApplication::translate("Quiz", "Kafka offsets quiz %1: %2"), seed,
                                         LessonText::skill(*skill))
                                : phrase(QCoreApplication::translate("Quiz", "Kafka offsets quiz %1"), seed);
    return {.scenario = {.run = {.title = title.toStdString()}},
            .script =
                Shared(quizOf(spreadOver(skill ? std::vector{*skill} : allSkills(), indexOf(count), seed), seed))};
}

Task<bool> writeQuiz(Quiz quiz, Quiz::Form form, QIODevice& out)
{
    return form == Quiz::Form::Moodle
               ? writeMoodleXml(quiz.file(), quiz.seed, out)
               : writeWorksheet(quiz.file(), form == Quiz::Form::Key ? Sheet::AnswerKey : Sheet::Worksheet, out);
}

} // namespace offsetlab
