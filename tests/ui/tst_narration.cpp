#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"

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

    void theDescriptionOpensTheScene()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        session.skipTo(5s);
        QVERIFY_CONTAINS(told(session), "An online shop. Each order");
    }

    void aGestureOutranksTheBackgroundUntilItHasPlayedOut()
    {
        Session session(ScenarioFile::openingScene().scenario, Session::Start::Paused);
        session.skipTo(120s);
        session.perform(action::Crash{"billing-2"});
        QStringList story;
        for (Millis at = 120s; at < 150s; at += 100ms) {
            session.skipTo(at);
            if (story.isEmpty() || story.last() != session.banner().headline) {
                story << session.banner().headline;
            }
        }
        QCOMPARE(story.value(0), "billing-2 crashed.");
        QVERIFY_CONTAINS(story.value(1), "billing-1 took up");
        QVERIFY_CONTAINS(story.mid(2).join(u' '), QRegularExpression("Retention deleted|out of range"));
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
        session.skipTo(16s);
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "Nothing repeats: retention has deleted what it had processed");
    }

    void aCrashDuringAReplayOwnsUpToIt()
    {
        Session session(tenRecords("commit = 'after-batch'\nprocessing = '1s'"), Session::Start::Paused);
        session.skipTo(11s);
        session.perform(action::MoveBookmark{"billing", "orders", PartitionId{0}, Offset{7}});
        session.perform(action::Crash{"billing-1"});
        QVERIFY_CONTAINS(told(session), "Nothing repeats beyond the replay that was asked for.");
    }

    void aStopPromisesNoMoreThanItGives()
    {
        Session blocked(tenRecords(""), Session::Start::Paused);
        blocked.skipTo(2s);
        for (const Action& action : {Action(action::Crash{"billing-1"}), Action(action::Start{"billing-1"}),
                                     Action(action::Stop{"billing-1"})}) {
            blocked.perform(action);
        }
        QVERIFY_CONTAINS(
            told(blocked),
            "it was not reading any partition. The group still waits for a crashed member, until 00:08.0.");

        Session evicted(tenRecords("processing = '2s'\nmax.poll.interval.ms = '3s'"), Session::Start::Paused);
        evicted.skipTo(5s);
        evicted.perform(action::Stop{"billing-1"});
        QVERIFY_CONTAINS(told(evicted), "Its last auto-commit was refused. It had processed 0 and 1");
    }

    void nextEventGivesUpOnAFloodOfRecords()
    {
        const Timeline flood(scenarioFrom(
            "[[topic]]\nname = 't'\n[[producer]]\nname = 'p'\nrate = 100000\n[[action]]\nat = '20s'\ndo = 'produce'"));
        QCOMPARE(flood.nextEventTime(Importance::Notable), std::nullopt);
    }

    void nextEventStopsAtWhatTheListShows()
    {
        Session session(tenRecords("processing = '1s'\nmax.poll.records = 1"), Session::Start::Playing);
        session.stepToEvent(Importance::Routine);
        QVERIFY(!session.isPlaying());
        QCOMPARE(session.world().now(), 1s);
        session.stepToEvent(Importance::Notable);
        QCOMPARE(session.world().now(), 5s);
        QVERIFY_CONTAINS(told(session), "billing-1 auto-committed P0 → 5.");
    }

    void nextEventLeavesAQuietSceneWhereItIs()
    {
        Session session(tenRecords("commit = 'by-hand'"), Session::Start::Paused);
        session.stepToEvent(Importance::Notable);
        QCOMPARE(session.world().now(), 0s);
        QVERIFY_CONTAINS(told(session), "No event is coming soon.");
    }

    void anUnhandledExceptionIsNamed()
    {
        Session session(scenarioFrom("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\nauto.offset.reset = 'none'"),
                        Session::Start::Paused);
        session.skipTo(4s);
        QVERIFY_CONTAINS(told(session), "g-1 closed with NoOffsetForPartitionException.");
    }
};

OFFSETLAB_SUITE("narration", NarrationTest)
#include "tst_narration.moc"
