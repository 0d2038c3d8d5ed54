#include "core/files/report.h"
#include "core/world/world.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/answer_button.h"
#include "ui/course/lesson_player.h"
#include "ui/workspace/spotlight.h"

#include <QTemporaryDir>

using namespace offsetlab;

namespace {

using StepPhase = LessonPlayer::Phase;

/// What is wrong with the step as it is shown now.
QStringList flawsInView(const Student& student)
{
    const auto& player = student.player<LessonPlayer>();
    const auto* spotlight = student.window.findChild<Spotlight*>();
    const Pointing pointing = player.pointing();
    QStringList flaws;
    for (const Spot& spot : pointing.spots) {
        if (spotlight->placesOf(spot).isEmpty()) {
            flaws << "points at an unseen " + asText(Spot::kindNames.at(indexOf(spot.kind)));
        }
    }
    if (pointing.task && controlFor(*pointing.task) != Control::Reset
        && spotlight->placesOf(*pointing.task).isEmpty()) {
        flaws << "its task is out of sight";
    }
    if (!student.pageFits()) {
        flaws << "its text must be scrolled";
    }
    return flaws.replaceInStrings(QRegularExpression("^"), QString("step %1: ").arg(player.index() + 1));
}

/// Answers wrongly, does the tasks by hand, lets the time pass, and checks the result against the window's own run.
void workThroughStep(Student& student)
{
    const auto& player = student.player<LessonPlayer>();
    const Step& step = player.step();
    const Timeline& timeline = student.session.timeline();
    const bool isSimulated = step.question && step.question->reading;
    const std::optional<Gauge> gauge =
        isSimulated ? std::optional(Gauge(*step.question->reading, timeline)) : std::nullopt;
    if (step.question && step.question->asking == Asking::Choice && !step.tasks.empty()) {
        student.reply(step.question->answers.front().value);
        QCOMPARE(flawsInView(student), QStringList());
    }
    student.answerAndPlay(false);
    QCOMPARE(showing<QDialog>(student.window), nullptr);
    QVERIFY(!player.hasStrayed());
    for (const Expectation& expected : step.expectations) {
        QVERIFY2(check(timeline, expected).empty(), step.title.c_str());
    }
    if (!step.question) {
        return;
    }
    const Answer& stated = step.question->answers.at(step.question->stated.value());
    if (gauge) {
        QCOMPARE(
            asInFile(step.question->asking == Asking::Pick ? Reply(gauge->records(timeline)) : gauge->value(timeline)),
            asInFile(stated.value));
    }
    if (step.question->asking == Asking::Choice) {
        const QList<AnswerButton*> answers = student.window.findChildren<AnswerButton*>();
        QCOMPARE(answers.at(step.question->stated == 0U ? 1 : 0)->mark(), AnswerButton::Mark::Wrong);
        QCOMPARE(answers.at(static_cast<qsizetype>(*step.question->stated))->mark(), AnswerButton::Mark::Right);
    }
    QVERIFY(student.said("why").startsWith("Not so. ") && student.said("why").size() > 20);
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aStudentGetsToTheEndByHand_data() { addEveryLesson(); }

    void aStudentGetsToTheEndByHand()
    {
        QFETCH(const QString, name);
        Student student(name);
        const auto& player = student.player<LessonPlayer>();
        const std::size_t steps = player.script().size();
        for (std::size_t index = 0; index < steps; ++index) {
            QCOMPARE(player.index(), index);
            QCOMPARE(flawsInView(student), QStringList());
            if (player.step().unfolds()) {
                workThroughStep(student);
                QVERIFY(!QTest::currentTestFailed());
                QCOMPARE(flawsInView(student), QStringList());
            }
            const World world = student.session.world();
            student.clickGuide("next");
            const bool opensAfresh =
                index + 1 == steps || player.step().beginsAfresh() || player.script().step(index).scene;
            QCOMPARE(student.session.world() != world, opensAfresh);
        }
        QCOMPARE(student.window.course().guide(), nullptr);
        const Millis end = student.session.world().now();
        student.choose("step", "Step tick");
        QVERIFY(student.session.world().now() > end);
    }

    void aStudentWhoHasUnderstoodGetsItRight_data() { addEveryLesson(); }

    void aStudentWhoHasUnderstoodGetsItRight()
    {
        QFETCH(const QString, name);
        const QTemporaryDir folder;
        Student student(name, folder.filePath("progress.ini"));
        student.takeLesson(true);
        const ScenarioFile& file = *student.window.course().file();
        const CourseProgress::Entry entry = student.window.course().progress().of(file);
        QCOMPARE(entry.standing(file), Standing::Right);
        QVERIFY(entry.answers.keys(false).isEmpty());
        QCOMPARE(entry.mastered.size(), std::ranges::count_if(file.script->lesson().steps, [](const Step& step) {
                     return step.aim || step.practice;
                 }));
        QVERIFY(student.session.timeline().refusals().size() <= (name == "08-replay" ? 1U : 0U));
    }

    void everyStepFitsALaptopsBrowser_data() { addEveryLesson(); }

    void everyStepFitsALaptopsBrowser()
    {
        QFETCH(const QString, name);
        Student student(name);
        student.window.resize(laptopBrowser);
        const auto& player = student.player<LessonPlayer>();
        QStringList flaws;
        for (int clicks = 0; !player.isAtEnd(); ++clicks) {
            QVERIFY(clicks < 100);
            student.type(Qt::Key_PageDown);
            settleEvents();
            delete showing<QDialog>(student.window);
            student.window.activateWindow();
            flaws << (player.phase() == StepPhase::Playing ? QStringList() : flawsInView(student));
        }
        QCOMPARE(student.window.size(), laptopBrowser);
        QCOMPARE(flaws.join("; "), "");
    }

    void aClickerGoesThereAndBackInPresent_data() { addEveryLesson(); }

    void aClickerGoesThereAndBackInPresent()
    {
        QFETCH(const QString, name);
        Student student(name);
        student.type(Qt::Key_F5);
        student.window.resize(1366, 768);
        settleEvents();
        const auto& player = student.player<LessonPlayer>();
        const World start = student.session.world();
        QStringList flaws;
        int clicks = 0;
        while (!player.isAtEnd()) {
            QVERIFY(++clicks < 100);
            student.type(Qt::Key_PageDown);
            settleEvents();
            delete showing<QDialog>(student.window);
            student.window.activateWindow();
            flaws << (player.phase() == StepPhase::Playing ? QStringList() : flawsInView(student));
        }
        QCOMPARE(flaws.join("; "), "");
        while (!player.isAtStart()) {
            QVERIFY(--clicks >= 0);
            student.type(Qt::Key_PageUp);
        }
        QVERIFY(student.session.world() == start);
    }
};

OFFSETLAB_SUITE("lessons", LessonsTest)
#include "tst_lessons.moc"
