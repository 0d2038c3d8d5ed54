#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/authoring/author_commands.h"
#include "ui/authoring/author_panel.h"
#include "ui/authoring/step_editor.h"
#include "ui/course/lesson_player.h"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QTemporaryDir>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

class Teacher : public Student {
public:
    Teacher()
        : Student(ScenarioFile{.scenario = tenRecords("commit = 'after-batch'\nprocessing = '1s'")})
    {
        command("Write a lesson");
    }

    const Script& script() const { return *window.authoring().author()->file()->script; }

    void use(const QString& label)
    {
        press(label);
        settleEvents();
    }

    void write(const char* field, const QString& text) const
    {
        auto* edit = showing<StepEditor>(window)->findChild<QPlainTextEdit*>(field);
        edit->selectAll();
        QTest::keyClicks(edit, text);
    }

    void select(const char* box, const QString& start) const
    {
        auto* choices = showing<StepEditor>(window)->findChild<QComboBox*>(box);
        choices->setCurrentIndex(choices->findText(start, Qt::MatchStartsWith));
    }

    /// One in which billing works, one in which it crashes, and one in which its flag is dragged back.
    void writeThreeSteps()
    {
        wait(2500ms);
        use("Add step");
        write("text", "billing is at work.");
        write("notes", "Let it run.");
        click(&log(), lane().cell(Offset{1}).center().toPoint());
        click(&log(), lane().cell(Offset{0}).center().toPoint());
        use("Done");

        use("Crash");
        wait(1s);
        use("Restart");
        wait(20s);
        use("Add step");
        write("text", "Now it crashes.");
        select("asks", "Ask for a prediction");
        select("about", "Pick records: Processed twice");
        use("Done");

        drag(billing, Offset{8});
        wait(5s);
        use("Add step");
        write("text", "Your turn.");
        select("asks", "Set a goal");
        select("about", "Processed twice (billing): exactly");
        write("hints", "Drag the flag.");
        use("Done");
    }
};

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void initTestCase() { applyBaseLook(); }

    void aLessonIsPlayedWrittenSavedAndTaken()
    {
        const QString path = m_folder.filePath("mine.toml");
        {
            Teacher teacher;
            teacher.writeThreeSteps();
            QVERIFY(teacher.window.isWindowModified());
            teacher.window.files().saveTo(path);
            QVERIFY(!teacher.window.isWindowModified());
        }
        const ScenarioFile file = ScenarioFile::load(path).value();
        const Script& script = *file.script;
        QCOMPARE(script.size(), 3U);
        QCOMPARE(script.step(0).spots.at(0).offsets, (OffsetRange{Offset{0}, Offset{2}}));
        QCOMPARE(script.step(0).notes, "Let it run.");
        QCOMPARE(asText(script.step(1).question->text),
                 "This will be done: Click “Crash” on billing-1. After 1 s: Click “Start” or “Restart” on billing-1. "
                 "The clock will run for 21 s. Which records will billing process twice on P0?");
        QCOMPARE(asInFile(script.result(1).outcome), "[0, 1]");
        QCOMPARE(script.step(2).aim->text, "Get billing to process exactly 2 of the records twice.");

        Student student(file, m_folder.filePath("progress.ini"));
        student.takeLesson(true);
        QCOMPARE(student.window.course().progress().of(file).standing(file), Standing::Right);
    }

    void reorderingFillsTheAnswersInAgain()
    {
        Teacher teacher;
        teacher.writeThreeSteps();
        auto* steps = showing<AuthorPanel>(teacher.window)->findChild<QListWidget*>();
        steps->setCurrentRow(1);
        teacher.use("↑");
        QCOMPARE(steps->item(0)->text(), "1. Now it crashes.\nanswer: none · plays 21\u00a0s");
        QVERIFY(teacher.session.timeline().snapshot() == teacher.script().after(2));
    }

    void whatIsPlayedOutlastsAPreviewAnEditAndACancel()
    {
        Teacher teacher;
        teacher.writeThreeSteps();
        teacher.use("Crash");
        teacher.wait(3s);
        const Scenario played = teacher.session.timeline().snapshot();
        teacher.use("Preview from step 3");
        QCOMPARE(teacher.player<LessonPlayer>().index(), 2U);
        teacher.clickGuide("leave");
        QVERIFY(teacher.session.timeline().snapshot() == played);
        for (const char* opener : {"Edit", "Add step"}) {
            teacher.use(opener);
            teacher.use("Cancel");
            QVERIFY(teacher.session.timeline().snapshot() == played);
            QCOMPARE(teacher.script().size(), 3U);
        }
        QCOMPARE(teacher.window.files().document().text().count("[[step]]"), 3);
    }

    void aFormSaysWhatIsMissingAndKeepsWhatWasTyped()
    {
        Teacher teacher;
        teacher.use("Add step");
        const auto fault = [&teacher] {
            teacher.use("Done");
            return showing<StepEditor>(teacher.window)->findChild<QLabel*>("fault")->text();
        };
        QCOMPARE(fault(), "Write what the step says.");
        teacher.write("text", "Think.");
        teacher.select("asks", "Set a goal");
        QVERIFY_CONTAINS(fault(), "nothing lasting");
        teacher.select("asks", "Ask with written");
        teacher.write("words", "Who keeps it?");
        teacher.command("Dark");
        fillIn(teacher.window.findChild<QLineEdit*>("optionA"), "The consumer");
        fillIn(teacher.window.findChild<QLineEdit*>("optionC"), "Kafka");
        QVERIFY_CONTAINS(fault(), "the letter of the right one");
        teacher.window.findChildren<QRadioButton*>().at(2)->click();
        teacher.use("Done");
        QCOMPARE(teacher.script().step(0).question->answerWith(teacher.script().result(0).outcome)->text, "Kafka");
    }

    void aSceneThatHasGoneBackOffersTheWayToTheEnd()
    {
        Teacher teacher;
        teacher.writeThreeSteps();
        teacher.session.goTo(1s);
        teacher.use("Go to the end of the last step");
        QVERIFY(teacher.session.timeline().snapshot() == teacher.script().after(2));
    }

    void aDraftIsAskedAboutAndRecovered()
    {
        const QString folder = m_folder.filePath("recovery");
        {
            Teacher teacher;
            teacher.window.files().startRecovery(folder);
            teacher.writeThreeSteps();
            teacher.command("First look");
            QVERIFY_CONTAINS(teacher.answer("Cancel"), "Save what you did");
        }
        Classroom room({});
        room.window.files().startRecovery(folder);
        room.answer("Restore it");
        QCOMPARE(showing<AuthorPanel>(room.window)->findChild<QListWidget*>()->count(), 3);
        QVERIFY(room.window.isWindowModified());
    }

    void aLessonOfTheCourseIsEditedWithoutLosingItsMarks()
    {
        Student student("04-crash-and-resume");
        const QByteArray original = student.window.course().file()->text;
        student.command("Edit this lesson");
        QVERIFY(!student.window.isWindowModified());
        student.press("Edit");
        settleEvents();
        fillIn(showing<StepEditor>(student.window)->findChild<QLineEdit*>("title"), "Without it");
        student.press("Done");
        QCOMPARE(student.window.files().document().text(),
                 QByteArray(original).replace("\"No bookmark\"", "\"Without it\""));
        QCOMPARE(student.window.files().document().origin().path, "");
    }
};

OFFSETLAB_SUITE("authoring", AuthoringTest)
#include "tst_authoring.moc"
