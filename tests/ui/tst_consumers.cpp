#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"

using namespace offsetlab;
using namespace std::chrono_literals;

/// Clicking on consumers, and changing settings while the scene runs.
class ConsumersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void crashAndRestartShowsTheDuplicates()
    {
        const Colours colours;
        Classroom room(tenRecords("processing = '2s'\nmax.poll.records = 1"));
        room.wait(11500ms);
        QCOMPARE(room.committed(), Offset{3});
        QVERIFY(room.trackShows(billing, Offset{4}, colours.cautionBorder));
        QVERIFY(room.lane().track(billing).positionX);

        room.press("Crash", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "billing-1 crashed. It had processed 3 and 4 on P0 but its bookmark says 3");
        QVERIFY_CONTAINS(room.banner(), "Press Play");
        QCOMPARE(room.text("state"), "Stable (crash not yet noticed)");
        QCOMPARE(room.text("status", "billing-1"), "P0 · session ends in 5.5 s");
        QVERIFY(!room.lane().track(billing).positionX);

        room.wait(7s);
        QCOMPARE(room.text("state"), "Empty (no members)");
        room.press("Restart", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "already processed 3 and 4 on P0: reading on makes 2 duplicates");
        room.wait(4500ms);
        QCOMPARE(room.committed(), Offset{3});
        QVERIFY2(room.trackShows(billing, Offset{3}, colours.cautionMark), "The flag hides the first duplicate");
        QCOMPARE(room.lane().track(billing).flag.body.left(), room.lane().axis.x(Offset{3}));
        room.wait(30s);
        QCOMPARE(room.text("duplicates"), "2");
        QCOMPARE(room.text("processed"), "12");
        for (const std::int64_t offset : {2, 3, 4, 5}) {
            QCOMPARE(room.trackShows(billing, Offset{offset}, colours.cautionMark), offset == 3 || offset == 4);
        }
    }

    void crashAfterCommittingFirstShowsTheLoss()
    {
        Classroom room(tenRecords("processing = '2s'\ncommit = 'before-processing'"));
        room.wait(7500ms);
        QVERIFY(room.trackShows(billing, Offset{5}, Colours().harmFill));
        QVERIFY(!room.trackShows(billing, Offset{5}, Colours().harm));
        room.press("Crash");
        QVERIFY_CONTAINS(room.banner(), "It had not processed 3–9 on P0 but had already committed past that");
        QCOMPARE(room.text("lost"), "7");
        QVERIFY(room.trackShows(billing, Offset{5}, Colours().harm));
    }

    void aHarmlessCrashSaysWhy()
    {
        Classroom room(tenRecords());
        room.wait(3s);
        room.press("Crash");
        QVERIFY_CONTAINS(room.banner(), "Nothing repeats, by luck: its last commit covered all");
    }

    void aCleanStopCommitsAndLeavesAtOnce()
    {
        Classroom room(tenRecords(""));
        room.wait(2s);
        QCOMPARE(room.committed(), std::nullopt);
        room.choose("itemMenu", "Stop", "billing-1");
        QCOMPARE(room.committed(), Offset{10});
        QCOMPARE(room.text("state"), "Empty (no members)");
        room.press("Start");
        room.wait(5s);
        QCOMPARE(room.text("processed"), "10");
    }

    void aSurplusConsumerSitsIdle()
    {
        Classroom room(tenRecords());
        room.press("+ Consumer");
        room.wait(6s);
        QCOMPARE(room.text("status", "billing-2"), "idle: no partition left for it");
        QVERIFY_CONTAINS(room.banner(), "That leaves nothing for billing-2");
    }

    void aCrashWhileJoiningCostsASecondSession()
    {
        Classroom room(tenRecords());
        room.press("+ Consumer");
        room.wait(2s);
        room.press("Crash", "billing-1");
        room.press("Restart", "billing-1");
        room.wait(2s);
        room.press("Crash", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "It had already asked to join");
        QCOMPARE(room.text("status", "billing-2"), "waits 10 s for a crashed member");
        room.wait(9900ms);
        QVERIFY(room.text("state") != "Stable");
        room.wait(1200ms);
        QCOMPARE(room.text("state"), "Stable");
    }

    void anotherConsumerPushesNoButtonOutOfSight()
    {
        Classroom room(ScenarioFile::openingScene().scenario, {1366, 740});
        room.press("+ Consumer", "billing");
        room.press("+ Consumer", "billing");
        for (const QWidget* each : {room.button("+ Consumer", "billing"), room.button("Crash", "billing-4"),
                                    room.button("Crash", "analytics-1")}) {
            QTRY_COMPARE(each->visibleRegion().boundingRect(), each->rect());
        }
    }

    void firstLookIsWorkedByHand()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.session.player().setPlaying(true);
        room.command("First look");
        room.show(StageView::Logs);
        room.window.view().select(billing);
        QVERIFY(!room.session.player().isPlaying());
        QCOMPARE(room.log().stage().laneCount(), 1);
        QVERIFY(!room.button("Process")->isEnabled());

        room.press("Poll");
        QCOMPARE(room.lane().track(billing).positionX, room.lane().axis.x(Offset{3}));
        QCOMPARE(room.text("processed"), "0");
        room.press("Process");
        QCOMPARE(room.text("processed"), "1");
        QCOMPARE(room.lane().track(billing).flag.text, "?");
        room.press("Commit");
        QVERIFY_CONTAINS(room.banner(), "a crash now would lose 1 and 2 on P0");
        QCOMPARE(room.lane().track(billing).flag.text, "3");
        QCOMPARE(room.lane().track(billing).flag.poleX(), room.lane().axis.x(Offset{3}));
        room.press("Send one");
        QCOMPARE(room.text("stored"), "7 stored · 700 B");
    }

    void retentionOvertakesABookmark()
    {
        Classroom room(tenRecords("commit = 'after-record'\nprocessing = '1s'"));
        room.wait(2500ms);
        room.choose("itemMenu", "Stop", "billing-1");
        room.choose("retentionTime", "10 s");
        QCOMPARE(room.text("stored"), "10 stored · 1.0 kB");

        room.wait(9s);
        QVERIFY_CONTAINS(room.banner(), "Retention deleted 0–9 on P0. billing had not read 2–9");
        QCOMPARE(room.text("stored"), "0 stored · 0 B");
        QCOMPARE(room.text("lost"), "8");
        QVERIFY(room.trackShows(billing, Offset{9}, Colours().harmFill));
        QCOMPARE(room.lane().track(billing).flag.poleX(), room.lane().axis.x(Offset{2}));
        room.choose("camera", "whole log");
        const FlagLayout flag = room.lane().track(billing).flag;
        QVERIFY(flag.pinned);
        QCOMPARE(flag.text, "‹2");

        room.press("Start");
        room.wait(5s);
        QVERIFY_CONTAINS(room.banner(), "found offset 2 out of range on P0");
        QVERIFY_CONTAINS(room.banner(), "auto.offset.reset = earliest sent it to 10");
    }

    void settingsChangeLive()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        const World& world = room.session.world();
        room.wait(1900ms);
        room.choose("processing", "500 ms", "analytics");
        QCOMPARE(world.consumer(ConsumerId{2}).settings.processing, 500ms);
        room.choose("commitMode", "after record", "billing");
        QCOMPARE(world.consumer(ConsumerId{1}).settings.commit, CommitMode::AfterRecord);
        QVERIFY_CONTAINS(room.banner(), "restarted cleanly");
        room.choose("retentionSize", "500 B");
        QCOMPARE(world.broker().topic(TopicId{0}).settings.retentionBytes, 500);

        const std::size_t actionsBefore = room.session.timeline().actions().size();
        room.choose("rate", "100 records/s");
        QCOMPARE(world.producer(ProducerId{0}).settings().rate, 100.0);
        QCOMPARE(room.session.timeline().actions().size(), actionsBefore + 1);
    }
};

OFFSETLAB_SUITE("consumers", ConsumersTest)
#include "tst_consumers.moc"
