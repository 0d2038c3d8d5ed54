#include "core/files/kafka_settings.h"
#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "tests/core/support/scene.h"
#include "tests/runner/suite.h"

#include <QStringEncoder>

#include <nlohmann/json.hpp>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

/// A scene with one more line in this table, which comes last.
std::string sceneWithLine(std::string_view table, const std::string& line)
{
    const std::string header = table == "broker" ? "[broker]\n" : "[[" + std::string(table) + "]]\nname = 'x'\n";
    const std::string rest = table == "topic" ? "" : header;
    return "[[topic]]\nname = 'orders'\n" + rest + line + "\n";
}

/// The fault, or else what the scene cannot be run with.
QString complaintAbout(const std::string& text)
{
    const auto loaded = readScenario(text);
    if (!loaded) {
        return "fault: " + QString::fromStdString(loaded.error().message);
    }
    return loaded->unsupported.empty() ? QString() : QString::fromStdString(loaded->unsupported.front().message);
}

} // namespace

class KafkaSettingsTest : public QObject {
    Q_OBJECT

private slots:
    void eachSettingIsOneOfThreeThings_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* table, const char* line, const char* words) {
            QTest::newRow(line) << table << line << words;
        };
        row("group", "bootstrap.servers = 'a:9092'", "");
        row("group", "value.deserializer = 'x'", "");
        row("group", "sasl.jaas.config = 'x'", "");
        row("group", "group.id = 'billing'", "");
        row("group", "fetch.min.bytes = '1'", "");
        row("group", "fetch.min.bytes = 50000",
            "fetch.min.bytes would change the outcome, and is not modelled for values other than 1; use");
        row("producer", "linger.ms = '5ms'", "");
        row("producer", "linger.ms = 5000", "");
        row("producer", "transactional.id = 'a'", "use transaction in a produce action");
        row("producer", "partitioner.class = 'com.example.Ours'", "is not Kafka's own");
        row("producer", "partitioner.class = 'RoundRobinPartitoner'",
            R"(partitioner.class names no partitioner of Kafka's; did you mean "RoundRobinPartitioner"?)");
        row("topic", "max.message.bytes = 10485760", "");
        row("topic", "max.message.bytes = 10", "max.message.bytes would change");
        row("topic", "replication.factor = 3", "");
        row("broker", "listener.name.inside.ssl.keystore.location = 'x'", "");
        row("broker", "offsets.topic.replication.factor = 1", "");
        row("broker", "log.cleaner.enable = false", "use cleanup.policy");
        row("broker", "log.retention.hours = 0", "a broker does not start with log.retention.hours = 0");
        row("broker", "offsets.retention.minute = 1",
            R"(unknown key "offsets.retention.minute" in [broker]; did you mean "offsets.retention.minutes"?)");
        row("broker", "log.cleaner.backof.ms = 1", R"(did you mean "log.cleaner.backoff.ms"?)");
        row("broker", "group.consumer.sesion.timeout.ms = 1", R"(did you mean "group.consumer.session.timeout.ms"?)");
        row("broker", "num.partitons = 3", R"(did you mean "num.partitions"?)");
        row("group", "ssl.keystore.locaton = 'x'", R"(did you mean "ssl.keystore.location"?)");
        row("broker", "num.partitions = 1000", "num.partitions must be");
        row("group", "partition.assignment.strategy = 'range,Mine'", "partition.assignment.strategy must be");
        row("topic", "log.retention.hours = 1", "it belongs in [broker]");
        row("group", "group.protocol = 'consumer'\nsession.timeout.ms = 45000", "rejects session.timeout.ms");
        row("group", "group.protocol = 'consumer'\nheartbeat.interval.ms = 1",
            "use group.consumer.heartbeat.interval.ms");
        row("group", "group.protocol = 'consumer'\npartition.assignment.strategy = 'range'",
            "use group.remote.assignor");
        row("group", "group.remote.assignor = 'range'", "rejects group.remote.assignor");
        row("group", "consumers = 2\ngroup.instance.id = 'a'", "");
        row("group", "group.instance.id = 'a b'", "group.instance.id must be up to 249 of");
        row("group", "group.id = 'a'\n[[group]]\nname = 'y'\ngroup.id = 'a'", "would be one group");
    }

    void eachSettingIsOneOfThreeThings()
    {
        QFETCH(QString, table);
        QFETCH(QString, line);
        QFETCH(QString, words);
        const QString complaint = complaintAbout(sceneWithLine(table.toStdString(), line.toStdString()));
        QVERIFY2(words.isEmpty() ? complaint.isEmpty() : complaint.contains(words), qPrintable(complaint));
        QVERIFY2(!complaint.startsWith("fault"), "the window must be able to open it");
    }

    void everySettingOfTheRealKafkaRunsAtItsDefault()
    {
        const auto recorded = nlohmann::json::parse(projectFile("tests/conformance/recordings/defaults.json"));
        QStringList complaints;
        int tried = 0;
        for (const std::string role : {"broker", "topic", "producer", "consumer"}) {
            for (const nlohmann::json& setting : recorded.at(role)) {
                if (!setting.at("default").is_null()) {
                    complaints << complaintAbout(
                        sceneWithLine(role == "consumer" ? "group" : role,
                                      setting.at("name").dump() + " = " + setting.at("default").dump()));
                    ++tried;
                }
            }
        }
        complaints.removeAll(QString());
        QCOMPARE(complaints, QStringList());
        QVERIFY(tried > 300);
    }

    void theBrokerGivesTopicsTheirDefaults()
    {
        const auto topicUnder = [](const std::string& broker) {
            return scenarioFrom(sceneWithLine("broker", broker)).topics.at(0).settings;
        };
        QCOMPARE(topicUnder("log.retention.hours = 3").retentionTime, 3h);
        QCOMPARE(topicUnder("log.retention.hours = 3\nlog.retention.minutes = 2").retentionTime, 2min);
        QCOMPARE(
            topicUnder("log.retention.hours = 0\nlog.retention.minutes = 2\nlog.retention.ms = 5000").retentionTime,
            5s);
        QCOMPARE(topicUnder("log.retention.hours = 3\nlog.retention.minutes = -5").retentionTime, unlimitedTime);
        QCOMPARE(topicUnder("log.roll.hours = 2").segmentTime, 2h);
        QCOMPARE(topicUnder("log.roll.hours = 2\nlog.roll.ms = 5000\nlog.segment.bytes = 2000000\nnum.partitions = "
                            "4\nlog.retention.bytes = 7\nlog.cleanup.policy = 'compact'"),
                 (TopicSettings{4, 168h, 7, 5s, 2'000'000, CleanupPolicy::Compact}));

        const std::string text = "[broker]\nlog.retention.hours = 3\nnum.partitions = 4\n[[topic]]\nname = "
                                 "'a'\npartitions = 2\n[[action]]\nat = 0\ndo = 'add-topic'\nname = 'b'\n";
        Scenario scenario = scenarioFrom(text);
        QCOMPARE(scenario.topics.at(0).settings, (TopicSettings{2, 3h}));
        QCOMPARE(std::get<action::AddTopic>(scenario.actions.at(0).action).spec.settings, (TopicSettings{4, 3h}));

        // A topic with Kafka's own defaults must spell them out when it is saved beside the broker's.
        scenario.actions.push_back({1s, true, action::AddTopic{{"c"}}});
        QVERIFY(writeScenario(scenario, text).find(text) != std::string::npos);
        QCOMPARE(scenarioFrom(writeScenario(scenario, text)), scenario);
        QCOMPARE(scenarioFrom(writeScenario(scenario)), scenario);
    }

    void partitionersGoByKafkasNames()
    {
        const auto producerWith = [](const std::string& line) {
            return scenarioFrom(sceneWithLine("producer", line)).producers.at(0).settings;
        };
        const std::string package = "partitioner.class = 'org.apache.kafka.clients.producer.";
        QCOMPARE(producerWith(package + "RoundRobinPartitioner'").partitioner, PartitionerKind::RoundRobin);
        QVERIFY(producerWith(package + "internals.DefaultPartitioner'\npartitioner.ignore.keys = true").hashesKeys());
        QVERIFY(producerWith(package + "UniformStickyPartitioner'").ignoreKeys);

        Scene scene({.topic = "partitions = 3",
                     .rest = "[[producer]]\nname = 'shop'\nrate = 0\npartitioner.ignore.keys = true"});
        scene.perform(action::Produce{.producer = "shop", .keys = {"c-1", "c-2", "c-6", "c-3", "c-7", "c-8"}});
        QCOMPARE(std::ranges::max(scene.world().broker().topic({}).highWatermarks), Offset{6});

        const Scenario both =
            scenarioFrom(sceneWithLine("producer", "partitioner = 'round-robin'\n'partitioner.ignore.keys' = true"));
        QCOMPARE(scenarioFrom(writeScenario(both)), both);
    }

    void whatCannotBeRunCanBeTakenOut()
    {
        const auto mended = [](const std::string& text) {
            return withoutSettings(text, readScenario(text).value().unsupported);
        };
        QCOMPARE(mended(sceneWithLine("group", "fetch.min.bytes = 9 # big\nclient.id = 'a'\nfetch.max.bytes = 1")),
                 sceneWithLine("group", "# big\nclient.id = 'a'"));
        QCOMPARE(mended("topic = [{segment.jitter.ms = 1, name = 'a', max.message.bytes = 10}]\n"),
                 "topic = [{ name = 'a'}]\n");
        QCOMPARE(mended("topic = [{segment.jitter.ms = 1, max.message.bytes = 10, name = 'a'}]\n"),
                 "topic = [{ name = 'a'}]\n");
    }

    void aLineAsPeopleTypeItIsShownMended_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("mended");
        const auto row = [](const char* line, const char* cause, const char* mended) {
            QTest::newRow(line) << line << cause << mended;
        };
        row("auto.offset.reset = earliest", "needs quotes", R"(auto.offset.reset = "earliest")");
        row("processing = 500ms # slow", "needs quotes", R"(processing = "500ms")");
        row("commit = transactional", "needs quotes", R"(commit = "transactional")");
        row("topics = [orders, 'refunds']", "needs quotes", R"(topics = ["orders", 'refunds'])");
        row("auto.offset.reset = “earliest”", "typographic quotes", R"(auto.offset.reset = "earliest")");
        row("effect = ‘emailed’", "typographic quotes", R"(effect = "emailed")");
        row("effect = \"it’s done”", "typographic quotes", "effect = \"it’s done\"");
        row("bootstrap.servers=localhost:9092", ".properties", R"(bootstrap.servers = "localhost:9092")");
        row("effect = 'done", "no closing quote", "effect = 'done'");
        row("effect =\u00a0'done'", "no-break space", "effect = 'done'");
        row("max.poll.records: 5", ".properties", "max.poll.records = 5");
        row("auto.offset.reset earliest", ".properties", R"(auto.offset.reset = "earliest")");
    }

    void aLineAsPeopleTypeItIsShownMended()
    {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        QFETCH(QString, mended);
        const QString complaint = complaintAbout(sceneWithLine("group", line.toStdString() + '\r'));
        QVERIFY2(complaint.contains(cause) && complaint.endsWith("; write " + mended), qPrintable(complaint));
    }

    void anotherEncodingIsNamed()
    {
        for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            for (const auto flag : {QStringConverter::Flag::WriteBom, QStringConverter::Flag::Default}) {
                const QByteArray bytes = QStringEncoder(encoding, flag)(u"[[topic]]\nname = 'a'\n");
                QVERIFY(complaintAbout(bytes.toStdString())
                            .contains("is UTF-16, which some editors call Unicode; save it as UTF-8"));
            }
        }
        QVERIFY(complaintAbout("title = 'Zo\xeb'\n").contains("not UTF-8"));
        QVERIFY(complaintAbout("title = 'a'\rseed = 1\r").contains("bare carriage return"));
        QVERIFY(complaintAbout("```toml\ntitle = 'a'\n```").contains("Markdown fence"));
    }
};

OFFSETLAB_SUITE("kafka_settings", KafkaSettingsTest)

#include "tst_kafka_settings.moc"
