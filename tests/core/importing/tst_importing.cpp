#include "core/files/scenario_writer.h"
#include "core/importing/importer.h"
#include "core/views/directory.h"
#include "tests/core/support/dice.h"
#include "tests/core/support/scene.h"
#include "tests/core/support/seeded.h"
#include "tests/runner/suite.h"

#include <QRegularExpression>
#include <QTest>

#include <fmt/format.h>

using namespace offsetlab;
using namespace offsetlab::test;
using namespace std::chrono_literals;

namespace {

constexpr const char* heading = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";

QString liveTable()
{
    return heading
           + QString("ship boxes 1 7000000040 7000000052 12 a-11 /10.0.0.1 packer\n"
                     "ship boxes 0 7000000100 7000000100 0 b-22 /10.0.0.2 packer\n"
                     "ship boxes 2 - 9 - b-22 /10.0.0.2 packer\n"
                     "ship old 0 5 30 25 - - -\n"
                     "ship - - - - - c-33 /10.0.0.3 spare\n");
}

constexpr const char* liveState =
    "ship Stable 3: boxes-0 7000000100/7000000100 packer-2, boxes-1 7000000040/7000000052 packer, "
    "boxes-2 -/9 packer-2, old-0 5/30 -";

tl::expected<Imported, ImportFault> importOf(const QString& table, const QString& settings = {}, Consent consent = {})
{
    std::vector<Paste> pastes{{"table", table.toStdString()}};
    if (!settings.isEmpty()) {
        pastes.push_back({"settings", settings.toStdString()});
    }
    return importScene(pastes, consent);
}

QString wordsOf(const tl::expected<Imported, ImportFault>& outcome)
{
    QStringList lines;
    std::ranges::transform(outcome ? outcome->notes : outcome.error().messages, std::back_inserter(lines),
                           QString::fromStdString);
    return lines.join(u'\n');
}

/// At time 0, once it has been saved and opened again.
QString stateOf(const tl::expected<Imported, ImportFault>& outcome)
{
    if (!outcome) {
        return wordsOf(outcome);
    }
    Timeline timeline(scenarioFrom(writeScenario(outcome->scenario)));
    timeline.advanceTo(0ms);
    const World& world = timeline.world();
    QStringList groups;
    for (const GroupId group : groupIds(world)) {
        const GroupStatus status = groupStatus(world, group);
        QStringList rows;
        for (const PartitionStatus& row : status.partitions) {
            rows << QString::fromStdString(fmt::format("{}-{} {}/{} {}", nameOf(world, row.partition.topic),
                                                       number(row.partition.partition),
                                                       row.committed ? std::to_string(number(*row.committed)) : "-",
                                                       number(row.logEnd), row.owner ? row.owner->clientId : "-"));
        }
        groups << QString::fromStdString(
                      fmt::format("{} {} {}: ", nameOf(world, group), nameOf(status.state), status.members))
                      + rows.join(", ");
    }
    return groups.join("; ");
}

} // namespace

