#include "core/views/history.h"
#include "core/views/status.h"
#include "core/world/world.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"
#include "ui/text/action_text.h"
#include "ui/text/commit_mode_text.h"
#include "ui/text/narrator.h"

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QString told(const Session& session)
{
    return session.banner().whole().simplified();
}

} // namespace

class NarrationTest : public QObject {
    Q_OBJECT

private slots:
    void wordsTimes()
    {
        QCOMPARE(Words::clock(42'399ms), "00:42.3");
        QCOMPARE(Words::clock(1h + 2min + 3s), "01:02:03");
        QCOMPARE(Words::clock(168h + 5s), "7 d 00:00:05");
        QCOMPARE(Words::duration(400ms).simplified(), "400 ms");
        QCOMPARE(Words::duration(1500ms).simplified(), "1.5 s");
        QCOMPARE(Words::duration(150s).simplified(), "2 min 30 s");
        QCOMPARE(Words::duration(168h).simplified(), "7 d");
        QCOMPARE(Words::countdown(3001ms).simplified(), "3.1 s");
        QCOMPARE(Words::countdown(9950ms).simplified(), "10 s");
    }

    void wordsCounts()
    {
        QCOMPARE(Words::count(99'999), "99999");
        QCOMPARE(Words::count(954'152), "954k");
        QCOMPARE(Words::count(14'312'000), "14M");
    }

    void wordsOffsets()
    {
        RangeSet offsets({Offset{17}, Offset{20}});
        QCOMPARE(Words::offsets(offsets), "17, 18 and 19");
        offsets.add(Offset{25});
        QCOMPARE(Words::offsets(offsets), "17–19 and 25");
    }

    void namesAreNeverReadAsPlaceholders()
    {
        Session session(scenarioFrom("[[topic]]\nname = 't'\n[[group]]\nname = '%2 <b>'"), Session::Start::Paused);
        session.perform(action::Seek{"%2 <b>-1", "t", PartitionId{0}, Offset{1}});
        QVERIFY_CONTAINS(told(session), "%2 <b>-1 does not own t-0");
    }

    void aCommitWithoutAReplyIsLeftInDoubt()
    {
        const World world(tenRecords(""));
        event::CommitRefused refused{ConsumerId{0}, ClientException::Timeout, {{{}, Offset{5}}}};
        QCOMPARE(Narrator(world).tell({.body = refused}).whole(),
                 "The commit of billing-1 failed with TimeoutException. No reply came within default.api.timeout.ms, "
                 "so P0 → 5 may or may not have been stored.");
        refused.offsets.clear();
        QVERIFY_CONTAINS(Narrator(world).tell({.body = refused}).detail,
                         "so the commit may or may not have been stored.");
    }

    void aMoveTellsAllThatItAsksFor()
    {
        const World world(tenRecords(""));
        const BookmarkMove move{.cost = {.replayed = 3, .skipped = 1, .recovered = 2}};
        const Event event{.body = event::BookmarkMoved{billing, {move}, ConsumerId{0}}};
        QCOMPARE(Narrator(world).tell(event).detail,
                 "billing-1 called seek and commitSync. That asks it to replay 3 records and read 2 records that it "
                 "had missed. That asks it to skip 1 record, counted as lost.");
        QCOMPARE(Narrator(world).groupOf(event), billing);
    }

    void retentionNamesEachGroupThatItOvertook()
    {
        const World world(scenarioFrom("[[topic]]\nname = 't'\n[[group]]\nname = 'a'\n[[group]]\nname = 'b'"));
        const OffsetRange gone{Offset{0}, Offset{1}};
        const Event event{.body = event::Expired{
                              .offsets = gone, .unread = {{GroupId{0}, RangeSet(gone)}, {GroupId{1}, RangeSet(gone)}}}};
        QCOMPARE(Narrator(world).tell(event).detail,
                 "a had not read 0. b had not read 0. They never will: retention does not wait for readers.");
        QCOMPARE(Narrator(world).groupOf(event), std::nullopt);
    }

    void anActionIsNamedFromItsVerb()
    {
        QCOMPARE(ActionText::label(action::Crash::verb, "%1"), "crash %1");
        QCOMPARE(ActionText::label(action::Set::verb, "orders"), "change a setting of orders");
        QCOMPARE(ActionText::task(action::Crash{"billing-1"}, false), "Click “Crash” on billing-1");
        QCOMPARE(ActionText::task(action::RemoveGroup{"billing"}, false), "remove group billing");
    }

    void everyCommitModeHasWordsOfItsOwn()
    {
        QStringList names;
        for (const CommitMode mode : commitModes()) {
            const CommitModeText words = CommitModeText::of(mode);
            QVERIFY(!words.name.isEmpty() && words.choice.startsWith(words.name) && words.adopted.contains("%1"));
            names << words.name;
        }
        QCOMPARE(names.removeDuplicates(), 0);
    }

    void theDescriptionOpensTheScene()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        session.player().skipTo(5s);
        QVERIFY_CONTAINS(told(session), "An online shop. Kafka keeps each order in a log");
    }

    void aGestureOutranksTheBackgroundUntilItHasPlayedOut()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        session.player().skipTo(124s);
        session.perform(action::Crash{"billing-2"});
        QStringList story;
        for (Millis at = 124s; at < 150s; at += 100ms) {
            session.player().skipTo(at);
            if (story.isEmpty() || story.last() != session.banner().headline) {
                story << session.banner().headline;
            }
        }
        QCOMPARE(story.value(0), "billing-2 crashed.");
        QVERIFY_CONTAINS(story.value(1), "billing-1 took up");
        QVERIFY_CONTAINS(story.mid(2).join(u' '), QRegularExpression("Retention deleted|out of range"));
    }

    void daysLaterTheBannerNoLongerForetells()
    {
        Session session(tenRecords(), Session::Start::Paused);
        session.player().skipTo(3s);
        session.player().setSpeed(86'400);
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "Kafka will not notice until");
        session.player().skipTo(20h);
        QVERIFY2(!told(session).contains("will"), qPrintable(told(session)));
        QVERIFY_CONTAINS(told(session), "That was at 00:0");
    }

    void aCrashPastAnExpiredBookmarkSaysWhyNothingRepeats()
    {
        Session session(tenRecords("commit = 'after-batch'\nprocessing = '1s'\n"
                                   "[[action]]\nat = '11s'\ndo = 'produce'\ncount = 2\n"
                                   "[[action]]\nat = '11s'\ndo = 'set'\ngroup = 'billing'\nprocessing = '2s'\n"
                                   "[[action]]\nat = '11s'\ndo = 'set'\nretention.ms = 100\n"
                                   "[[action]]\nat = '0s'\ndo = 'set'\ngroup = 'billing'\ncommit = 'auto'\n"
                                   "auto.commit.interval.ms = '9s'"),
                        Session::Start::Paused);
        session.player().skipTo(16s);
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "Nothing repeats: retention has deleted what it had processed");
    }

    void aCrashDuringAReplayOwnsUpToIt()
    {
        Session session(tenRecords("commit = 'after-batch'\nprocessing = '1s'"), Session::Start::Paused);
        session.player().skipTo(11s);
        session.perform(action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{7}});
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "Nothing repeats beyond the replay that was asked for.");
    }

    void aStopPromisesNoMoreThanItGives()
    {
        Session blocked(tenRecords(""), Session::Start::Paused);
        blocked.player().skipTo(2s);
        for (const Action& action : {Action(action::Crash{"billing-1"}), Action(action::Start{"billing-1"}),
                                     Action(action::Stop{"billing-1"})}) {
            blocked.perform(action);
        }
        QVERIFY_CONTAINS(
            told(blocked),
            "it was not reading any partition. The group still waits for a crashed member, until 00:08.0.");

        Session evicted(tenRecords("processing = '2s'\nmax.poll.interval.ms = '3s'"), Session::Start::Paused);
        evicted.player().skipTo(5s);
        evicted.perform(action::Stop{"billing-1"});
        QVERIFY_CONTAINS(told(evicted), "Its last auto-commit was refused. It had processed 0 and 1");
    }

    void nextEventGivesUpOnAFloodOfRecords()
    {
        const Timeline flood(scenarioFrom(
            "[[topic]]\nname = 't'\n[[producer]]\nname = 'p'\nrate = 100000\n[[action]]\nat = '20s'\ndo = 'produce'"));
        QCOMPARE(flood.nextEventTime(Importance::Notable).finish(), std::nullopt);
    }

    void nextEventStopsAtWhatTheListShows()
    {
        Session session(tenRecords("processing = '1s'\nmax.poll.records = 1"), Session::Start::Playing);
        session.player().stepToEvent(Importance::Routine);
        QVERIFY(!session.player().isPlaying());
        QCOMPARE(session.world().now(), 1s);
        session.player().stepToEvent(Importance::Notable);
        QCOMPARE(session.world().now(), 5s);
        QVERIFY_CONTAINS(told(session), "billing-1 auto-committed P0 → 5.");
    }

    void nextEventLeavesAQuietSceneWhereItIs()
    {
        Session session(tenRecords("commit = 'by-hand'"), Session::Start::Paused);
        session.player().stepToEvent(Importance::Notable);
        session.finishJobs();
        QCOMPARE(session.world().now(), 0s);
        QVERIFY_CONTAINS(told(session), "No event is coming soon.");
    }

    void anUnhandledExceptionIsNamed()
    {
        Session session(scenarioFrom("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\nauto.offset.reset = 'none'"),
                        Session::Start::Paused);
        session.player().skipTo(4s);
        QVERIFY_CONTAINS(told(session), "g-1 closed with NoOffsetForPartitionException.");
    }

    void aSentenceIsTrueOfItsScene_data()
    {
        QTest::addColumn<int>("millis");
        QTest::addColumn<QString>("words");
        QTest::newRow("pending-move") << 11'000
                                      << "moved to 8. It was to go to 1, but by now the log starts at 8. Deleted "
                                         "unprocessed, and so lost: 4 records.";
        QTest::newRow("reset-total")
            << 10'000
            << "P0 → 0, P1 → 0 and P2 → 0. kafka-consumer-groups reset the empty group. So it will replay 34 records.";
        QTest::newRow("replay-overtaken")
            << 8000 << "retention will delete 4 before it gets there. So it will only replay 2 records.";
        QTest::newRow("out-of-range") << 10'000
                                      << "The bookmark on P0 lies outside the log, so auto.offset.reset decides";
        QTest::newRow("switch-commit")
            << 2600
            << "It is the restart for that which has a price. It had not processed 2 on P0 and 2–3 "
               "on P1 but had already committed past that, so those 3 are lost.";
    }

    void aSentenceIsTrueOfItsScene()
    {
        QFETCH(int, millis);
        QFETCH(QString, words);
        const QString path =
            test::projectPath(QString("tests/fixtures/sentences/%1.toml").arg(QTest::currentDataTag()));
        Session session(ScenarioFile::load(path).value().scenario, Session::Start::Paused);
        session.player().skipTo(Millis{millis});
        QVERIFY_CONTAINS(told(session), words);
    }

    void aPromiseAllowsForWhatTheScenarioDoesNext()
    {
        Session session(tenRecords("commit = 'after-batch'\nprocessing = '1s'\nmax.partition.fetch.bytes = "
                                   "1\n[[action]]\nat = '12500ms'\ndo = 'delete-records'\nbefore = 8"),
                        Session::Start::Paused);
        session.player().skipTo(12s);
        session.perform(action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{0}});
        QVERIFY_CONTAINS(told(session),
                         "kafka-delete-records will delete 6 before it gets there. So it will only replay 4 records.");
        session.player().skipTo(30s);
        QCOMPARE(groupStatus(session.world(), billing).outcome.duplicates, 4);
    }

