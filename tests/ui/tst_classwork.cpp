#include "tests/app/program.h"
#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/classwork/assignment_dialog.h"
#include "ui/classwork/class_commands.h"
#include "ui/classwork/class_report_dialog.h"
#include "ui/classwork/class_sheets.h"
#include "ui/classwork/homework_dialog.h"
#include "ui/course/challenge_player.h"
#include "ui/course/lesson_player.h"
#include "ui/shell/link_commands.h"

#include <QFileDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QTreeWidget>
#include <QXmlStreamReader>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

ClassAssignment weekOne()
{
    return {"Week 1",
            42,
            {{.name = "04-crash-and-resume"},
             {.name = "12-the-late-reader"},
             {.questions = 4, .skills = {Skill::Lag, Skill::Replay}}}};
}

void saveFromDialog(const QWidget& window, const QString& path)
{
    auto* dialog = showing<QFileDialog>(window);
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog*>(dialog)->accept();
    settleEvents();
}

HomeworkDialog* awaitHomework(const Student& student)
{
    return QTest::qWaitFor([&] { return showing<HomeworkDialog>(student.window) != nullptr; }, 60'000)
               ? showing<HomeworkDialog>(student.window)
               : nullptr;
}

void startNextItem(Student& student)
{
    clickOn(buttonIn(*awaitHomework(student), "Start"));
    settleEvents();
}

/// Does all of `weekOne` with the mouse.
void workAndHandIn(const QString& name, bool rightly, const QString& path)
{
    Student student("01-the-log");
    student.window.links().open(Link{.scene = QByteArray::fromStdString(weekOne().text())}.fragment().value());
    auto* field = awaitHomework(student)->findChild<QLineEdit*>("student");
    field->setText(name);
    emit field->textEdited(name);
    startNextItem(student);
    student.takeLesson(rightly);
    startNextItem(student);
    student.perform(rightly ? Action(action::Start{"email-1"}) : action::Produce{.producer = "shop"});
    student.wait(1min);
    QTRY_VERIFY(student.player<ChallengePlayer>().verdict());
    student.clickGuide("leave");
    student.press("Assignment");
    auto* items = awaitHomework(student)->findChild<QTreeWidget*>();
    items->setCurrentItem(items->topLevelItem(2));
    startNextItem(student);
    student.takeLesson(rightly);
    clickOn(buttonIn(*awaitHomework(student), "Hand in…"));
    const auto* warning = showing<QMessageBox>(student.window);
    QCOMPARE(warning == nullptr, rightly);
    if (warning != nullptr) {
        clickOn(buttonIn(*warning, "Hand in anyway"));
        settleEvents();
    }
    saveFromDialog(student.window, path);
}

QString summaryOf(const ClassResults& results)
{
    QStringList lines;
    for (std::size_t index = 0; index < results.students.size(); ++index) {
        QStringList line{results.students[index].name};
        for (const Grades::Item& item : results.grades[index].items) {
            line << QString("%1 %2/%3")
                        .arg(asText(standingNames.at(indexOf(item.standing))))
                        .arg(item.score.right)
                        .arg(item.score.set);
        }
        lines << line.join(", ");
    }
    return lines.join('\n');
}

} // namespace

class ClassworkTest : public QObject {
    Q_OBJECT

    QString original(const char* name) const { return m_folder.filePath(QString("class/") + name); }

    /// An empty one for each test.
    QDir ownFolder() const
    {
        const QDir folder(m_folder.filePath(QTest::currentTestFunction()));
        folder.mkpath(".");
        return folder;
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        applyBaseLook();
        QVERIFY(QDir(m_folder.path()).mkdir("class"));
        workAndHandIn("Ana Núñez", true, original("ana.toml"));
        workAndHandIn("=Bo()", false, original("bo.toml"));
        workAndHandIn("<b>Cy</b>", false, original("cy.toml"));
    }

    void theReportJudgesEachStudentAgain()
    {
        const ClassResults results = ClassResults::read(original("")).finish().value();
        QCOMPARE(summaryOf(results), "<b>Cy</b>, answered 0/5, answered 0/1, answered 0/4\n"
                                     "=Bo(), answered 0/5, answered 0/1, answered 0/4\n"
                                     "Ana Núñez, right 5/5, right 1/1, right 4/4");
        QCOMPARE(results.total(Skill::Lag), (Credit{2, 6, 6}));
        QCOMPARE(results.slips.front().students.size(), 2U);
        QVERIFY(results.problems.empty());
        QVERIFY(QFileInfo(original("ana.toml")).size() < 2000);
    }

