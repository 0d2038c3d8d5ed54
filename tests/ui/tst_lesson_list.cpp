#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/guide_panel.h"
#include "ui/course/lesson_browser.h"
#include "ui/course/lesson_card.h"

#include <QLabel>
#include <QListWidget>
#include <QTabBar>
#include <QTemporaryDir>

using namespace offsetlab;

class LessonListTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void theBrowserShowsPicturesAndStartsALesson()
    {
        Classroom room({});
        room.type(Qt::Key_L, Qt::ControlModifier);
        auto* browser = showing<LessonBrowser>(room.window);
        auto* cards = browser->findChild<QListWidget*>();
        QTRY_COMPARE_WITH_TIMEOUT(cards->count(), 20, 60'000);
        QCOMPARE(cards->item(0)->data(LessonCard::DurationRole), "9 min");
        const auto picture = [cards](int row) {
            return cards->item(row)->data(LessonCard::PictureRole).value<QImage>();
        };
        QTRY_VERIFY_WITH_TIMEOUT(!picture(13).isNull(), 60'000);
        QVERIFY(picture(0) != picture(13));
        QTest::keyClick(cards, Qt::Key_Right);
        QTest::keyClick(cards, Qt::Key_Return);
        QCOMPARE(room.window.course().file()->name, "01-the-log");
    }

    void aTeachersFolderNeedsNoRebuild()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(test::projectPath("tests/fixtures/course-1/lesson.toml"), folder.filePath("mine.toml")));
        QVERIFY(QFile::copy(test::projectPath("README.md"), folder.filePath("broken.toml")));
        Classroom room({}, {1366, 768}, {.motion = false, .lessonFolder = folder.path()});
        room.type(Qt::Key_L, Qt::ControlModifier);
        auto* browser = showing<LessonBrowser>(room.window);
        browser->findChild<QTabBar*>()->setCurrentIndex(2);
        QTRY_COMPARE_WITH_TIMEOUT(browser->findChild<QListWidget*>()->count(), 1, 60'000);
        QVERIFY_CONTAINS(browser->findChild<QLabel*>("note")->text(), "broken.toml:3: ");
        clickOn(buttonIn(*browser, "Start"));
        QCOMPARE(room.window.course().file()->name, "mine");
        QVERIFY(showing<GuidePanel>(room.window) != nullptr);
    }
};

OFFSETLAB_SUITE("lesson_list", LessonListTest)
#include "tst_lesson_list.moc"