    void whatHeldIfStartedNowIsNotLeftStanding()
    {
        Session session(tenRecords("commit = 'after-batch'\n[[action]]\nat = 0\ndo = 'set'\nretention.ms = '15s'"),
                        Session::Start::Paused);
        session.player().skipTo(12s);
        session.performAll(
            {action::Stop{"billing-1"}, action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{0}}});
        QVERIFY_CONTAINS(told(session), "if started now it will replay 10 records");
        session.player().skipTo(17s);
        QVERIFY(session.world().broker().storedRecords() == 0 && !told(session).contains("will replay"));
    }

    void aGroupLosesNothingFromBeforeItBegan()
    {
        Session session(tenRecords("running = false"), Session::Start::Paused);
        session.perform(action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{5}});
        QVERIFY_CONTAINS(told(session), "asks it to skip 5 records.");
    }

    void aGroupThatWillSkipItsBacklogIsNotKeepingUp()
    {
        Session session(
            ScenarioFile::load(test::projectPath("tests/fixtures/sentences/out-of-range.toml")).value().scenario,
            Session::Start::Paused);
        session.player().skipTo(10s);
        QTRY_VERIFY(session.outlook(billing));
        QCOMPARE(session.outlook(billing)->kind, Outlook::Kind::Skipping);
    }

    void aCrashUnderLatestWarnsOfWhatArrivesMeanwhile()
    {
        Session session(scenarioFrom("[[topic]]\nname = 'a'\n[[group]]\nname = 'billing'\ncommit = 'after-batch'"),
                        Session::Start::Paused);
        session.player().skipTo(4s);
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "latest makes the next owner skip whatever arrives meanwhile");
    }

    void onlyALaterCommitLowersLag()
    {
        Session session(scenarioFrom("[[topic]]\nname = 'a'\n[[producer]]\nname = 'p'\n[[group]]\nname = 'billing'"),
                        Session::Start::Paused);
        session.player().skipTo(14s);
        QStringList commits;
        for (const Event& event : session.timeline().history().events(Importance::Notable).events()) {
            if (std::holds_alternative<event::Committed>(event.body)) {
                commits << Narrator(session.world()).tell(event).detail;
            }
        }
        QVERIFY_CONTAINS(commits.value(0), "before a partition's first commit Kafka shows none");
        QVERIFY_CONTAINS(commits.value(1), "only now does it drop");
    }

    void anIdleMemberIsGivenItsTrueCause()
    {
        const auto toldOf = [](const std::string& topics) {
            Session session(scenarioFrom(topics + "[[topic]]\nname = 'a'\n[[group]]\nname = 'billing'\nconsumers = 3"),
                            Session::Start::Paused);
            session.player().skipTo(7s);
            return told(session);
        };
        QVERIFY_CONTAINS(toldOf(""), "a partition has one reader in a group");
        QVERIFY_CONTAINS(toldOf("[[topic]]\nname = 'b'\n[[topic]]\nname = 'c'\n"), "range deals each topic by itself");
    }

    void aRefusedJoinSaysWhy()
    {
        Session session(ScenarioFile::load(test::projectPath("tests/cases/assignor-clash.toml")).value().scenario,
                        Session::Start::Paused);
        session.player().skipTo(10s);
        QVERIFY_CONTAINS(told(session), "It has no assignor in common with the members of its group");
    }
};

OFFSETLAB_SUITE("narration", NarrationTest)
#include "tst_narration.moc"
