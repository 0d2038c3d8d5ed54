#include "core/views/status.h"
#include "tests/runner/suite.h"
#include "tests/ui/classroom.h"
#include "ui/session/scenario_file.h"
#include "ui/text/narrator.h"

using namespace offsetlab;
using namespace std::chrono_literals;

/// What the opening scene is tuned for.
class OpeningSceneTest : public QObject {
    Q_OBJECT

private slots:
    void nineCrashesInTenRepeatSomething_data()
    {
        QTest::addColumn<QString>("consumer");
        QTest::newRow("billing-1") << "billing-1";
        QTest::newRow("billing-2") << "billing-2";
    }

    /// Crashes it at every tick of the first five minutes, and plays each on to see what really happens.
    void nineCrashesInTenRepeatSomething()
    {
        QFETCH(const QString, consumer);
        Timeline timeline(ScenarioFile::openingScene().scenario, Timeline::Keep::Nothing);
        int crashes = 0;
        int repeating = 0;
        for (Millis at = 100ms; at <= 5min; at += 100ms, ++crashes) {
            timeline.advanceTo(at);
            World world = timeline.world();
            QString banner;
            world.apply(action::Crash{consumer.toStdString()},
                        [&](const Event& event) { banner = Narrator(world).tell(event).whole(); });
            world.advanceTo(at + 12s, [](const Event&) { });
            const Outcome outcome = groupStatus(world, billing).outcome;
            QCOMPARE(outcome.lost, 0);
            QVERIFY_CONTAINS(banner, outcome.duplicates > 0 ? "again" : "Nothing repeats this time: its last commit");
            repeating += outcome.duplicates > 0 ? 1 : 0;
        }
        qInfo("%d of %d crashes repeat something", repeating, crashes);
        QVERIFY(repeating * 10 >= crashes * 9);
    }

    void recordsExpireInTheFirstMinute()
    {
        Timeline timeline(ScenarioFile::openingScene().scenario);
        timeline.advanceTo(35s);
        const std::vector<PartitionLog>& logs = timeline.world().broker().topic(TopicId{0}).partitions;
        QCOMPARE(logs.size(), 3U);
        for (const PartitionLog& log : logs) {
            QVERIFY(log.offsets().begin > Offset{0});
        }
    }

    void billingKeepsUpAndAnalyticsFallsBehind()
    {
        Timeline timeline(ScenarioFile::openingScene().scenario);
        for (Millis at = 90s; at <= 10min; at += 1s) {
            timeline.advanceTo(at);
            const GroupStatus quick = groupStatus(timeline.world(), billing);
            const GroupStatus slow = groupStatus(timeline.world(), analytics);
            // Its lag is only what arrives between two commits: 14 s at 1.5 a second, and the record in hand.
            QVERIFY(quick.lag <= 22 && slow.lag > 22);
            QVERIFY(quick.outcome.lost == 0 && slow.outcome.lost > 0);
        }
    }
};

OFFSETLAB_SUITE("opening_scene", OpeningSceneTest)
#include "tst_opening_scene.moc"
