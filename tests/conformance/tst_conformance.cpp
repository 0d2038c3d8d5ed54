#include "core/broker/offsets_topic.h"
#include "core/files/kafka_settings.h"
#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "core/files/setting_text.h"
#include "core/settings/settings_table.h"
#include "core/tools/terminal.h"
#include "tests/conformance/comparison.h"
#include "tests/conformance/plan.h"
#include "tests/conformance/transcript.h"
#include "tests/core/support/scene.h"
#include "tests/runner/paths.h"
#include "tests/runner/suite.h"
#include "ui/text/words.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryFile>
#include <QTest>

using namespace offsetlab;
using namespace offsetlab::conformance;
using nlohmann::json;

namespace {

constexpr const char* recordings = "tests/conformance/recordings/";

/// Empty if there is none.
json recordingOf(const std::string& name)
{
    const std::string path = recordings + name + ".json";
    return QFile::exists(test::projectPath(QString::fromStdString(path))) ? json::parse(test::projectFile(path))
                                                                          : json::object();
}

const Case& caseNamed(const QString& name)
{
    return *std::ranges::find(allCases(), name.toStdString(), &Case::name);
}

void addEveryCase()
{
    QTest::addColumn<QString>("name");
    for (const Case& each : allCases()) {
        QTest::newRow(each.name.c_str()) << QString::fromStdString(each.name);
    }
}

QString printedByRun(const Scenario& scenario)
{
    QTemporaryFile file;
    if (!file.open() || file.write(QByteArray::fromStdString(writeScenario(scenario))) < 0 || !file.flush()) {
        return {};
    }
    QProcess program;
    program.start(test::programPath(), {"run", file.fileName()});
    program.waitForFinished();
    return QString::fromUtf8(program.readAllStandardOutput());
}

/// A description without what is random in it: member ids, and the order of members with equal shares.
QStringList withoutChance(QString text, bool hasArbitraryPartitions)
{
    static const QRegularExpression classicId("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    static const QRegularExpression uuid(R"( [\w-]{22} (?= */127))");
    text.replace(classicId, "UUID").replace(uuid, " UUID ");
    if (text.contains("START-OFFSET")) {
        // The tool's is the stored one, which trails by a write. The reports compare it.
        static const QRegularExpression startOffset(R"(\d+ +(?=\d+$))", QRegularExpression::MultilineOption);
        text.remove(startOffset);
    }
    if (hasArbitraryPartitions) {
        static const QRegularExpression partition(R"(^(\S+ +\S+ +)\d+)", QRegularExpression::MultilineOption);
        static const QRegularExpression ordinal(R"(-\d+(?=-UUID|$))", QRegularExpression::MultilineOption);
        QStringList lines = text.replace(partition, "\\1P").remove(ordinal).split(u'\n', Qt::SkipEmptyParts);
        lines.sort();
        return lines;
    }
    QStringList blocks;
    QString lastClient;
    for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts)) {
        if (const QString client = line.section(u' ', -1); std::exchange(lastClient, client) != client) {
            blocks.emplace_back();
        }
        blocks.last() += line + u'\n';
    }
    const auto differsInShare = [](const QString& one, const QString& other) {
        return one.count("/127.0.0.1") != other.count("/127.0.0.1") || !one.contains("/127.0.0.1");
    };
    for (auto first = blocks.begin(); first != blocks.end();) {
        const auto last = std::adjacent_find(first, blocks.end(), differsInShare);
        const auto end = last == blocks.end() ? last : std::next(last);
        std::sort(std::exchange(first, end), end);
    }
    return blocks;
}

/// Kafka's default, read as a value pasted into a scenario is.
QString recordedDefault(const char* role, const SettingInfo& setting)
{
    static const json defaults = recordingOf("defaults");
    const auto defaultOf = [](const json& settings, std::string_view name) {
        const auto found =
            std::ranges::find(settings, name, [](const json& each) { return each["name"].get<std::string>(); });
        return found == settings.end() ? json("no such setting") : (*found)["default"];
    };
    json value = defaultOf(defaults.at(role), setting.name);
    if (setting.name == "group.remote.assignor" && value.is_null()) {
        // The broker then takes the first of its own.
        value = asText(defaultOf(defaults.at("broker"), "group.consumer.assignors").get<std::string>())
                    .section(u',', 0, 0)
                    .toStdString();
    }
    if (setting.type == SettingType::Text && value.is_null()) {
        // Empty text is how a scenario says "none".
        value = "";
    }
    const auto parsed = parseSetting(setting, value.is_string() ? value.get<std::string>() : value.dump());
    return asText(parsed ? showSetting(setting, *parsed) : parsed.error());
}

template <typename Owner>
void addDefaults(const char* role, const SettingsTable<Owner>& table)
{
    for (const Setting<Owner>& setting : table) {
        // The number of copies is an argument of kafka-topics, and no config.
        if (setting.isKafkas() && setting.name != "replication.factor") {
            // A consumer that commits in a transaction has a producer too.
            const char* owner = setting.name == "transaction.timeout.ms" ? "producer" : role;
            QTest::newRow(std::string(setting.name).c_str())
                << recordedDefault(owner, setting) << asText(showSetting(setting, setting.get({})));
        }
    }
}