    void aReleasedHandInIsJudgedAsItWas()
    {
        const ClassResults results = ClassResults::read(test::projectPath("tests/fixtures/class-1")).finish().value();
        QCOMPARE(summaryOf(results).toUtf8() + '\n', test::bytesIn(test::projectPath("tests/fixtures/class-1.txt")));
    }

    void aCopiedHandInHasAnotherStudentsNumbers()
    {
        test::putBytes(ownFolder().filePath("di.toml"), test::bytesIn(original("ana.toml")).replace("Ana Núñez", "Di"));
        QVERIFY(ClassResults::read(ownFolder().path()).finish()->grades.at(0).items.at(2).score.right < 4);
    }

    void aClaimedSolutionIsPlayedAgain()
    {
        test::putBytes(ownFolder().filePath("ana.toml"),
                       test::bytesIn(original("ana.toml")).replace("do = \"start\"", "do = \"stop\""));
        QVERIFY(summaryOf(*ClassResults::read(ownFolder().path()).finish())
                    .startsWith("Ana Núñez, right 4/5, answered 0/1"));
    }

    void aHandInAsMailAndEditorsLeaveItCountsTheSame()
    {
        const QByteArray text = test::bytesIn(original("ana.toml"));
        QVERIFY(ownFolder().mkpath("Ana_12_assignsubmission_file"));
        test::putBytes(
            ownFolder().filePath("Ana_12_assignsubmission_file/ana.toml.txt"),
            "\xEF\xBB\xBF"
                + QByteArray(text)
                      .replace('\n', "\r\n")
                      .replace("Ana Núñez", QString(" ANA  Núñez").normalized(QString::NormalizationForm_D).toUtf8()));
        QVERIFY(
            summaryOf(*ClassResults::read(ownFolder().path()).finish()).endsWith(", right 5/5, right 1/1, right 4/4"));
    }

    void aHandInThatIsCutAnywhereIsNamed()
    {
        const QByteArray text = test::bytesIn(original("ana.toml"));
        const Coursework work = Coursework::load(weekOne()).finish().value();
        for (qsizetype length = 0; length < text.size() - 1; ++length) {
            QVERIFY2(!readHandIn(text.first(length).toStdString(),
                                 [&work](const ClassAssignment&) { return &work.exercises; }),
                     text.first(length));
        }
    }

    void aBadFileIsNamedAndStopsNothing()
    {
        const QDir folder = ownFolder();
        const QByteArray ana = test::bytesIn(original("ana.toml"));
        const QByteArray bo = test::bytesIn(original("bo.toml"));
        for (const auto& [name, bytes] : std::initializer_list<std::pair<const char*, QByteArray>>{
                 {"ana.toml", ana},
                 {"ana (1).toml", ana},
                 {"bo.toml", bo},
                 {"cut.toml", bo.first(bo.size() - 30)},
                 {"empty.toml", ""},
                 {"essay.docx", "PK\x03\x04"},
                 {"other.toml", QByteArray(bo).replace("Week 1", "Week 2")},
                 {"scene.toml", "[[topic]]\nname = 't'"},
                 {"newer.toml", QByteArray(bo).replace("format = 1", "format = 2")}}) {
            test::putBytes(folder.filePath(name), bytes);
        }
        const test::Result result = test::runProgram({"class", folder.path(), "-o", m_folder.filePath("bad.csv")});
        QCOMPARE(result.status, 0);
        for (const char* named :
             {"ana (1).toml: Ana Núñez has handed in again; ana.toml is the one", "cut.toml: it is damaged",
              "empty.toml: it is empty", "essay.docx: this is no hand-in",
              "newer.toml: it is damaged at line 2: this file has format 2",
              "other.toml: it is =Bo()’s work on another assignment, “Week 2”", "scene.toml: this is no hand-in"}) {
            QVERIFY_CONTAINS(result.err, named);
        }
        const QByteArray csv = test::bytesIn(m_folder.filePath("bad.csv"));
        QCOMPARE(csv.first(csv.indexOf("\r\n\r\n")).count("\r\n"), 2);
        QVERIFY(csv.contains("\r\n\"'=Bo()\",\"bo.toml\",") && csv.contains("\"essay.docx\""));
    }

    void theCommandRefusesWhatItCannotDo()
    {
        const QString out = m_folder.filePath("refused.csv");
        QVERIFY_CONTAINS(test::runProgram({"class", ownFolder().path(), "-o", out}).err,
                         "there is no hand-in in this folder");
        QVERIFY_CONTAINS(test::runProgram({"class", original("ana.toml"), "-o", out}).err, "this is no folder");
        QVERIFY_CONTAINS(test::runProgram({"class", original(""), "-o", original("ana.toml")}).err,
                         "OUT.csv or -o OUT.pdf");
        QVERIFY_CONTAINS(test::runProgram({"run", original("ana.toml")}).err, "give its folder to Class report");
        QVERIFY(!QFile::exists(out));
    }

