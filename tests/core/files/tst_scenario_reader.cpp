#include "core/files/quantities.h"
#include "core/files/scenario_reader.h"
#include "core/files/settings_reference.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QTest>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// Four lines, ending inside the group's table.
std::string withBasics(const std::string& more)
{
    return "[[topic]]\nname = 'orders'\n[[group]]\nname = 'billing'\n" + more;
}

/// The action's own keys begin on line 8.
std::string withAction(const std::string& verb, const std::string& keys)
{
    return withBasics("[[action]]\nat = 0\ndo = '" + verb + "'\n" + keys);
}

void fault(const char* name, const std::string& text, int line, const char* words)
{
    QTest::newRow(name) << QString::fromStdString(text) << line << words;
}

void faultsOfTables()
{
    fault("not TOML", withBasics("processing = {4s"), 5, "not valid TOML");
    fault("control character", "title = 'a'\n\x01", 2, "not valid TOML");
    fault("empty", "", 0, "at least one [[topic]]");
    fault("newer format", "format = 2", 1, "reads up to format 1");
    fault("single brackets", "\n[topic]\nname = 'a'", 2, "double brackets");
    fault("double brackets", withBasics("[[broker]]"), 5, "single brackets");
    fault("misspelt list", withBasics("[[producers]]\nname = 'a'"), 5, R"(did you mean "producer"?)");
    fault("misspelt table", withBasics("[brokers]\nlog.retention.check.interval.ms = 1"), 6,
          R"(did you mean "broker"?)");
    fault("misspelt key", withBasics("auto.ofset.reset = 'none'"), 5, R"(did you mean "auto.offset.reset"?)");
    fault("misplaced key", withBasics("retention.ms = 5"), 5, "it belongs in [[topic]]");
    fault("top-level key in a table", withBasics("seed = 5"), 5, "it belongs in the top level");
    fault("set twice", withBasics("max.poll.records = 1\n'max.poll.records' = 2"), 6, "is set twice");
    fault("no name", withBasics("[[producer]]\nsize = 3"), 5, R"(needs a value for "name")");
    fault("no name beside rate", withBasics("[[producer]]\nrate = 3"), 5, R"(needs a value for "name")");
    fault("misspelt name", withBasics("[[producer]]\nnmae = 'a'"), 6, R"(did you mean "name"?)");
    fault("empty name", withBasics("[[group]]\nname = ' '"), 6, "cannot be empty");
    fault("name used twice", withBasics("[[group]]\nname = 'billing'"), 6, "is used twice");
    fault("illegal topic", "[[topic]]\nname = 'my orders'", 2, "Kafka does not allow");
    fault("unknown topic", withBasics("topics = ['order']"), 5, R"(no topic named "order"; did you mean "orders"?)");
    fault("no topics", withBasics("topics = []"), 5, "at least one topic");
    fault("which topic", withBasics("[[topic]]\nname = 'b'\n[[producer]]\nname = 'p'"), 7, R"(a value for "topic")");
}

void faultsOfValues()
{
    fault("flag for a count", withBasics("consumers = true"), 5, "a whole number from 0 to 64, not true");
    fault("fraction for a count", withBasics("consumers = 1.5"), 5, "not 1.5");
    fault("number for a flag", withBasics("running = 1"), 5, "true or false");
    fault("number for a name", "[[topic]]\nname = 5", 2, "text in quotes");
    fault("text for a list", withBasics("topics = 'orders'"), 5, "a list of texts");
    fault("no partitions", "[[topic]]\nname = 'a'\npartitions = 0", 3, "from 1 to 256");
    fault("short session", withBasics("session.timeout.ms = 5999"), 5, "from 6s to 30m");
    fault("slow heartbeat", withBasics("heartbeat.interval.ms = '45s'"), 5, "less than session.timeout.ms (45s)");
    fault("unknown unit", withBasics("processing = '4 sec'"), 5, R"(a unit as in "500ms")");
    fault("misspelt choice", withBasics("commit = 'after_batch'"), 5, R"(did you mean "after-batch"?)");
    fault("contradiction", withBasics("commit = 'auto'\nenable.auto.commit = false"), 6, "contradicts");
    fault("timer without auto-commit", withBasics("commit = 'auto-timer'\nenable.auto.commit = false"), 6,
          "contradicts");
    fault("misspelt assignor", withBasics("partition.assignment.strategy = 'stiky'"), 5, R"(did you mean "sticky"?)");
    fault("duration not ISO", withBasics("auto.offset.reset = 'by_duration:30s'"), 5, R"("by_duration:PT30S")");
    fault("no duration", withBasics("auto.offset.reset = 'by_duration'"), 5, R"("by_duration:PT30S")");
    fault("unknown output", withBasics("output = 'order'"), 5, R"(did you mean "orders"?)");
    fault("unknown policy", "[[topic]]\nname = 'a'\ncleanup.policy = 'compact,keep'", 3, R"("compact,delete")");
    fault("ratio above 1", "[[topic]]\nname = 'a'\nmin.cleanable.dirty.ratio = 1.5", 3, "from 0 to 1");
    fault("zero tick", "tick = 0", 1, "from 1ms");
    fault("zero check", "[broker]\nlog.retention.check.interval.ms = 0", 2, "from 1ms");
    fault("zero heartbeat", withBasics("heartbeat.interval.ms = 0"), 5, "from 1ms");
    fault("endless run", "duration = 9223372036854775807", 1, "to 3650d");
    fault("overflowing time", "duration = '999999999999999999d'", 1, "must be a time");
    fault("rate not a number", withBasics("[[producer]]\nname = 'p'\nrate = nan"), 7, "from 0 to 100000");
    fault("endless rate", withBasics("[[producer]]\nname = 'p'\nrate = inf"), 7, "from 0 to 100000");
}