/// One row for each set of settings that Kafka's own classes were asked about.
void addVerdicts(const char* kind)
{
    QTest::addColumn<QString>("settings");
    QTest::addColumn<QString>("verdict");
    const json defaults = recordingOf("defaults");
    for (const json& verdict : defaults.at(kind)) {
        QStringList lines;
        for (const auto& [name, value] : verdict["settings"].items()) {
            lines << phrase("%1 = %2", name, value.dump());
        }
        QTest::newRow(qPrintable(lines.join(u' '))) << lines.join(u'\n') << asText(verdict.dump());
    }
}

} // namespace

/// Compares the simulator with the recordings that scripts/conformance has made of a real broker.
class ConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithKafka_data() { addEveryCase(); }

    void agreesWithKafka()
    {
        QFETCH(QString, name);
        const Case& played = caseNamed(name);
        const json recording = recordingOf(played.name);
        QVERIFY2(recording.value("plan", "") == planOf(played).value("digest", ""),
                 "The case is new or has changed. Record it with scripts/conformance");
        const Comparison comparison(played, recording);
        QVERIFY2(comparison.disagreements().isEmpty(), qPrintable(comparison.disagreements().join(u'\n')));
        QVERIFY(comparison.valuesCompared() > std::ssize(played.moments()));
    }

    void runPrintsWhatDescribeDoes_data() { addEveryCase(); }

    void runPrintsWhatDescribeDoes()
    {
        QFETCH(QString, name);
        const Case& played = caseNamed(name);
        const json descriptions = recordingOf(played.name).value("describe", json::array());
        QCOMPARE(descriptions.size(), played.scenario.groups.size());
        // After the title and the logs, each group's section ends in a line that begins with its name.
        QString rest = printedByRun(played.scenario).section("\n\n", 2);
        for (const GroupSpec& group : played.scenario.groups) {
            const QString lastLine = asText(group.name) + " is ";
            const QString printed = rest.section(lastLine, 0, 0);
            rest = rest.section(lastLine, 1).section(u'\n', 1);
            const json& described = *std::ranges::find(
                descriptions, group.name, [](const json& each) { return each["group"].get<std::string>(); });
            // Of a group that Kafka does not know, the tool gives an error and the simulator no table.
            const QString real = asText(described["text"].get<std::string>())
                                     .remove(QRegularExpression("^Error: .*GroupIdNotFoundException.*"));
            QCOMPARE(withoutChance(printed, played.hasArbitraryPartitions(group.name)).join(QString()),
                     withoutChance(real, played.hasArbitraryPartitions(group.name)).join(QString()));
        }
    }

    void theTerminalPrintsWhatTheToolsDo_data()
    {
        QTest::addColumn<QString>("kafkas");
        QTest::addColumn<QString>("ours");
        for (const Case& each : allCases()) {
            const QStringList ours = each.commands.empty() ? QStringList() : transcriptOf(each);
            const json recorded = ours.isEmpty() ? json() : recordingOf(each.name).value("commands", json::array());
            for (std::size_t index = 0; index < each.commands.size(); ++index) {
                QTest::addRow("%zu %s", index + 1, each.commands[index].line.c_str())
                    << (index < recorded.size() ? asText(recorded[index]["text"].get<std::string>()) : "not recorded")
                    << ours.at(static_cast<qsizetype>(index));
            }
        }
    }

    void theTerminalPrintsWhatTheToolsDo()
    {
        QFETCH(QString, kafkas);
        QFETCH(QString, ours);
        QVERIFY2(comparable(ours) == comparable(kafkas),
                 qPrintable("\nKafka:\n" + comparable(kafkas) + "\nThe simulator:\n" + comparable(ours)));
    }

    void aWrongRuleIsNoticed_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("finding");
        QTest::newRow("offset for offset + 1") << "commit-after-each-record" << "commit" << "off-by-one" << "committed";
        QTest::newRow("a longer session")
            << "restart-waits-for-the-session" << "session.timeout.ms" << "15s" << "state";
        QTest::newRow("another assignor")
            << "sticky-keeps-what-it-can" << "partition.assignment.strategy" << "range" << "owner";
        QTest::newRow("aborted records are read")
            << "transaction-marker-lag" << "isolation.level" << "read_uncommitted" << "processed";
        QTest::newRow("no exception") << "none-fails-out-of-range" << "auto.offset.reset" << "latest" << "exceptions";
        QTest::newRow("a larger poll") << "random/087" << "max.poll.records" << "5" << "position";
    }

    void aWrongRuleIsNoticed()
    {
        QFETCH(QString, name);
        QFETCH(QString, setting);
        QFETCH(QString, value);
        QFETCH(QString, finding);
        Case wrong = caseNamed(name);
        const Setting<ConsumerSettings>& changed = *findSetting(consumerSettings(), setting.toStdString());
        changed.set(wrong.scenario.groups.front().consumer, parseSetting(changed, value.toStdString()).value());
        QVERIFY(!Comparison(wrong, recordingOf(wrong.name)).disagreements().filter(finding + ": Kafka has").isEmpty());
    }

    void defaultsAreKafkas_data()
    {
        QTest::addColumn<QString>("kafkas");
        QTest::addColumn<QString>("ours");
        addDefaults("broker", brokerSettings());
        addDefaults("topic", topicSettings());
        addDefaults("producer", producerSettings());
        addDefaults("consumer", consumerSettings());
        addDefaults("group", groupSettings());
        QTest::newRow("enable.auto.commit") << recordedDefault("consumer", {"enable.auto.commit", SettingType::Flag})
                                            << (ConsumerSettings().commitPolicy().isAutomatic() ? "true" : "false");
        QTest::newRow("offsets.topic.num.partitions")
            << recordedDefault("broker", {"offsets.topic.num.partitions", SettingType::Count, 1, 1000})
            << asText(OffsetsTopic::partitionCount);
    }

    void defaultsAreKafkas()
    {
        QFETCH(QString, kafkas);
        QFETCH(QString, ours);
        QCOMPARE(ours, kafkas);
    }

    void refusesWhatTheClientRefuses_data() { addVerdicts("consumers"); }

    void refusesWhatTheClientRefuses()
    {
        QFETCH(QString, settings);
        QFETCH(QString, verdict);
        const json kafka = json::parse(verdict.toStdString());
        const auto loaded = readScenario("[[topic]]\nname = 't'\n[[group]]\nname = 'g'\n" + settings.toStdString());
        QCOMPARE(!loaded || !loaded->unsupported.empty(), kafka.contains("refused"));
    }

    void producersAreIdempotentAsOnKafka_data() { addVerdicts("producers"); }

    void producersAreIdempotentAsOnKafka()
    {
        QFETCH(QString, settings);
        QFETCH(QString, verdict);
        const json kafka = json::parse(verdict.toStdString());
        const auto loaded = readScenario("[[topic]]\nname = 't'\n[[producer]]\nname = 'p'\n" + settings.toStdString());
        QCOMPARE(!loaded || !loaded->unsupported.empty(), kafka.contains("refused"));
        if (kafka.contains("idempotent")) {
            QCOMPARE(loaded->scenario.producers.front().settings.isIdempotent(), kafka["idempotent"].get<bool>());
        }
    }

    void topicsInheritAsOnKafka_data() { addVerdicts("brokers"); }

    void topicsInheritAsOnKafka()
    {
        QFETCH(QString, settings);
        QFETCH(QString, verdict);
        const json kafka = json::parse(verdict.toStdString());
        const auto loaded = readScenario("[[topic]]\nname = 't'\n[broker]\n" + settings.toStdString());
        QCOMPARE(!loaded || !loaded->unsupported.empty(), kafka.contains("refused"));
        const json topic = kafka.value("topic", json::object());
        for (const auto& [name, value] : topic.items()) {
            const Setting<TopicSettings>& setting = *findSetting(topicSettings(), name);
            QCOMPARE(asText(showSetting(setting, setting.get(loaded->scenario.topics.front().settings))),
                     asText(showSetting(setting, parseSetting(setting, value.get<std::string>()).value())));
        }
    }

    void everyRealSettingCanBePasted()
    {
        const json defaults = recordingOf("defaults");
        QStringList unknown;
        for (const auto& [name, role] : {std::pair("broker", KafkaRole::Broker),
                                         {"topic", KafkaRole::Topic},
                                         {"producer", KafkaRole::Producer},
                                         {"consumer", KafkaRole::Consumer}}) {
            for (const json& setting : defaults.at(name)) {
                const std::string key = setting["name"];
                if (!isKafkaSetting(role, key) && homeOfSetting(key).empty() && key != "enable.auto.commit") {
                    unknown << asText(key);
                }
            }
        }
        QVERIFY2(unknown.isEmpty(), qPrintable(unknown.join(u' ')));
    }

    void theDocsGiveTheCountAndTheVersion()
    {
        const std::string version = recordingOf("defaults").at("kafka");
        QVERIFY(asText(test::projectFile("tests/conformance/driver/pom.xml"))
                    .contains(phrase("<kafka.version>%1<", version)));
        for (const Case& each : allCases()) {
            QCOMPARE(asText(recordingOf(each.name).value("kafka", "")), asText(version));
        }
        QCOMPARE(asText(tools::kafkaVersion), asText(version));
        std::size_t files = 0;
        for (QDirIterator each(test::projectPath(recordings), QDir::Files, QDirIterator::Subdirectories);
             each.hasNext(); each.next()) {
            ++files;
        }
        QCOMPARE(files, allCases().size() + 1);

        const std::int64_t random = std::ranges::count(allCases(), Millis{0}, &Case::margin);
        const QString claim = phrase("agrees with Apache Kafka %1 on all %2 written cases and all %3 random", version,
                                     std::ssize(allCases()) - random, random);
        for (const char* page : {"README.md", "docs/fidelity.md"}) {
            QVERIFY2(asText(test::projectFile(page)).simplified().contains(claim), qPrintable(claim));
        }
    }
};

OFFSETLAB_SUITE("conformance", ConformanceTest)
#include "tst_conformance.moc"
