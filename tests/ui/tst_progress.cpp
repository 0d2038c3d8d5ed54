#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"
#include "tests/ui/student.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_player.h"

#include <QListWidget>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace offsetlab;

namespace {

const ScenarioFile& firstLesson()
{
    return Course::lessons()[1];
}

} // namespace

class ProgressTest : public QObject {
    Q_OBJECT

    QString path() const { return m_folder.filePath(QTest::currentTestFunction() + QString(".ini")); }

    /// Each test has its own folders.
    QString place(const QString& name) const { return m_folder.filePath(QTest::currentTestFunction() + ('/' + name)); }

    ScenarioFile ownFile(const QString& name, const QByteArray& text) const
    {
        QDir().mkpath(QFileInfo(place(name)).path());
        return ScenarioFile::load(test::putBytes(place(name), text)).value();
    }

    static QByteArray lessonTitled(const QByteArray& title)
    {
        return "title = '" + title + "'\n[[topic]]\nname = 't'\n[[step]]\ntitle = 'Look'\ntext = 'A log.'\n";
    }

    static void markDone(CourseProgress::Entry& entry) { entry.done = true; }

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
        QTRY_VERIFY_WITH_TIMEOUT(room.window.findChild<QListWidget*>()->count() > 1, 60'000);
        room.window.findChild<QListWidget*>()->setCurrentRow(1);
        clickOn(buttonIn(*showing<LessonBrowser>(room.window), "Resume at step 4"));
        QCOMPARE(qobject_cast<LessonPlayer*>(room.window.course().guide())->index(), 3U);
    }

    void twoWindowsAddToOneRecord()
    {
        CourseProgress one;
        CourseProgress other;
        one.keepIn(path());
        other.keepIn(path());
        const auto attempt = [](CourseProgress::Entry& entry) { ++entry.attempts; };
        one.update(Course::challenges().first(), attempt);
        other.update(Course::challenges().first(), attempt);
        QCOMPARE(other.of(Course::challenges().first()).attempts, 2);
    }