    void thePdfHasEveryNameAsText()
    {
        const QString pdf = m_folder.filePath("class.pdf");
        QCOMPARE(test::runProgram({"class", original(""), "-o", pdf}).status, 0);
        QProcess reader;
        reader.start("pdftotext", {"-layout", pdf, "-"});
        QVERIFY(reader.waitForFinished());
        const QString text = QString::fromUtf8(reader.readAllStandardOutput()).simplified();
        for (const char* words :
             {"<b>Cy</b> 0 of 10", "Ana Núñez 10 of 10", "2 of 3 students: ", "Right: ", "Ana Núñez ✓ got right"}) {
            QVERIFY_CONTAINS(text, words);
        }
    }

    void aClickOpensTheMomentOfAWrongAnswer()
    {
        Student student("01-the-log");
        student.window.classwork().report(original(""));
        QTRY_VERIFY_WITH_TIMEOUT(showing<ClassReportDialog>(student.window) != nullptr, 60'000);
        const auto* dialog = showing<ClassReportDialog>(student.window);
        const std::vector<CommonSlip>& slips = dialog->results().slips;
        const auto practice =
            std::ranges::find_if(slips, [](const CommonSlip& each) { return !each.example.kind.empty(); });
        dialog->findChild<QTabWidget*>()->setCurrentIndex(1);
        auto* table = showing<QTableWidget>(*dialog);
        const QTableWidgetItem* cell = table->item(static_cast<int>(practice - slips.begin()), 1);
        table->scrollToItem(cell);
        clickOn(table->viewport(), table->visualItemRect(cell).center());
        settleEvents();
        const auto& player = student.player<LessonPlayer>();
        QVERIFY(!dialog->isVisible() && player.given() == practice->example.reply);
        QCOMPARE(player.step().question->answerWith(*player.given())->misconception, practice->example.misconception);
        student.press("◂ Class report");
        QVERIFY(dialog->isVisible());
    }

    void aQuestionCannotBePassedOverAndWorkOutlastsTheWindow()
    {
        const QString progress = ownFolder().filePath("progress.ini");
        const ClassAssignment drill{"Drill, \"é\"", 1, {{.questions = 3, .skills = {Skill::Losses}}}};
        {
            Student student("01-the-log", progress);
            student.window.classwork().open(drill);
            QVERIFY(!buttonIn(*awaitHomework(student), "Start")->isEnabled());
            fillIn(awaitHomework(student)->findChild<QLineEdit*>("student"), "Ed");
            startNextItem(student);
            student.type(Qt::Key_PageDown);
            QCOMPARE(student.player<LessonPlayer>().phase(), LessonPlayer::Phase::Ready);
            student.answerAndPlay(true);
            student.clickGuide("next");
        }
        Student student("01-the-log", progress);
        student.window.classwork().open(Homework::latest(student.window.course().progress()).value());
        QCOMPARE(awaitHomework(student)->findChild<QTreeWidget*>()->topLevelItem(0)->text(1),
                 "started · 1 of 1, 2\u00a0left");
        fillIn(awaitHomework(student)->findChild<QLineEdit*>("student"), "Flo");
        QCOMPARE(awaitHomework(student)->findChild<QTreeWidget*>()->topLevelItem(0)->text(1), "not started");
        fillIn(awaitHomework(student)->findChild<QLineEdit*>("student"), "ed");
        startNextItem(student);
        QCOMPARE(student.player<LessonPlayer>().index(), 1U);
    }

    void unfinishedWorkIsNamedAndIsNotMarkedWrong()
    {
        Student student("01-the-log");
        student.window.classwork().open(weekOne());
        fillIn(awaitHomework(student)->findChild<QLineEdit*>("student"), "Gus");
        clickOn(buttonIn(*awaitHomework(student), "Hand in…"));
        const auto* warning = showing<QMessageBox>(student.window);
        QVERIFY_CONTAINS(warning->text(), "3. Practice (not started)");
        clickOn(buttonIn(*warning, "Hand in anyway"));
        settleEvents();
        saveFromDialog(student.window, ownFolder().filePath("gus.toml"));

        const ClassResults results = ClassResults::read(ownFolder().path()).finish().value();
        QCOMPARE(results.total(Skill::Lag), (Credit{0, 0, 2}));
        const ClassReportDialog report{Shared(results), Theme(), nullptr};
        const QTableWidgetItem* cell =
            qobject_cast<QTableWidget*>(report.findChild<QTabWidget*>()->widget(0))->item(0, 2);
        QCOMPARE(cell->text(), "not answered");
        QCOMPARE(cell->background().style(), Qt::NoBrush);
    }

    void anAssignmentGivesNoAnswerAway()
    {
        Student student("01-the-log");
        student.window.classwork().open(weekOne());
        fillIn(awaitHomework(student)->findChild<QLineEdit*>("student"), "Hal");
        startNextItem(student);
        auto& player = student.player<LessonPlayer>();
        const auto& steps = player.script().lesson().steps;
        player.jumpTo(steps.size() - 1);
        QCOMPARE(player.index(), indexOf(std::ranges::find_if(steps, &Step::asks) - steps.begin()));
        int hidden = 0;
        for (const QAction* command : student.window.findChildren<QAction*>()) {
            if (command->text() == "Speaker no&tes" || command->text().contains("answer &key as PDF")) {
                QVERIFY2(!command->isEnabled(), qPrintable(command->text()));
                ++hidden;
            }
        }
        QCOMPARE(hidden, 2);
    }

    void aLessonThatWasJustSavedIsOffered()
    {
        Classroom room({});
        room.window.files().openFile(
            test::putBytes(ownFolder().filePath("mine.toml"), "[[topic]]\nname = 't'\n[[step]]\ntext = 'a'"));
        room.command("Set an assignment");
        const auto* list = showing<AssignmentDialog>(room.window)->findChild<QListWidget*>();
        QTRY_VERIFY_WITH_TIMEOUT(list->count() > 0, 60'000);
        QVERIFY_CONTAINS(list->item(0)->text(), "Your own: mine");
    }

    void aTeacherSetsItAsOneFileWithTheirOwnLessonInside()
    {
        Classroom room({});
        room.command("Set an assignment");
        auto* dialog = showing<AssignmentDialog>(room.window);
        auto* list = dialog->findChild<QListWidget*>();
        QTRY_COMPARE_WITH_TIMEOUT(list->count(), Course::lessons().size() + Course::challenges().size(), 60'000);
        QVERIFY(!buttonIn(*dialog, "Save as a file…")->isEnabled());
        clickOn(list->viewport(), list->visualItemRect(list->item(1)).center());
        dialog->addFile(
            test::putBytes(ownFolder().filePath("mine.toml"), "[[topic]]\nname = 't'\n[[step]]\ntext = 'a'"));
        dialog->findChild<QSpinBox*>()->setValue(5);
        clickOn(buttonIn(*dialog, "Save as a file…"));
        QTRY_VERIFY(showing<QFileDialog>(*dialog) != nullptr);
        saveFromDialog(*dialog, ownFolder().filePath("set.toml"));
        QVERIFY(QFile::remove(ownFolder().filePath("mine.toml")));

        const Coursework work =
            Coursework::load(*ScenarioFile::load(ownFolder().filePath("set.toml"))->assignment).finish().value();
        QCOMPARE((QStringList{work.titleOf(0), work.titleOf(1), work.titleOf(2)}),
                 (QStringList{"mine", "The log", "Practice"}));
        QCOMPARE(work.exercises.at(2).script->size(), 5U);
    }

    void aQuizForMoodleHasWhatItsImporterReads()
    {
        const QString path = m_folder.filePath("quiz.xml");
        QCOMPARE(
            test::runProgram({"quiz", "--count", "3", "--seed", "9", "--skill", "Reset policy", "-o", path}).status, 0);
        QXmlStreamReader xml(test::bytesIn(path));
        QStringList outline;
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            if (xml.name() == u"question") {
                outline << xml.attributes().value("type").toString();
            } else if (xml.name() == u"answer" && xml.attributes().value("fraction") == u"100") {
                outline << "right";
            } else if (xml.name() == u"file") {
                outline << (QImage::fromData(QByteArray::fromBase64(xml.readElementText().toLatin1())).isNull()
                                ? "broken"
                                : "picture");
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(outline.join(' '), "category" + QString(" multichoice picture right").repeated(3));
        QCOMPARE(test::bytesIn(path).count("@@PLUGINFILE@@/stage.png"), 3);
    }

    void aQuizRefusesWhatItCannotDo()
    {
        const QString path = m_folder.filePath("refused.pdf");
        QVERIFY_CONTAINS(test::runProgram({"quiz", "--count", "0", "-o", path}).err, "from 1 to 500");
        QVERIFY_CONTAINS(test::runProgram({"quiz", "--skill", "lags", "-o", path}).err,
                         "one of resume-point, duplicates");
        QVERIFY_CONTAINS(test::runProgram({"quiz", "-o", path + ".doc"}).err, "OUT.xml for Moodle");
        QVERIFY(!QFile::exists(path));
    }
};

OFFSETLAB_SUITE("classwork", ClassworkTest)
#include "tst_classwork.moc"
