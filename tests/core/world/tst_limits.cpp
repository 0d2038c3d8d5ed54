#include "core/files/scenario_reader.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

QString numbered(const QString& pattern, int count)
{
    QString text;
    for (int index = 0; index < count; ++index) {
        text += QString(pattern).replace('#', QString::number(index));
    }
    return text;
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aFilePastALimitIsRefusedByName_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString topic = "[[topic]]\nname = 't'\npartitions = 256\n";
        QTest::newRow("dotted key") << numbered("a.", 500'000) + "a = 1" << "16 parts at most";
        QTest::newRow("dotted heading") << '[' + numbered("'a='.", 500'000) + "a]" << "16 parts at most";
        QTest::newRow("brackets") << "a = " + numbered("[", 100'000) << "nested value depth";
        QTest::newRow("keys") << numbered("k# = 1\n", 1001) << "1000 keys at most";
        QTest::newRow("text") << "title = '" + numbered("x", 100'001) + '\'' << "title is too long";
        QTest::newRow("topics") << numbered("[[topic]]\nname = 't#'\n", 257) << "256 topics at most";
        QTest::newRow("partitions") << numbered("[[topic]]\nname = 't#'\npartitions = 256\n", 9)
                                    << "2048 partitions at most";
        QTest::newRow("producers") << topic + numbered("[[producer]]\nname = 'p#'\n", 257) << "256 producers at most";
        QTest::newRow("consumers") << topic + numbered("[[group]]\nname = 'g#'\nconsumers = 64\n", 17)
                                   << "1024 consumers at most";
        QTest::newRow("bookmarks") << topic + numbered("[[group]]\nname = 'g#'\n", 65) << "16384 bookmarks";
        QTest::newRow("actions") << topic + numbered("[[action]]\n", 50'001) << "50000 [[action]] tables at most";
        QTest::newRow("additions") << numbered("[[action]]\nat = 0\ndo = 'add-topic'\nname = 't#'\n", 4097)
                                   << "4096 actions that add";
        QTest::newRow("rate") << topic + "[[producer]]\nname = 'p'\nrate = 1e9" << "from 0 to 100000";
        QTest::newRow("time") << "duration = '99999999999999999d'" << "duration must be a time";
    }

    void aFilePastALimitIsRefusedByName()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const auto file = readScenario(text.toStdString());
        QVERIFY(!file);
        QVERIFY2(QString::fromStdString(file.error().message).contains(cause), file.error().message.c_str());
    }

    void dotsInTextsCommentsAndNumbersAreNoNesting()
    {
        const std::string dots(40, '.');
        const Scenario scenario =
            scenarioFrom("title = \"\\" + ('"' + dots) + "\" # it's " + dots + "\ndescription = '''\n'" + dots
                         + "''''\n[[topic]]\nname = 'a" + dots + "'");
        QCOMPARE(scenario.run.description, '\'' + dots + '\'');
    }

    void aGesturePastALimitIsRefusedAndChangesNothing()
    {
        Timeline timeline(scenarioFrom(numbered("[[topic]]\nname = 't#'\npartitions = 256\n", 8).toStdString()));
        timeline.perform(action::AddTopic{{"more"}});
        QCOMPARE(timeline.world().topicIds().size(), 8U);
        QCOMPARE(std::get<event::Refused>(timeline.refusals().at(0).body).refusal,
                 (Refusal{Refusal::Reason::SceneFull, "partitions", "2048"}));
    }

    void aBusyTickIsPlayedInStridesToTheSameEnd()
    {
        const Scenario scenario = scenarioFrom(
            "tick = '10s'\n"
            + SceneText{.group = "processing = 0", .rest = "[[producer]]\nname = 'p'\nrate = 2000"}.toml());
        Timeline strided(scenario);
        strided.strideTowards(10s);
        QVERIFY(strided.now() > 0s && strided.now() < 5s);
        strided.advanceTo(10s);
        Timeline stepped(scenario);
        while (stepped.now() < 10s) {
            stepped.advanceTo(stepped.now() + 250ms);
        }
        QVERIFY(strided.playback() == stepped.playback());
    }

    void aRunThatOutgrowsItsStorageStopsThere()
    {
        Timeline timeline(
            scenarioFrom("[[topic]]\nname = 't'\n"
                         + numbered("[[action]]\nat = #\ndo = 'produce'\ncount = 1000000\n", 30).toStdString()),
            Timeline::Keep::Nothing);
        timeline.strideTowards(1h);
        QCOMPARE(timeline.world().limitReached(), std::nullopt);
        timeline.advanceTo(1h);
        QCOMPARE(timeline.world().limitReached(), RunLimit::StoredRecords);
        QCOMPARE(timeline.world().broker().storedRecords(), 21'000'000);
        QCOMPARE(std::get<event::Refused>(timeline.refusals().at(0).body).refusal.reason, Refusal::Reason::RunHalted);
    }

    void tooMuchInOneMillisecondStopsTheRun()
    {
        Timeline timeline(scenarioFrom("broker.group.initial.rebalance.delay.ms = 0\n[[topic]]\nname = "
                                       "'t'\n[[action]]\nat = 5\ndo = 'produce'\ncount = 1000000\n"
                                       + numbered("[[group]]\nname = 'g#'\nprocessing = 0\n", 11).toStdString()),
                          Timeline::Keep::Nothing);
        timeline.advanceTo(1h);
        QCOMPARE(timeline.world().limitReached(), RunLimit::WorkAtOnce);
    }

    void zeroTimesLetTheClockMove()
    {
        Scene scene({.group = "processing = 0\nauto.commit.interval.ms = 0\nmetadata.max.age.ms = 0\non_error = "
                              "'retry'\noutput = 'orders'",
                     .broker = "group.initial.rebalance.delay.ms = 0\nlog.cleaner.backoff.ms = 0"});
        scene.produce(1).at(1s);
        QCOMPARE(scene.outcome().processed, 1000);
        QCOMPARE(scene.world().limitReached(), std::nullopt);
    }
};

OFFSETLAB_SUITE("limits", LimitsTest)
#include "tst_limits.moc"
