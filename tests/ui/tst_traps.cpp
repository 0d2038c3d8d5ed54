#include "core/files/report.h"
#include "core/views/move_plan.h"
#include "core/views/status.h"
#include "core/world/ownership.h"
#include "core/world/world.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/dialogs/send_dialog.h"
#include "ui/session/scenario_file.h"
#include "ui/text/narrator.h"
#include "ui/what_if/what_if_window.h"

#include <QMenu>

using namespace offsetlab;
using namespace std::chrono_literals;

/// The examples, and staging each trap with the mouse.
class TrapsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void everyExampleDoesWhatItSays()
    {
        int count = 0;
        for (const QList<ScenarioFile>& section : ScenarioFile::examples()) {
            for (const ScenarioFile& file : section) {
                Timeline timeline(file.scenario);
                const std::vector<Diagnostic> failures = playAndCheck(timeline, file.scenario.run.duration);
                for (const Diagnostic& failure : failures) {
                    QFAIL((file.scenario.run.title + ": " + failure.message).c_str());
                }
                QVERIFY(!file.scenario.expectations.empty() && file.unsupported.empty() && timeline.refusals().empty());
                for (const Event& event : timeline.history().events(Importance::Routine).events()) {
                    const QString told = Narrator(timeline.world()).tell(event).whole();
                    QVERIFY2(!told.isEmpty() && !told.contains(u'%'), qPrintable(told));
                }
                ++count;
            }
        }
        QCOMPARE(count, 37);
    }

    void theBannerExplains_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("words");
        for (const auto& [title, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"Lag stuck at 1: off", "lag on P0 stays 8 − 7 = 1"},
                 {"A timer", "finished or not: a crash now would lose"},
                 {"Lag 0", "It had not processed 5–11 on P0 but had already committed past that"},
                 {"Workers commit", "went back from"},
                 {"A poison", "SerializationException at 5 on P0"},
                 {"A poison", "closes-1 closed after SerializationException"},
                 {"A poison", "It skips the record"},
                 {"A batch", "Reading on from there processes 8 records again"},
                 {"A batch", "8 records × 1.5 s is 12 s between polls"},
                 {"A batch", "CommitFailedException"},
                 {"A restart", "static-2 has P1 back, without a rebalance"},
                 {"Eager and", "coop is moving P2"},
                 {"Eager and", "now waits for eager-2 to poll"},
                 {"Eager and", "a cooperative revocation does not auto-commit"},
                 {"The consumer protocol", "Epoch 3"},
                 {"A partition found", "That passes over 8 records"},
                 {"Bookmarks are", "tombstones over"},
                 {"Compaction", "only the newest record of each key"},
                 {"Lag stuck at 1: trans", "Offset 5 is a transaction marker"},
                 {"At most", "and did nothing"},
                 {"Exactly once", "a transaction that will never commit"},
                 {"Replay after", "now has a bug"},
             }) {
            QTest::addRow("%s: %s", title, words) << title << words;
        }
    }

    void theBannerExplains()
    {
        QFETCH(QString, title);
        QFETCH(QString, words);
        Session session(example(title), Session::Start::Paused);
        QStringList story;
        while (session.world().now() < session.timeline().scenario().run.duration) {
            session.player().stepTick();
            story << session.banner().whole().simplified();
        }
        story.removeDuplicates();
        QVERIFY_CONTAINS(story.join(QChar::LineFeed), words);
    }

    void theMenuOpensAnExample()
    {
        Classroom room(tenRecords());
        auto* menu = room.window.findChild<QMenu*>("examples");
        menu->popup({});
        menu->close();
        room.command("Replay after a bug");
        QVERIFY_CONTAINS(room.banner(), "Replay after a bug");
        menu->actions().last()->menu()->actions().first()->trigger();
        QVERIFY_CONTAINS(room.banner(), "The commit from outside");
    }

    void theOpeningSceneStaysSimple()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.wait(24s);
        for (const char* name : {"effects", "wrong", "traits"}) {
            QVERIFY2(!room.window.findChild<QWidget*>(name)->isVisible(), name);
        }
        room.command("Details");
        const auto* tabs = room.window.findChild<QTabWidget*>();
        QVERIFY(!tabs->isTabVisible(number(DetailTab::OffsetsTopic))
                && !tabs->isTabVisible(number(DetailTab::Brokers)));
        QTRY_COMPARE(room.text("outlook", "billing"), "keeping up: 6 done, not yet committed");
        QVERIFY_CONTAINS(room.text("outlook", "analytics"), "retention overtakes it in");
    }

    void waitingForRetentionIsNoCatchingUp()
    {
        Classroom room(example("A poison"));
        QTRY_COMPARE(room.text("outlook", "retries"), "as things stand, stuck in 5 s");
        room.wait(10s);
        QTRY_VERIFY(room.text("outlook", "retries").startsWith("stuck"));
        QTRY_COMPARE(room.text("outlook", "skips").section(u':', 0, 0), "catching up");
    }

    void workingThroughDuplicatesIsNotBeingStuck()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '4s'"));
        room.wait(38s);
        room.choose("itemMenu", "Stop", "billing-1");
        room.press("Start", "billing-1");
        QTRY_COMPARE(room.text("outlook"), "catching up: level in 32 s");
    }

    void aHandlerKnowsOnlyWhatItSawWhileIdempotent()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'"));
        room.wait(2500ms);
        room.choose("itemMenu", "Stop", "billing-1");
        room.session.performAll({action::MoveBookmark{"billing", "orders", {}, Offset{2}},
                                 action::Set{Scope::Group, "billing", {{"idempotent", true}}},
                                 action::Start{"billing-1"}});
        room.wait(2500ms);
        room.choose("itemMenu", "Stop", "billing-1");
        room.press("Start", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "It receives 2 and 3 on P0 again");
        room.session.perform(action::Set{Scope::Group, "billing", {{"idempotent", false}}});
        room.wait(3500ms);
        room.choose("itemMenu", "Stop", "billing-1");
        room.session.performAll(
            {action::Set{Scope::Group, "billing", {{"idempotent", true}}}, action::Start{"billing-1"}});
        QVERIFY_CONTAINS(room.banner(), "reading on makes 3 duplicates");
    }

    void aResetByDurationIsExplained()
    {
        Classroom room(tenRecords("running = false"));
        room.wait(20s);
        room.session.perform(action::Produce{.topic = "orders"});
        room.session.perform(action::Set{Scope::Group, "billing", {{"auto.offset.reset", "by_duration:PT5S"}}});
        room.wait(2s);
        room.press("Start", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "by_duration:PT5S sent it to 10. That is the first record of the last 5 s");
    }

    void aCommitOnRevocationIsExplained()
    {
        Classroom room(tenRecords("commit = 'never'\ncommit_on_revoke = true"));
        room.wait(5s);
        room.press("+ Consumer");
        room.wait(2s);
        QVERIFY_CONTAINS(room.banner(), "committed P0 → 10. Its rebalance listener");
    }

    void freezingEvicts()
    {
        Classroom room(tenRecords("commit = 'after-batch'\nprocessing = '1s'\nmax.poll.interval.ms = '15s'"));
        room.wait(2500ms);
        room.choose("itemMenu", "Freeze past", "billing-1");
        QVERIFY_CONTAINS(room.banner(), "hangs until 00:22.5");
        QVERIFY_CONTAINS(room.banner(), "At 00:15.0, max.poll.interval.ms");
        QCOMPARE(room.text("status", "billing-1"), "P0 · frozen 20 s · must poll in 13 s");
        room.wait(13s);
        QCOMPARE(room.text("state"), "Empty (no members)");
        room.wait(15s);
        QVERIFY_CONTAINS(room.banner(), "CommitFailedException");
        room.session.goTo(30s);
        QVERIFY_CONTAINS(room.banner(), "CommitFailedException");
    }

    void aTransactionIsSentAndEnded()
    {
        Classroom room(tenRecords("commit = 'after-record'\nisolation.level = 'read_committed'"));
        room.wait(2s);
        room.choose("itemMenu", "Send a record", "orders");
        auto* dialog = showing<SendDialog>(room.window);
        dialog->findChild<QComboBox*>("transaction")->setCurrentText("in a transaction left open");
        clickOn(buttonIn(*dialog, "Send"));
        dialog->close();
        room.wait(2s);
        QCOMPARE(room.text("caveat"), "lag 1 includes 1 not yet stable");
        room.press("Commit it");
        QVERIFY_CONTAINS(room.banner(), "Its marker takes offset 11");
        room.wait(2s);
        QCOMPARE(room.text("processed"), "11");
        QCOMPARE(room.text("caveat"), "lag 1 includes 1 marker");
        const QPoint corner = room.lane().cell(Offset{11}).adjusted(8, 3, 0, 0).topLeft().toPoint();
        QCOMPARE(room.log().grab().toImage().pixelColor(corner), Colours().muted);
    }

    void aCompactedTopicNeedsAKey()
    {
        Classroom room(example("Compaction"));
        room.wait(20s);
        const RangeSet& gaps = room.session.world().broker().log(p0).gaps();
        room.click(&room.log(), room.lane().cell(gaps.ranges().front().begin).center().toPoint());
        QVERIFY_CONTAINS(room.text("caveat"), "gaps");
        room.choose("itemMenu", "Send a record", "addresses");
        auto* dialog = showing<SendDialog>(room.window);
        clickOn(buttonIn(*dialog, "Send"));
        QVERIFY_CONTAINS(dialog->findChild<QLabel*>("rule")->text(), "InvalidRecordException");
        QVERIFY(room.session.timeline().refusals().empty());
    }

    void aReplayPutsABugRight()
    {
        Classroom room(example("Replay after"));
        room.wait(11s);
        QCOMPARE(room.text("wrong"), "3");
        room.press("Fix the bug");
        room.wait(4s);
        QCOMPARE(room.text("wrong"), "3");
        room.drag(billing, Offset{4});
        room.wait(5s);
        QCOMPARE(room.session.world().ledger().page(billing, p0).wrongCount(), 0);
        room.type(Qt::Key_4, Qt::ControlModifier);
        const QString outputs = rowsIn(room.window, "Outputs of billing").join(u' ');
        QCOMPARE(outputs.count("was wrong"), 3);
        QCOMPARE(outputs.count("put right"), 3);
    }

    void compactedRecordsAreNotPromisedAgain()
    {
        Classroom room(example("Compaction"));
        room.press("Start", "latecomer-1");
        room.wait(30s);
        room.choose("itemMenu", "Stop", "latecomer-1");
        const World& world = room.session.world();
        const std::int64_t promised = previewMove(world, billing, p0, Offset{0}).cost.replayed;
        QVERIFY(promised < groupStatus(world, billing).outcome.processed);
        room.session.performAll(
            {action::MoveBookmark{"latecomer", "addresses", {}, Offset{0}}, action::Start{"latecomer-1"}});
        room.wait(20s);
        QCOMPARE(groupStatus(world, billing).outcome.duplicates, promised);
    }

    void aGroupIsMadeTransactional()
    {
        Classroom room(tenRecords("commit = 'never'\nprocessing = '1s'\nmax.poll.records = 4"));
        room.window.findChild<Builder*>()->addOutputTopic("billing");
        room.wait(0ms);
        room.wait(1500ms);
        room.press("Crash", "billing-1");
        room.press("Restart", "billing-1");
        room.wait(20s);
        QCOMPARE(room.text("duplicates"), "1");
        QCOMPARE(room.text("effects"), "10");
        QCOMPARE(room.window.findChild<QLabel*>("traits")->text(), "read_committed · writes to billing-out");
        room.session.restart();
        QCOMPARE(room.session.world().group(billing).settings.output, "billing-out");
    }

    void onlyTheEagerRunPausesEverything()
    {
        Classroom room(ScenarioFile::openingScene().scenario);
        room.choose("whatIf", "Eager or cooperative");
        auto* window = showing<WhatIfWindow>(room.window);
        window->session().player().setPlaying(false);
        window->session().player().skipTo(9s);
        const auto paused = [window](std::size_t side) {
            const World& world = window->session(side).world();
            return std::ranges::count_if(world.partitionsOf(billing), [&](TopicPartition each) {
                return readerOf(world, billing, each) == nullptr;
            });
        };
        // Of the three, one is with the consumer that hangs.
        QCOMPARE(paused(0), 2);
        QCOMPARE(paused(1), 0);
        window->session().player().skipTo(14s);
        QCOMPARE(paused(0), 0);
        QCOMPARE(paused(1), 1);
        window->session().player().skipTo(30s);
        QVERIFY(window->findChild<TextLine*>("stalledA")->text() != window->findChild<TextLine*>("stalledB")->text());
    }
};

OFFSETLAB_SUITE("traps", TrapsTest)
#include "tst_traps.moc"
