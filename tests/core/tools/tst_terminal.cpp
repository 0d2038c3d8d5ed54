// What the tools print is compared with the real ones in the conformance suite. These are the terminal's own rules.
#include "core/files/scenario_reader.h"
#include "core/files/scenario_writer.h"
#include "core/timeline/timeline.h"
#include "core/tools/catalogue.h"
#include "core/tools/completion.h"
#include "core/tools/dates.h"
#include "core/tools/terminal.h"
#include "core/views/directory.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

class Typist {
public:
    explicit Typist(const std::string& more = "")
        : timeline(test::scenarioFrom(R"(
            broker = { "group.initial.rebalance.delay.ms" = 0 }
            topic = [{ name = "orders", partitions = 2, log_end = [3, 1] }, { name = "refunds" }]
            group = [{ name = "billing", topics = ["orders"] }, { name = "night shift", running = false }]
            )" + more))
    {
        timeline.advanceTo(6s);
    }

    QString type(const std::string& line) { return take(terminal.enter(line, cluster())); }
    /// With the address that every tool needs.
    QString run(const std::string& line) { return type(line + " --bootstrap-server localhost:9092"); }
    QString follow() { return take(terminal.follow(cluster())); }
    QString interrupt() { return take(terminal.interrupt(cluster())); }

    Timeline timeline;
    tools::Terminal terminal;

private:
    tools::Cluster cluster() const { return {timeline.world(), std::chrono::days{20'000}}; }

    QString take(const tools::Response& response)
    {
        if (!response.actions.empty()) {
            timeline.performAll(response.actions);
        }
        return QString::fromStdString(response.text + response.remark + (response.refusal ? "refused" : ""));
    }
};

std::string randomCommand(Random& dice)
{
    static const std::vector<std::string> values{"orders",
                                                 "orders:1",
                                                 "orders:0,9",
                                                 "refunds",
                                                 "new",
                                                 "billing",
                                                 "'night shift'",
                                                 "''",
                                                 "' '",
                                                 "0",
                                                 "2",
                                                 "-1",
                                                 "300",
                                                 "99999999999999999",
                                                 "-9223372036854775808",
                                                 "PT5S",
                                                 "P9999D",
                                                 "1970-01-01T00:00:00.000",
                                                 "9999-01-01T00:00:00.000",
                                                 "retention.ms=5",
                                                 "cleanup.policy=compact",
                                                 "parse.key=true",
                                                 "key.separator=",
                                                 ".*",
                                                 "(",
                                                 ":",
                                                 "é"};
    const tools::Tool& tool = tools::catalogue().at(dice.below(tools::catalogue().size()));
    const std::array<const char*, 5> openings{" --group billing --topic orders --reset-offsets --execute",
                                              " --topic new --create", "", " --topic orders",
                                              " --topic orders --from-beginning"};
    std::string line = fmt::format("{} --bootstrap-server x{}", tool.name,
                                   dice.below(3) == 0 ? "" : openings.at(indexOf(*tools::toolNamed(tool.name))));
    line = dice.below(2) == 0 && line.ends_with("--execute")
               ? fmt::format("{} --bootstrap-server x --reset-offsets --execute --topic orders --group {}", tool.name,
                             values.at(dice.below(values.size())))
               : line;
    for (int count = dice.below(4); count > 0; --count) {
        const tools::Option& option = tool.options.at(1 + dice.below(tool.options.size() - 1));
        line +=
            fmt::format(" --{} {}", option.name, option.argument.empty() ? "" : values.at(dice.below(values.size())));
    }
    return line;
}

} // namespace

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void aCommandIsTakenAsPeoplePasteIt_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"kafka-get-offsets --bootstrap-server a:1 --topic orders",
              "docker exec -it kafka kafka-get-offsets --bootstrap-server a:1 --topic orders",
              "$ bin/kafka-get-offsets.sh --bootstrap-server a:1 --topic orders",
              R"(  /opt/kafka/bin/kafka-get-offsets.sh \  --bootstrap-server=a:1 \ --topic "orders" # both)",
              "kafka-get-offsets.bat\t--topic 'or'ders --bootstrap-server a:1,b:2"}) {
            QTest::newRow(line) << line;
        }
    }

    void aCommandIsTakenAsPeoplePasteIt()
    {
        QFETCH(const QString, line);
        QCOMPARE(Typist().type(line.toStdString()), "orders:0:3\norders:1:1\n");
    }

    void whatOnlyAShellCouldDoIsNamed_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("answer");
        QTest::newRow("another program") << "rm -rf /" << "rm is not here. Type help";
        QTest::newRow("a slip") << "kafka-topic --list" << "did you mean \"kafka-topics\"?";
        QTest::newRow("a file") << "kafka-topics --list > out" << "what > does";
        QTest::newRow("two commands") << "kafka-topics --list; help" << "what ; does";
        QTest::newRow("a pipe") << "kafka-topics --list | grep o" << "only pipe";
        QTest::newRow("an empty pipe") << "|" << "only pipe";
        QTest::newRow("a quote") << "kafka-topics --topic 'o" << "never ends";
        QTest::newRow("a plan") << "kafka-consumer-groups --reset-offsets --from-file a.csv"
                                << "--from-file is not simulated";
        QTest::newRow("credentials") << "kafka-topics --bootstrap-server x --list --command-config c" << "was not read";
        QTest::newRow("a live group") << "kafka-console-consumer --bootstrap-server x --topic orders --group billing"
                                      << "billing has members";
        QTest::newRow("too long") << QString(5000, u'x') << "at most 4000";
    }

    void whatOnlyAShellCouldDoIsNamed()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, answer);
        Typist typist;
        const QString printed = typist.type(line.toStdString());
        QVERIFY2(printed.contains(answer), qPrintable(printed));
        QVERIFY(typist.timeline.actions().empty() && typist.terminal.doing() == tools::Terminal::Doing::Nothing);
    }

    void theConsumerFollowsTheLogAndSkipsWhatItShould()
    {
        Typist typist;
        typist.run("kafka-console-consumer --topic refunds --isolation-level read_committed --formatter-property "
                   "print.offset=true");
        QCOMPARE(typist.follow(), "");
        for (const auto& [value, end] : {std::pair("kept", TransactionEnd::Commit),
                                         {"undone", TransactionEnd::Abort},
                                         {"open", TransactionEnd::Open}}) {
            typist.timeline.perform(action::Produce{.topic = "refunds", .value = value, .transaction = end});
        }
        QCOMPARE(typist.follow(), "Offset:0\tkept\n");
        typist.timeline.perform(action::EndTransaction{"refunds"});
        QCOMPARE(typist.follow(), "Offset:4\topen\n");
        QCOMPARE(typist.interrupt(), "Processed a total of 2 messages\n");
    }

    void aLongLogComesInPortions()
    {
        Typist typist("action = [{ at = 0, do = 'produce', topic = 'refunds', count = 700 }]");
        typist.run("kafka-console-consumer --topic refunds --from-beginning");
        QCOMPARE(typist.follow().count(u'\n'), 500);
        QVERIFY(typist.terminal.isBehind());
        QCOMPARE(typist.follow().count(u'\n'), 200);
        QVERIFY(!typist.terminal.isBehind());
    }

    void echoFeedsTheProducer()
    {
        Typist typist;
        QCOMPARE(typist.run("echo 'a  b' c | kafka-console-producer --topic refunds"), "");
        QCOMPARE(recordAt(typist.timeline.world(), {TopicId{1}, {}}, Offset{0})->value.bytes(), "a  b c");
        QVERIFY(typist.terminal.doing() == tools::Terminal::Doing::Nothing);
    }

    void nothingIsClaimedThatTheSceneRefuses()
    {
        Typist typist;
        QString answer;
        for (int count = 0; count < 1000 && !answer.contains("refused"); ++count) {
            answer = typist.run(fmt::format("kafka-topics --create --partitions 256 --topic t{}", count));
        }
        QCOMPARE(answer, "refused");
        QVERIFY(typist.timeline.refusals().empty());
    }

    void datesAreInUtcUnlessTheySayOtherwise()
    {
        QVERIFY(tools::parseDateTime("1970-01-02T00:00:01.500") == 24h + 1500ms);
        QVERIFY(tools::parseDateTime("1970-01-02T00:00:00.000-01:30") == 25h + 30min);
        QVERIFY(!tools::parseDateTime("1970-02-30T00:00:00.000"));
    }

    void tabCompletes_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("completed");
        QTest::newRow("a tool") << "kafka-t" << "kafka-topics ";
        QTest::newRow("in part") << "kafka-c" << "kafka-cons";
        QTest::newRow("an option") << "kafka-topics.sh --boo" << "kafka-topics.sh --bootstrap-server ";
        QTest::newRow("the address") << "kafka-topics --bootstrap-server "
                                     << "kafka-topics --bootstrap-server localhost:9092 ";
        QTest::newRow("a topic") << "kafka-topics --topic r" << "kafka-topics --topic refunds ";
        QTest::newRow("a quoted group") << "kafka-consumer-groups --group 'n"
                                        << "kafka-consumer-groups --group 'night shift' ";
        QTest::newRow("after a pipe") << "echo a | kafka-console-p" << "echo a | kafka-console-producer ";
        QTest::newRow("nothing") << "ls -" << "ls -";
    }

    void tabCompletes()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, completed);
        QCOMPARE(QString::fromStdString(tools::complete(line.toStdString(), Typist().timeline.world()).line),
                 completed);
    }

    void whateverIsTypedCanBeSavedAndOpened()
    {
        std::size_t actions = 0;
        const auto property = [&actions](std::int64_t seed) {
            Random dice(seed, "terminal");
            Typist typist;
            std::vector<std::string> typed;
            for (int count = 0; count < 25; ++count) {
                typist.type(typed.emplace_back(randomCommand(dice)));
                typist.type("key\tvalue");
                typist.follow();
                typist.interrupt();
            }
            const Scenario saved = typist.timeline.snapshot();
            const auto opened = readScenario(writeScenario(saved));
            test::require(
                opened && opened->scenario == saved && typist.timeline.refusals().empty(),
                fmt::format("{}\n{}", opened ? writeScenario(saved) : opened.error().message, fmt::join(typed, "\n")));
            actions += saved.actions.size();
        };
        QCOMPARE(test::firstFailure(100, property), "");
        QVERIFY(actions > 200);
    }
};

OFFSETLAB_SUITE("terminal", TerminalTest)
#include "tst_terminal.moc"
