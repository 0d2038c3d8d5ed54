#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"

using namespace offsetlab;
using namespace std::chrono_literals;

class DragTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void replaysARunningGroup()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.grab(billing, Offset{4});
        QCOMPARE(room.bubble().headline, "Drop to replay 6 records");
        QCOMPARE(room.bubble().detail, "billing-1: seek(orders-0, 4); commitSync({orders-0: 4})");
        QCOMPARE(room.committed(), Offset{10});
        room.release();
        QCOMPARE(room.committed(), Offset{4});
        QVERIFY_CONTAINS(room.banner(), "So it will replay 6 records");

        room.wait(2s);
        QCOMPARE(room.committed(), Offset{10});
        QCOMPARE(room.text("duplicates"), "6");
        QVERIFY(room.trackShows(billing, Offset{5}, Colours().series(0)));
        QVERIFY(!room.trackShows(billing, Offset{5}, Colours().cautionMark));
    }

    void waitsForTheRecordInHandAndCountsIt()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '1s'"));
        room.wait(5500ms);
        room.grab(billing, Offset{2});
        QCOMPARE(room.bubble().headline, "Drop to replay 4 records");
        room.release();
        QCOMPARE(room.lane().track(billing).ghost->text, "2");
        QVERIFY_CONTAINS(room.banner(), "finishes the record in hand");
        room.wait(500ms);
        QCOMPARE(room.committed(), Offset{2});
        QVERIFY_CONTAINS(room.banner(), "replay 4 records");
        room.wait(20s);
        QCOMPARE(room.text("duplicates"), "4");
    }

    void replaysACrashedGroupOnceItHasANewOwner()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.press("Crash");
        room.grab(billing, Offset{7});
        QVERIFY_CONTAINS(room.bubble().detail, "its owner crashed");
        room.release();
        QCOMPARE(room.committed(), Offset{10});
        QCOMPARE(room.lane().track(billing).ghost->text, "7");

        room.drag(billing, Offset{4});
        QCOMPARE(room.lane().track(billing).ghost->text, "4");
        room.press("Restart");
        room.wait(10s);
        QVERIFY(!room.lane().track(billing).ghost);
        QCOMPARE(room.text("duplicates"), "6");
    }

    void resetsAStoppedGroup()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.choose("itemMenu", "Stop", "billing-1");
        room.grab(billing, Offset{1});
        QCOMPARE(room.bubble().detail,
                 "kafka-consumer-groups --group billing --topic orders:0 --reset-offsets --to-offset 1 --execute");
        room.release();
        QCOMPARE(room.committed(), Offset{1});
        QCOMPARE(room.text("duplicates"), "0");
        room.press("Start");
        room.wait(2s);
        QCOMPARE(room.text("duplicates"), "9");
    }

    void skipsForwardAndStopsAtTheLogEnd()
    {
        Classroom room(tenRecords("commit = 'by-hand'"));
        room.grab(billing, Offset{12});
        QCOMPARE(room.bubble().headline, "Drop to skip 10 records");
        room.release();
        QCOMPARE(room.committed(), Offset{10});
        QCOMPARE(room.text("lost"), "10");

        room.grab(billing, Offset{7});
        QCOMPARE(room.bubble().headline, "Drop to read 3 missed");
        room.release();
        QCOMPARE(room.text("lost"), "7");
    }

    void holdsTheClockAndCancelsOnEscape()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.session.player().setSpeed(10);
        room.session.player().setPlaying(true);
        room.grab(billing, Offset{4});
        const Millis heldAt = room.session.world().now();
        QTest::qWait(60);
        QCOMPARE(room.session.world().now(), heldAt);

        room.type(Qt::Key_Escape);
        QCOMPARE(room.bubble(), Sentence{});
        room.release();
        QCOMPARE(room.session.timeline().actions().size(), 1U);
        QTRY_VERIFY(room.session.world().now() > heldAt);
    }

    void aDropWhereItStartedDoesNothing()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.drag(billing, Offset{10});
        QCOMPARE(room.session.timeline().actions().size(), 1U);
    }

    void arrowKeysMoveAFocusedFlag()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.click(&room.log(), room.lane().track(billing).flag.body.center().toPoint());
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Left, Qt::Key_Right}) {
            room.type(key);
        }
        QVERIFY(room.session.player().isHeld());
        QCOMPARE(room.bubble().headline, "Drop to replay 2 records");
        room.type(Qt::Key_Return);
        QVERIFY(!room.session.player().isHeld());
        QCOMPARE(room.committed(), Offset{8});

        room.type(Qt::Key_Left);
        QVERIFY_CONTAINS(room.bubble().detail, "Enter drops it");
        room.press("Play");
        QVERIFY(!room.session.player().isHeld());
    }

    void aPinnedFlagStaysDraggable()
    {
        Classroom room(tenRecords("commit = 'after-batch'\n[[action]]\nat = '2s'\ndo = 'stop'\nconsumer = 'billing-1'\n"
                                  "[[action]]\nat = '3s'\ndo = 'produce'\ncount = 500"));
        room.wait(4s);
        room.choose("camera", "the end");
        QCOMPARE(room.lane().track(billing).flag.text, "‹10");
        room.drag(billing, Offset{507});
        QCOMPARE(room.committed(), Offset{507});
    }

    void openingASceneDuringADragReleasesTheClock()
    {
        Classroom room(tenRecords());
        room.wait(2s);
        room.grab(billing, Offset{4});
        room.session.restart();
        QVERIFY(!room.session.player().isHeld());
        room.release();
        QCOMPARE(room.session.timeline().actions().size(), 1U);
    }
};

OFFSETLAB_SUITE("drag", DragTest)
#include "tst_drag.moc"