    void aSavedRecordOpensWholeAndIsExported()
    {
        QVERIFY(QFile::copy(test::projectPath("tests/fixtures/course-1/progress.ini"), path()));
        CourseProgress progress;
        progress.keepIn(path());
        QCOMPARE(
            QString::fromUtf8(progress.csv({firstLesson(), Course::lessons()[2]})).split("\r\n").mid(1),
            (QStringList{
                R"("lesson","'01-the-log","The log","done",8,2,1,,,,2026-01-12 09:10:00,,"seen")",
                R"("lesson","'02-partitions","Topics, partitions and keys","not started",0,0,0,,,,,,"not started")",
                R"("challenge","'02-three-crashes","Three crashes","done at par",,,,3,1,12,2026-01-12 10:05:00,,"")",
                R"("lesson","mine","'=Café","started",2,0,0,,,,2026-01-13 08:00:00,,"")", ""}));
    }

    void aDamagedRecordIsKeptAndReported()
    {
        QFile file(path());
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("[course-lesson-01-the-log]\nstep=4\n[unfinished\n");
        file.close();
        CourseProgress progress;
        const QSignalSpy failures(&progress, &CourseProgress::failed);
        progress.keepIn(path());
        QCOMPARE(failures.size(), 1);
        QCOMPARE(progress.of(firstLesson()).step, 4);
        QCOMPARE(QDir(m_folder.path()).entryList({"*.bak"}).size(), 1);
    }

    void filesOfOneNameKeepSeparateProgress()
    {
        for (const ScenarioFile& builtIn : {firstLesson(), Course::challenges().first()}) {
            const ScenarioFile one = ownFile("one/" + builtIn.name + ".toml", builtIn.text);
            const ScenarioFile other = ownFile("other/" + builtIn.name + ".toml", builtIn.text);
            CourseProgress progress;
            progress.keepIn(path());
            progress.update(one, markDone);
            QVERIFY(!progress.of(other).done && !progress.of(builtIn).done);
            progress.update(other, [](CourseProgress::Entry& entry) { entry.step = entry.attempts = 2; });

            CourseProgress nextTime;
            nextTime.keepIn(path());
            QVERIFY(nextTime.of(one).done && !nextTime.of(other).done);
            QCOMPARE(nextTime.of(one).step + nextTime.of(one).attempts, 0);
            QCOMPARE(nextTime.of(other).step + nextTime.of(other).attempts, 2);
            QCOMPARE(nextTime.csv({}).count("\"'" + builtIn.name.toUtf8() + '"'), 2);
            QVERIFY(nextTime.csv({}).contains("/other/" + builtIn.name.toUtf8()));
        }
    }

    void progressFollowsALessonThatIsEditedLinkedOrMoved()
    {
        CourseProgress progress;
        progress.keepIn(path());
        progress.update(ownFile("a/intro.toml", lessonTitled("First")), markDone);
        const ScenarioFile edited = ownFile("a/intro.toml", lessonTitled("Second"));
        QVERIFY(progress.of(edited).done);
        QVERIFY(QFile::link(place("a"), place("link")));
        QVERIFY(progress.of(ScenarioFile::load(place("link/intro.toml")).value()).done);
        progress.update(edited, markDone);

        QVERIFY(QFile::remove(edited.path));
        QVERIFY(!progress.of(ownFile("b/intro.toml", lessonTitled("Another"))).done);
        const ScenarioFile moved = ownFile("c/week-1.toml", edited.text);
        QVERIFY(progress.of(moved).done);
        progress.update(moved, markDone);
        QVERIFY(!progress.of(ownFile("a/intro.toml", lessonTitled("New"))).done);
        QCOMPARE(progress.csv({}).count("\r\n"), 2);
    }

    void anEntryWithOnlyANameGoesToTheLessonWithItsTitle()
    {
        QVERIFY(QFile::copy(test::projectPath("tests/fixtures/course-1/progress.ini"), path()));
        CourseProgress progress;
        progress.keepIn(path());
        const QByteArray before = progress.csv({});
        const ScenarioFile retitled = ownFile("a/mine.toml", lessonTitled("Retitled"));
        QCOMPARE(progress.of(retitled).step, 2);
        progress.update(retitled, markDone);

        CourseProgress nextTime;
        nextTime.keepIn(path());
        QVERIFY(nextTime.csv({}).startsWith(before));
        const ScenarioFile original = ownFile("b/mine.toml", lessonTitled("=Café"));
        nextTime.update(original, [](CourseProgress::Entry&) { });
        QVERIFY(nextTime.of(original).step == 2 && !nextTime.of(original).done);
        QVERIFY(nextTime.of(retitled).step == 2 && nextTime.of(retitled).done);
        QCOMPARE(nextTime.of(ownFile("c/mine.toml", original.text)).step, 0);
    }

    void aFullDiskLeavesTheRecordWholeAndLosesNothing()
    {
        const QByteArray record = test::bytesIn(test::projectPath("tests/fixtures/course-1/progress.ini"));
        CourseProgress progress;
        const QSignalSpy failures(&progress, &CourseProgress::failed);
        progress.keepIn(test::putBytes(path(), record));
        {
            const test::FullDisk full(100);
            progress.update(Course::lessons()[0], markDone);
            progress.update(Course::lessons()[2], markDone);
        }
        QCOMPARE(failures.size(), 1);
        QCOMPARE(failures[0][0].toString(), path() + ": File too large");
        QCOMPARE(test::bytesIn(path()), record);

        progress.update(Course::lessons()[3], markDone);
        CourseProgress nextTime;
        nextTime.keepIn(path());
        for (const ScenarioFile& lesson : Course::lessons().first(4)) {
            QVERIFY(nextTime.of(lesson).done);
        }
    }
};

OFFSETLAB_SUITE("progress", ProgressTest)
#include "tst_progress.moc"
