#include "core/world/world.h"
#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/lesson_player.h"
#include "ui/stage/traffic.h"

using namespace offsetlab;
using namespace std::chrono_literals;

class LessonPlayerTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void aStepPlaysByTheClockAndStops()
    {
        Student student("14-holes");
        auto& player = student.player<LessonPlayer>();
        player.goTo(3);
        student.type(Qt::Key_PageDown);
        QVERIFY(student.session.player().isPlaying());
        QTRY_COMPARE_WITH_TIMEOUT(player.phase(), LessonPlayer::Phase::Played, 60'000);
        QVERIFY(!student.session.player().isPlaying());
        QCOMPARE(student.session.world().now(), player.script().result(3).end);
    }

    void aLessonHasOnlyTheControlsThatItNeeds()
    {
        Student student("01-the-log");
        QStringList buttons;
        for (const QAbstractButton* button : student.window.centralWidget()->findChildren<QAbstractButton*>()) {
            buttons << (button->isVisible() ? QStringList(button->text()) : QStringList());
        }
        QCOMPARE(buttons, QStringList());
        const Scenario scene = student.session.timeline().snapshot();
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Period, Qt::Key_N, Qt::Key_Comma}) {
            student.type(key);
        }
        QVERIFY(!student.session.player().isPlaying() && student.session.timeline().snapshot() == scene);
    }

    void theWrongGestureIsPutBack()
    {
        Student student("08-replay");
        auto& player = student.player<LessonPlayer>();
        while (!player.pointing().task || controlFor(*player.pointing().task) != Control::Drag) {
            player.reply(RangeSet());
            if (!player.pointing().task || controlFor(*player.pointing().task) != Control::Drag) {
                student.type(Qt::Key_PageDown);
            }
        }
        settleEvents();
        const World before = student.session.world();
        auto move = std::get<action::MoveBookmark>(player.pointing().task.value());
        move.offset = move.offset + 1;
        student.perform(move);
        QCOMPARE(player.phase(), LessonPlayer::Phase::Ready);
        QVERIFY_CONTAINS(student.said("strayed"), "Put back");
        student.press("Put back");
        QVERIFY(student.session.world() == before && !player.hasStrayed());
    }

    void theKeyboardAnswers()
    {
        Student student("01-the-log");
        student.player<LessonPlayer>().goTo(2);
        student.type(Qt::Key_A);
        student.type(Qt::Key_PageDown);
        settleEvents();
        QCOMPARE(student.said("why"), "Right. Offsets count from 0, so the first five records took 0 to 4.");
        student.type(Qt::Key_B);
        QCOMPARE(student.said("why"), "It is the sixth record, but offsets count from 0.");
    }

    void aTaskHasTheKeyboardAndThenHandsItBack()
    {
        Student student("04-crash-and-resume");
        student.player<LessonPlayer>().goTo(1);
        settleEvents();
        student.type(Qt::Key_Return);
        settleEvents();
        QVERIFY(!student.session.world().consumers().front().process);
        QCOMPARE(QApplication::focusWidget()->objectName(), "next");
    }

    void freePlayOpensWithTheLessonsSuggestion()
    {
        Student student("01-the-log");
        student.player<LessonPlayer>().goTo(99);
        student.player<LessonPlayer>().skip();
        student.clickGuide("next");
        QVERIFY(student.banner().startsWith("In free play: raise the shop's rate"));
    }

    void outsideALessonTheClickerGoesByEvents()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(10s);
        room.type(Qt::Key_PageDown);
        const Millis first = room.session.world().now();
        const QString told = room.banner();
        room.type(Qt::Key_PageDown);
        QVERIFY(first > 10s && room.session.world().now() > first);
        room.type(Qt::Key_PageUp);
        QCOMPARE(room.session.world().now(), first);
        QCOMPARE(room.banner(), told);
    }

    void skippingLeavesNothingOnItsWay()
    {
        Student student("04-crash-and-resume");
        student.window.view().set(&ViewOptions::motion, true);
        auto& player = student.player<LessonPlayer>();
        for (std::size_t step = 0; step < player.script().size(); ++step) {
            player.goTo(step);
            settleEvents();
            player.skip();
            QVERIFY(student.window.findChild<Traffic*>()->moving().empty());
        }
    }
};

OFFSETLAB_SUITE("lesson_player", LessonPlayerTest)
#include "tst_lesson_player.moc"
