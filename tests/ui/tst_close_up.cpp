#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "tests/ui/text_audit.h"
#include "ui/session/scenario_file.h"
#include "ui/stage/flight_layer.h"
#include "ui/stage/memory_strip.h"
#include "ui/stage/world_strip.h"
#include "ui/tables/code_view.h"
#include "ui/workspace/close_up.h"
#include "ui/workspace/why_tour.h"

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

/// With the words that are painted in each of its three rows.
class CloseUpRoom : public Classroom {
public:
    explicit CloseUpRoom(Scenario scenario, bool motion = false)
        : Classroom(std::move(scenario), {1366, 768}, {.motion = motion})
    {
        window.view().motionClock().detachFromWallClock();
        show(StageView::CloseUp);
    }

    QString kafka() const { return wordsOn(*showing<LogView>(window)); }
    QString memory() const { return wordsOn(*showing<MemoryStrip>(window)); }
    QString world() const { return wordsOn(*showing<WorldStrip>(window)); }
    QString flying() const { return wordsOn(*showing<FlightLayer>(window)); }

    void watch(Millis time)
    {
        for (; time > 0ms; time -= 20ms) {
            window.view().motionClock().advance(20ms);
        }
    }

    void restart()
    {
        wait(7s);
        press("Restart");
        wait(1s);
    }

    /// The banner at each step of the tour, which it leaves at its last.
    QStringList askWhy(const char* button)
    {
        click(window.findChild<QAbstractButton*>(button));
        session.finishJobs();
        settleEvents();
        QStringList story{banner()};
        const QRegularExpression lastStep(R"(step (\d+) of \1\b)");
        while (!text("progress").contains(lastStep) && story.size() < 10) {
            press("Next");
            story << banner();
        }
        return story;
    }
};

} // namespace

class CloseUpTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void eachStepChangesOneRow()
    {
        CloseUpRoom room(firstLook());
        const QString kafka = room.kafka();
        QVERIFY_CONTAINS(kafka, "|0|Ana|pizza £12|1|Bo|book £9|");

        room.press("Poll");
        QVERIFY_CONTAINS(room.memory(),
                         "|0|Ana|pizza £12|1|Bo|book £9|2|Di|shoes £60|position: next poll starts at 3|");
        QCOMPARE(room.kafka(), kafka);
        QCOMPARE(room.world(), "||");

        room.press("Process");
        QVERIFY(!room.memory().contains("Ana"));
        QCOMPARE(room.world(), "|charged ✓|Ana|pizza £12|");
        QCOMPARE(room.kafka(), kafka);

        room.press("Commit");
        QVERIFY_CONTAINS(room.kafka(), "|bookmark 3|");
        QVERIFY_CONTAINS(room.kafka(), "|lag: 6 − 3 = 3|");
        QCOMPARE(room.memory().count("committed early"), 2);
    }

    void theFlagMovesWhenTheCommitLands()
    {
        CloseUpRoom room(firstLook(), true);
        room.press("Poll");
        room.watch(200ms);
        QVERIFY_CONTAINS(room.flying(), "|0|Ana|pizza £12|");
        QVERIFY(!room.memory().contains("Ana"));
        room.watch(1s);
        QCOMPARE(room.flying(), "||");
        QVERIFY_CONTAINS(room.memory(), "Ana");

        room.press("Commit");
        room.watch(400ms);
        QCOMPARE(room.flying(), "|commit 3|");
        QVERIFY_CONTAINS(room.kafka(), "|no bookmark|");
        room.watch(2s);
        QVERIFY_CONTAINS(room.kafka(), "|bookmark 3|");
    }

    void aCrashWipesTheMiddleRowAloneAndARepeatIsASecondReceipt()
    {
        CloseUpRoom room(firstLook());
        room.press("Poll");
        room.press("Process");
        const QString kafka = room.kafka();
        const QString world = room.world();
        room.press("Crash");
        QCOMPARE(room.memory(), "|Wiped: what it had polled and its position are gone|");
        QCOMPARE(room.kafka(), kafka);
        QCOMPARE(room.world(), world);

        room.restart();
        room.press("Poll");
        room.press("Process");
        QCOMPARE(room.world(), "|charged ✓|Ana|pizza £12|charged again!|Ana|pizza £12|");
    }

    void aLossIsAnEmptySlotAndSaysHowItWasLost()
    {
        CloseUpRoom room(firstLook());
        room.press("Poll");
        room.press("Commit");
        room.press("Crash");
        QCOMPARE(room.world().count("|lost|passed over"), 3);

        room.session.perform(action::DeleteRecords{"orders", PartitionId{0}, Offset{5}});
        QVERIFY_CONTAINS(room.world(), "|lost|deleted unread|");
        QVERIFY_CONTAINS(room.kafka(), "|deleted|");
        QVERIFY(!room.kafka().contains("expired"));
    }

    void whatKafkaKnowsLeavesLagZeroWhileWorkersStillHoldRecords()
    {
        CloseUpRoom room(example("Lag 0"));
        room.wait(8s);
        QVERIFY_CONTAINS(room.kafka(), "|lag: 12 − 12 = 0|");
        QVERIFY_CONTAINS(room.memory(), "committed early");
        const auto pictureOf = [&room](const QWidget* row) {
            return room.window.grab({row->mapTo(&room.window, QPoint()), row->size()}).toImage();
        };
        const QList<const QWidget*> rows{&room.log(), showing<MemoryStrip>(room.window),
                                         showing<WorldStrip>(room.window)};
        const QList before{pictureOf(rows[0]), pictureOf(rows[1]), pictureOf(rows[2])};
        room.type(Qt::Key_K);
        QCOMPARE(pictureOf(rows[0]), before[0]);
        QVERIFY(pictureOf(rows[1]) != before[1] && pictureOf(rows[2]) != before[2]);

        // Kafka has not noticed yet, so nothing may give it away.
        room.wait(2600ms);
        for (const StageView view : {StageView::Map, StageView::Logs, StageView::CloseUp}) {
            room.show(view);
            const QString words =
                wordsOn(*room.window.centralWidget()).remove(QRegularExpression("a crash wipes|to crash it"));
            QVERIFY2(!words.contains(QRegularExpression("[Ww]iped|crash|nobody|down")), qPrintable(words));
        }
        QCOMPARE(room.text("status"), "a member: owns P0");
    }

    void aTransactionsReceiptsWaitForItsEnd()
    {
        CloseUpRoom room(example("Exactly once"));
        room.wait(6s);
        QCOMPARE(room.world().count("|pending|"), 2);
        room.wait(20s);
        QVERIFY_CONTAINS(room.world(), "|aborted|");
        QVERIFY(!room.world().contains("again"));
    }

    void theMiddleRowFollowsThePartitionToItsNewOwner()
    {
        CloseUpRoom room(ScenarioFile::openingScene().scenario);
        room.choose("partition", "orders, partition 2");
        room.wait(9s);
        QCOMPARE(room.window.findChildren<CloseUp*>().size(), 1);
        room.press("Crash", "billing-2");
        QVERIFY_CONTAINS(room.memory(), "Wiped");
        room.wait(8s);
        QVERIFY_CONTAINS(room.text("status", "billing-1"), "P0");
        QVERIFY_CONTAINS(room.world(), "again!");
    }

    void aFlagIsDraggedAndTheCodeStandsBeside()
    {
        CloseUpRoom room(tenRecords());
        room.wait(3s);
        room.drag(billing, Offset{8});
        room.wait(5s);
        QCOMPARE(room.world().count("|replayed|"), 2);

        room.window.view().showTab(DetailTab::Code);
        settleEvents();
        const auto placeOf = [&room](const QWidget* part) {
            return QRect(part->mapTo(&room.window, QPoint()), part->size());
        };
        QVERIFY(placeOf(showing<CodeView>(room.window)).left() > placeOf(&room.log()).right());
        QCOMPARE(textFaults(*showing<CloseUp>(room.window)).join("; "), "");
        QVERIFY(!textFaults(*showing<CodeView>(room.window)).join("; ").contains("cut off: ←"));
    }

    void aRowTooNarrowForItsNumbersWritesNoneInsideAFold()
    {
        CloseUpRoom room(tenRecords("running = false\n[[action]]\nat = 0\ndo = 'produce'\ncount = 20000"));
        room.wait(1s);
        for (int width = 100; width < 700; width += 25) {
            room.log().setFixedWidth(width);
            QVERIFY(!room.lane().axis.folds().empty());
            QCOMPARE_LT(paintedTexts(room.log()).size(), 30U);
        }
    }

    void whyStepsThroughTheCausesOfARepeatAndReturns()
    {
        CloseUpRoom room(ScenarioFile::openingScene().scenario);
        room.show(StageView::Logs);
        room.wait(9s);
        room.press("Crash", "billing-2");
        room.wait(11s);
        const Playback present = room.session.timeline().playback();

        const QStringList story = room.askWhy("duplicatesWhy");
        QCOMPARE(room.window.view().options().view, StageView::CloseUp);
        QCOMPARE(story.size(), 4);
        QVERIFY_CONTAINS(story[0], "billing-2 processed");
        QVERIFY_CONTAINS(story[1], "billing-2 crashed");
        QVERIFY_CONTAINS(story[2], "billing-1 took up");
        QVERIFY_CONTAINS(story[3], "again");
        QVERIFY_CONTAINS(room.world(), "again!");

        room.press("Next");
        QCOMPARE(room.window.view().options().view, StageView::Logs);
        QVERIFY(room.session.timeline().playback() == present);
        QVERIFY(showing<WhyTour>(room.window) == nullptr);
    }

    void whyExplainsALossAndEscapeReturns()
    {
        CloseUpRoom room(tenRecords("processing = '2s'\ncommit = 'before-processing'"));
        room.wait(3s);
        room.press("Crash");
        room.wait(2s);
        const QStringList story = room.askWhy("lostWhy");
        QCOMPARE(room.text("question"), "Why was record 9 lost?");
        QCOMPARE(story.size(), 3);
        QVERIFY_CONTAINS(story[1], "committed");
        QVERIFY_CONTAINS(story[2], "crashed");
        room.click(&room.log(), room.lane().cells.center().toPoint());
        room.type(Qt::Key_Escape);
        QCOMPARE(room.text("clock"), "00:05.0");

        room.askWhy("lostWhy");
        room.type(Qt::Key_F5);
        QCOMPARE(room.text("clock"), "00:05.0");
    }

    void whyShowsEachStepOfOnePausedMomentAsItWas()
    {
        CloseUpRoom room(firstLook());
        for (const char* step : {"Poll", "Process", "Commit", "Crash"}) {
            room.press(step);
        }
        const Playback present = room.session.timeline().playback();
        room.click(room.window.findChild<QAbstractButton*>("lostWhy"));
        room.session.finishJobs();
        QVERIFY_CONTAINS(room.memory(), "|0|Ana|");
        QVERIFY_CONTAINS(room.kafka(), "no bookmark");
        room.press("Next");
        QVERIFY_CONTAINS(room.memory(), "committed early");
        QVERIFY(!room.world().contains("lost"));
        room.press("Next");
        QCOMPARE(room.world().count("|lost|"), 2);

        // A gesture ends the tour, and comes after all that was done.
        room.press("Back");
        room.press("Send one");
        QVERIFY(showing<WhyTour>(room.window) == nullptr);
        QVERIFY_CONTAINS(room.memory(), "Wiped");
        room.session.undo();
        QVERIFY(room.session.timeline().playback() == present);
    }

    void goingBackToACrashForgetsWhatALaterConsumerHeld()
    {
        CloseUpRoom room(tenRecords("processing = '1s'\ncommit = 'after-record'"));
        room.wait(1s);
        room.press("Crash");
        room.wait(1s);
        room.press("+ Consumer");
        room.session.perform(action::Produce{.topic = "orders", .count = 60});
        room.wait(50s);
        room.session.goTo(1500ms);
        QCOMPARE(room.memory(), "|Wiped: what it had polled and its position are gone|");
    }
};

OFFSETLAB_SUITE("close_up", CloseUpTest)
#include "tst_close_up.moc"
