#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/lessons/lesson_browser.h"
#include "ui/lessons/lesson_player.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace offsetlab;

namespace {

const ScenarioFile& firstLesson()
{
    return Course::lessons().first();
}

} // namespace

class ProgressTest : public QObject {
    Q_OBJECT

    QString path() const { return m_folder.filePath(QTest::currentTestFunction() + QString(".ini")); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase() { applyBaseLook(); }

    void aLessonIsResumedInTheNextRunAndOnlyFirstAnswersCount()
    {
        {
            Student student(firstLesson());
            student.window.course().progress().keepIn(path());
            for (const Qt::Key answer : {Qt::Key_B, Qt::Key_A}) {
                student.player<LessonPlayer>().goTo(2);
                student.type(answer);
                student.type(Qt::Key_PageDown);
            }
            student.type(Qt::Key_PageDown);
        }
        Classroom room({});
        room.window.course().progress().keepIn(path());
        QCOMPARE(room.window.course().progress().of(firstLesson()).answers, (QMap<int, bool>{{3, false}}));
        room.type(Qt::Key_L, Qt::ControlModifier);
        clickOn(buttonIn(*showing<LessonBrowser>(room.window), "Resume at step 4"));
        QCOMPARE(qobject_cast<LessonPlayer*>(room.window.course().guide())->index(), 3U);
    }

    void twoWindowsAddToOneRecord()
    {
        Progress one;
        Progress other;
        one.keepIn(path());
        other.keepIn(path());
        const auto attempt = [](Progress::Entry& entry) { ++entry.attempts; };
        one.update(Course::challenges().first(), attempt);
        other.update(Course::challenges().first(), attempt);
        QCOMPARE(other.of(Course::challenges().first()).attempts, 2);
    }

    void aSavedRecordOpensWholeAndIsExported()
    {
        QVERIFY(QFile::copy(test::projectPath("tests/fixtures/course-1/progress.ini"), path()));
        Progress progress;
        progress.keepIn(path());
        QCOMPARE(QString::fromUtf8(progress.csv({firstLesson(), Course::lessons()[1]})).split("\r\n").mid(1),
                 (QStringList{
                     R"("lesson","'01-the-log","The log","done",8,2,1,,,,2026-01-12 09:10:00)",
                     R"("lesson","'02-partitions","Topics, partitions and keys","not started",0,0,0,,,,)",
                     R"("challenge","'02-three-crashes","Three crashes","done at par",,,,3,1,12,2026-01-12 10:05:00)",
                     R"("lesson","mine","'=Café","started",2,0,0,,,,2026-01-13 08:00:00)", ""}));
    }

    void aDamagedRecordIsKeptAndReported()
    {
        QFile file(path());
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("[course-lesson-01-the-log]\nstep=4\n[unfinished\n");
        file.close();
        Progress progress;
        const QSignalSpy failures(&progress, &Progress::failed);
        progress.keepIn(path());
        QCOMPARE(failures.size(), 1);
        QCOMPARE(progress.of(firstLesson()).step, 4);
        QCOMPARE(QDir(m_folder.path()).entryList({"*.bak"}).size(), 1);
    }
};

OFFSETLAB_SUITE("progress", ProgressTest)
#include "tst_progress.moc"