void faultsOfActionsAndExpectations()
{
    fault("misspelt verb", withAction("crahs", ""), 7, R"(did you mean "crash"?)");
    fault("no verb beside to", withBasics("[[action]]\nat = 0\nto = 3"), 5, R"(needs a value for "do")");
    fault("no time", withBasics("[[action]]\ndo = 'produce'"), 5, R"(needs a value for "at")");
    fault("negative time", withBasics("[[action]]\ndo = 'produce'\nat = -1"), 7, "from 0");
    fault("unknown consumer", withAction("stop", "consumer = 'billing-2'"), 8, R"(did you mean "billing-1"?)");
    fault("unknown partition", withAction("produce", "partition = 1"), 8, "from 0 to 0");
    fault("too many records", withAction("produce", "count = 9223372036854775807"), 8, "from 1 to 1000000");
    fault("keys and count", withAction("produce", "count = 2\nkeys = ['a']"), 9, "cannot go with count");
    fault("no keys", withAction("produce", "keys = []"), 8, "at least one key");
    fault("no offset", withAction("seek", "consumer = 'billing-1'\npartition = 0"), 5, R"(a value for "offset")");
    fault("no target", withAction("reset-offsets", "group = 'billing'"), 7, "exactly one of to, shift, time");
    fault("two targets", withAction("reset-offsets", "group = 'billing'\nto = 1\nshift = 1"), 10, "exactly one of");
    fault("misspelt target", withAction("reset-offsets", "group = 'billing'\nto = 'earlist'"), 9, R"("earliest"?)");
    fault("fixed setting", withAction("set", "partitions = 2"), 8, "cannot change partitions");
    fault("set without its target", withAction("set", "rate = 2"), 8, "name the producer");
    fault("protocol after group", withAction("set", "group = 'billing'\ngroup.protocol = 'consumer'"), 9, "in quotes");
    fault("group after protocol", withAction("set", "group.protocol = 'consumer'\ngroup = 'billing'"), 9, "in quotes");
    fault("endless freeze", withAction("freeze", "consumer = 'billing-1'"), 5, R"(a value for "for")");
    fault("tombstone with a value", withAction("produce", "tombstone = true\nvalue = 'x'"), 9, "without a value");
    fault("misspelt ending", withAction("produce", "transaction = 'abrot'"), 8, R"("abort"?)");
    fault("empty expectation", withBasics("[[expect]]\ngroup = 'billing'"), 5, "checks nothing");
    fault("misspelt field", withBasics("[[expect]]\ngroup = 'billing'\nlots = 0"), 7, R"(did you mean "lost"?)");
    fault("misspelt state", withBasics("[[expect]]\ngroup = 'billing'\nstate = 'Stabel'"), 7, R"("Stable"?)");
}

Timeline playedThrough(const std::string& text)
{
    Timeline timeline(scenarioFrom(text));
    timeline.advanceTo(timeline.scenario().run.duration);
    return timeline;
}

} // namespace

class ScenarioReaderTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultGivesItsLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        faultsOfTables();
        faultsOfValues();
        faultsOfActionsAndExpectations();
    }

    void aFaultGivesItsLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, words);
        const auto loaded = readScenario(text.toStdString());
        QVERIFY(!loaded || !loaded->unsupported.empty());
        const Diagnostic fault = loaded ? loaded->unsupported.front() : loaded.error();
        QVERIFY2(QString::fromStdString(fault.message).contains(words), fault.message.c_str());
        QCOMPARE(static_cast<int>(fault.line), line);
    }

    void defaultsAreKafkas()
    {
        const Scenario scenario = scenarioFrom(withBasics(""));
        QCOMPARE(scenario.broker, (BrokerSettings{3s, 5min}));
        QCOMPARE(scenario.topics.at(0).settings, (TopicSettings{1, 168h, -1, 168h, 1'073'741'824}));
        QCOMPARE(scenario.groups.at(0).consumer,
                 (ConsumerSettings{100ms, CommitMode::Auto, ResetPolicy::Latest, 5s, 500, 1'048'576, 5min, 45s, 3s}));
    }

    void pastedKafkaValuesWork()
    {
        const auto loaded = readScenario(
            withBasics("session.timeout.ms = '6000'\nmax.poll.records = ' 7'\nenable.auto.commit = 'FALSE'\n"
                       "auto.offset.reset = 'EARLIEST'\ngroup.protocol = 'Classic'\n"
                       "partition.assignment.strategy = 'org.apache.kafka.clients.consumer.RangeAssignor'"));
        QVERIFY(loaded && loaded->unsupported.empty());
        QCOMPARE(loaded->scenario.groups.at(0).consumer, (ConsumerSettings{.commit = CommitMode::Never,
                                                                           .autoOffsetReset = ResetPolicy::Earliest,
                                                                           .maxPollRecords = 7,
                                                                           .sessionTimeout = 6s,
                                                                           .assignors = {Assignor::Range}}));
    }

    void pastedAssignorsWork()
    {
        const auto assignorOf = [](const std::string& value) {
            return scenarioFrom(withBasics("partition.assignment.strategy = " + value)).groups.at(0).consumer.assignors;
        };
        using enum Assignor;
        const std::string package = "org.apache.kafka.clients.consumer.";
        QCOMPARE(assignorOf("'RoundRobinAssignor'"), AssignorList{RoundRobin});
        QCOMPARE(assignorOf("'roundrobin'"), AssignorList{RoundRobin});
        QCOMPARE(assignorOf("'" + package + "StickyAssignor'"), AssignorList{Sticky});
        QCOMPARE(assignorOf("['" + package + "CooperativeStickyAssignor']"), AssignorList{CooperativeSticky});
        QCOMPARE(assignorOf("'[class " + package + "RangeAssignor, class " + package + "CooperativeStickyAssignor]'"),
                 (AssignorList{Range, CooperativeSticky}));
        QCOMPARE(assignorOf("'range'"), (AssignorList{Range, CooperativeSticky}));
        QCOMPARE(assignorOf("'range-only'"), AssignorList{Range});
        QCOMPARE(assignorOf("'CooperativeStickyAssignor, RangeAssignor'"), (AssignorList{CooperativeSticky, Range}));
        for (const std::string custom :
             {"'com.example.OurAssignor'", "['com.example.OurAssignor']", "'range, com.example.Ours'"}) {
            const auto loaded = readScenario(withBasics("partition.assignment.strategy = " + custom));
            QVERIFY2(loaded && loaded->unsupported.size() == 1, custom.c_str());
        }
    }

    void pastedPoliciesAndDurationsWork()
    {
        for (const std::string both : {"'delete,compact'", "'Compact, Delete'", "['delete', 'compact']"}) {
            QCOMPARE(
                scenarioFrom("[[topic]]\nname = 'a'\ncleanup.policy = " + both).topics.at(0).settings.cleanupPolicy,
                CleanupPolicy::CompactAndDelete);
        }
        QCOMPARE(scenarioFrom(withBasics("auto.offset.reset = 'by_duration:P1DT2H3M4.5S'")).groups.at(0).consumer,
                 (ConsumerSettings{.autoOffsetReset = ResetPolicy::ByDuration, .resetDuration = 26h + 3min + 4500ms}));
        QCOMPARE(parseTime("PT90S"), 90s);
        for (const char* bad : {"P", "PT", "P1DT", "P1M", "PT1S1M", "PT-1S", "P999999999D"}) {
            QVERIFY2(!parseTime(bad), bad);
        }
    }

    void dottedAndQuotedKeysMeanTheSame()
    {
        for (const char* key : {"max.poll.records", "\"max.poll.records\"", "max.'poll.records'"}) {
            QCOMPARE(scenarioFrom(withBasics(key + std::string(" = 9"))).groups.at(0).consumer.maxPollRecords, 9);
        }
    }

    void filesFromWindowsWork()
    {
        const std::string text = "\xEF\xBB\xBFtitle = 'Zoë'\r\n[[topic]]\r\nname = 'orders'\r\n";
        QCOMPARE(scenarioFrom(text).run.title, "Zoë");
        QCOMPARE(readScenario(text + "\r\nnonsense = 1\r\n").error().line, 5U);
    }

    void anAddedConsumerCanBeNamed()
    {
        const Timeline timeline = playedThrough(
            withAction("add-consumer", "group = 'billing'\n[[action]]\nat = 1\ndo = 'crash'\nconsumer = 'billing-2'"));
        QCOMPARE(timeline.world().consumer(ConsumerId{1}).exit, Consumer::Exit::Crashed);
    }

    void timesAreReadExactly()
    {
        QCOMPARE(parseTime("4.5s"), 4500ms);
        QCOMPARE(parseTime(" 0.001 S"), 1ms);
        QCOMPARE(parseTime("2m"), 2min);
        QCOMPARE(parseTime("1.5d"), 36h);
        for (const char* bad : {"", "s", ".s", "1.5", "0.5ms", "1.2.3s", "-1s", "1e3", "1w", "9223372036854775808"}) {
            QVERIFY2(!parseTime(bad), bad);
        }
        for (const Millis time : {-1ms, 0ms, 1ms, 4500ms, 90'000ms, longestRun, never}) {
            QCOMPARE(parseTime(formatTime(time)), time);
        }
    }

    void theSmallestValuesLetTheClockMove()
    {
        const Timeline timeline = playedThrough(
            "tick = 1\nduration = '2s'\n[broker]\ngroup.initial.rebalance.delay.ms = 0\n"
            "log.retention.check.interval.ms = 1\n[[topic]]\nname = 'a'\nretention.ms = 0\nretention.bytes = 0\n"
            "segment.ms = 1\nsegment.bytes = 1\n[[producer]]\nname = 'p'\nrate = 1000\nbatch.size = 0\nsize = 1\n"
            "[[group]]\nname = 'g'\nconsumers = 2\nprocessing = 0\nauto.commit.interval.ms = 0\n"
            "max.poll.interval.ms = 1\nheartbeat.interval.ms = 1\nmax.partition.fetch.bytes = 0\n"
            "[[group]]\nname = 'nobody'\nconsumers = 0");
        QCOMPARE(groupStatus(timeline.world(), GroupId{0}).outcome.processed, 2000);
    }

    void theLargestValuesDoNotOverflow()
    {
        const std::string longest = "9223372036854775807";
        const Timeline timeline = playedThrough(
            "duration = '3650d'\ntick = '1h'\nseed = " + longest
            + "\n[broker]\nlog.retention.check.interval.ms = '3650d'\n" + "log.cleaner.backoff.ms = " + longest
            + "\noffsets.retention.check.interval.ms = " + longest + "\noffsets.retention.minutes = 2147483647\n"
            + "[[topic]]\nname = 'a'\nretention.ms = " + longest + "\nretention.bytes = " + longest
            + "\nsegment.ms = " + longest + "\n[[producer]]\nname = 'p'\nrate = 1e-6\nsize = 1048576\n"
            + "[[group]]\nname = 'g'\nprocessing = 2147483646\nmax.poll.interval.ms = 2147483647\n"
            + "max.poll.records = 1\ncommit = 'after-record'\nsession.timeout.ms = "
              "'30m'\nheartbeat.interval.ms = '29m'");
        QCOMPARE(timeline.world().broker().log(orders()).offsets(), range(0, 315));
        QCOMPARE(timeline.world().broker().deletionTime(orders(), 0), never);
        QCOMPARE(groupStatus(timeline.world(), GroupId{0}).outcome, (Outcome{.processed = 146, .effects = 146}));
    }

    void theReferenceGivesEachSettingsDefaultAndRange()
    {
        QVERIFY(QString::fromStdString(settingsReference())
                    .contains(R"(| `session.timeout.ms` | `"45s"` | a time from 6s to 30m | by a restart |)"));
    }
};

OFFSETLAB_SUITE("scenario_reader", ScenarioReaderTest)
#include "tst_scenario_reader.moc"