class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void aTableGivesItsOffsetsAndOwners_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("settings");
        QTest::newRow("plain") << liveTable() << "";
        QTest::newRow("in a terminal")
            << "me@box:~$ kafka-consumer-groups --describe --group ship\n[2026-01-01 10:00:00,001] WARN x 1 2 3\n\n"
                   + liveTable() + "me@box:~$ "
            << "";
        QTest::newRow("tabs and CRLF") << liveTable().replace(' ', '\t').replace("\n", "\r\n") << "";
        QTest::newRow("from a chat") << "```\n> " + liveTable().replace(' ', "\u00a0 ").replace("\n", "\n> ") + "```"
                                     << "";
        QTest::newRow("from a wiki") << "| " + liveTable().replace(' ', " | ").replace("\n", " |\n| ") << "";
        QTest::newRow("run twice") << heading + QString("ship boxes 0 1 2 1 z-9 /h z\n\n") + liveTable() << "";
        QTest::newRow("with its members")
            << liveTable() + "\nGROUP CONSUMER-ID HOST CLIENT-ID #PARTITIONS\nship a-11 /10.0.0.1 packer 1\n"
            << "";
        QTest::newRow("verbose") << liveTable()
                                        .replace(QRegularExpression(R"((PARTITION|(boxes|old) \d|ship - -) )"),
                                                 R"(\1 8 )")
                                        .replace("PARTITION 8", "PARTITION LEADER-EPOCH")
                                 << "";
        QTest::newRow("no group column") << "$ k --group='ship' --describe\n"
                                                + liveTable().remove(QRegularExpression("(?m)^(GROUP|ship) "))
                                         << "";
        QTest::newRow("newer protocol") << liveTable() << "group.protocol=consumer";
        QTest::newRow("cooperative")
            << liveTable()
            << "partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor";
    }

    void aTableGivesItsOffsetsAndOwners()
    {
        QFETCH(const QString, table);
        QFETCH(const QString, settings);
        QCOMPARE(stateOf(importOf(table, settings)), liveState);
    }

    void theOldestTablesAreReadToo()
    {
        QCOMPARE(stateOf(importOf("GROUP, TOPIC, PARTITION, CURRENT OFFSET, LOG END OFFSET, LAG, OWNER\ng, t, 0, 3, 8, "
                                  "5, none\ng, t, 1, unknown, 2, unknown, none")),
                 "g Empty 0: t-0 3/8 -, t-1 -/2 -");
        QCOMPARE(stateOf(importOf(heading + QString("night shift t 0 3 8 5 - - -"))), "night shift Empty 0: t-0 3/8 -");
    }

    void whatIsAssumedIsSaid()
    {
        const auto outcome =
            importOf("TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nt 1 50 60 10", "enable.auto.commit=false");
        QCOMPARE(stateOf(outcome), "group-1 Empty 0: t-0 -/0 -, t-1 50/60 -");
        for (const char* words : {"names its group", "Partition 0 of t has no row", "after each batch", "rate 0"}) {
            QVERIFY2(wordsOf(outcome).contains(words), words);
        }
    }

    void settingsGoToWhomTheyAreFor()
    {
        const auto outcome = importOf(liveTable() + "other boxes 0 1 2 1 - - -\n",
                                      "# a comment\ngroup.id = ship\nmax.poll.records: 5\\\n  0\nbatch.size "
                                      "77\nlog.retention.hours=2\nbootstrap.servers=a:1",
                                      {.toScaleLag = true});
        QVERIFY2(outcome, qPrintable(wordsOf(outcome)));
        const Scenario& scene = outcome->scenario;
        QCOMPARE(scene.groups.at(0).consumer.maxPollRecords, 50);
        QCOMPARE(scene.groups.at(1).consumer.maxPollRecords, 500);
        QCOMPARE(scene.producers.at(0).settings.batchSize, 77);
        QCOMPARE(scene.topics.at(0).settings.retentionTime, 2h);
    }

    void aSettingThatWouldChangeTheOutcomeNeedsConsentToGo()
    {
        const QString settings = "max.poll.records=7\nfetch.min.bytes=50000\nmax.pol.interval.ms=1";
        const auto refused = importOf(liveTable(), settings);
        QVERIFY(!refused && refused.error().remedy == &Consent::toLeaveOutSettings);
        QVERIFY(wordsOf(refused).startsWith("settings:2: fetch.min.bytes would change the outcome"));
        QVERIFY(wordsOf(refused).contains(R"(did you mean "max.poll.interval.ms")"));
        QCOMPARE(importOf(liveTable(), settings, {.toLeaveOutSettings = true})
                     ->scenario.groups.at(0)
                     .consumer.maxPollRecords,
                 7);
        QVERIFY(wordsOf(importOf(liveTable(), "\nmax.poll.records=many"))
                    .startsWith("settings:2: max.poll.records must be"));
    }

    void noCredentialIsKeptOrRepeated()
    {
        for (const char* settings :
             {"sasl.jaas.config=x required \\\n password=\"hunter2\";",
              "sasl.jaas.config=x required\n password=\"hunter2\";", "ssl.key.password=\nhunter2",
              "basic.auth.user.info=me:hunter2", "my.api.key=hunter2", "hunter2.Secret=1",
              "bootstrap.servers=hunter2:1", "client.id=hunter2"}) {
            for (const bool consents : {false, true}) {
                const auto outcome = importOf("$ k --password hunter2\n" + liveTable(), settings, {consents, consents});
                QVERIFY2(!wordsOf(outcome).contains("hunter2")
                             && (!outcome || writeScenario(outcome->scenario).find("hunter2") == std::string::npos),
                         settings);
            }
        }
    }

    void aSecretOnTheLineOfAnotherSettingIsNotRepeated()
    {
        for (const char* settings :
             {"group.id=g sasl.jaas.config=x password=\"SEKRET\";", "max.poll.records=7\\\nssl.key.password=SEKRET",
              "group.id=g\rssl.key.password=SEKRET"}) {
            QVERIFY2(!wordsOf(importOf(liveTable(), settings)).contains("SEKRET"), settings);
        }
    }

    void filesOfSettingsAddUp()
    {
        const auto outcome = importScene({{"table", liveTable().toStdString() + "enable.auto.commit=false\n"},
                                          {"a", "max.poll.records=7\nsession.timeout.ms=9000"},
                                          {"b", "max.poll.records=8"},
                                          {"c", "bootstrap.servers=x:1"}});
        const ConsumerSettings& settings = outcome.value().scenario.groups.front().consumer;
        QVERIFY(settings.commit == CommitMode::AfterBatch && settings.maxPollRecords == 8
                && settings.sessionTimeout == 9s);
        QVERIFY(wordsOf(importScene({{"table", liveTable().toStdString()},
                                     {"a", "session.timeout.ms=9000"},
                                     {"b", "group.protocol=consumer"}}))
                    .contains("do not go together"));
    }

    void whatIsLeftOutIsNotSaved()
    {
        QCOMPARE(stateOf(importOf(liveTable(), "group.protocol=consumer\nsession.timeout.ms=10000",
                                  {.toLeaveOutSettings = true})),
                 liveState);
    }

    void aWrappedTableIsRefused()
    {
        for (const int width : {30, 45, 60, 78}) {
            const QString wrapped =
                liveTable().replace(QRegularExpression(QString("(.{%1})(?=.)").arg(width)), "\\1\n");
            QVERIFY2(wordsOf(importOf(wrapped)).contains("table:1: the lines of this table have been wrapped"),
                     qPrintable(wrapped));
        }
    }

    void aLagThatIsTooLargeIsRefusedOrScaled()
    {
        const QString table = heading + QString("g t 0 1000 90001000 90000000 - - -\ng t 1 6 7 1 - - -");
        const auto refused = importOf(table);
        QVERIFY(!refused && refused.error().remedy == &Consent::toScaleLag
                && wordsOf(refused).contains("1000000 at most"));
        QCOMPARE(stateOf(importOf(table, {}, {.toScaleLag = true})), "g Empty 0: t-0 89101000/90001000 -, t-1 6/7 -");
    }

    void aFaultHasItsLineAndCause()
    {
        for (const auto& [row, cause] :
             {std::pair("g t 0 12", "table:2: this row is cut short"),
              std::pair("g t 0 1.2e3 9 - - - -", "table:2: this row is cut short"),
              std::pair("g t 256 1 2 1 - - -", "partitions 0 to 255"), std::pair("", "no row from")}) {
            QVERIFY2(wordsOf(importOf(heading + QString(row))).contains(cause), row);
        }
    }

    void aMangledTableGivesASceneThatOpensOrAMessage()
    {
        const auto property = [](std::int64_t seed) {
            Dice dice(seed, "mangling");
            QString table = liveTable();
            for (std::int64_t left = dice.between(1, 5); left > 0; --left) {
                table.replace(dice.between(0, table.size() - 1), dice.between(0, 6),
                              dice.pick({"", " ", "\n", "-", "9", "\"", "é"}));
            }
            require(!stateOf(importOf(table)).isEmpty(), "there was neither");
        };
        QCOMPARE(firstFailure(300, property), "");
    }
};

OFFSETLAB_SUITE("importing", ImportingTest)
#include "tst_importing.moc"
